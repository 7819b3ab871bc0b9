#include "oracle/bind.hpp"

ORACLE_TOPIC(scan) {
  bind<uint8_t, double>("cumsum", []<class T>(In<T> a) { return a.cumsum(); });
  bind<int64_t, float, double>("cumsum/axis", []<class T>(In<T> a, int axis) { return nd::cumsum(a, axis); });
  bind<float>("cumsum/down", []<class T>(In<T> a) { return nd::cumsum(a, 0); });
  bind<double>("cumprod", []<class T>(In<T> a, int axis) { return a.cumprod(axis); });
  bind<double>("cumulative_sum", []<class T>(In<T> a, int axis, bool initial) {
    return nd::cumulative_sum(a, axis, {.include_initial = initial});
  });
  bind<int64_t>("cumulative_prod",
                []<class T>(In<T> a, bool initial) { return nd::cumulative_prod(a, {.include_initial = initial}); });
  bind<double>("nancumsum", []<class T>(In<T> a, int axis) { return nd::nancumsum(a, axis); });
  bind<double>("nancumprod", []<class T>(In<T> a) { return nd::nancumprod(a); });
  bind<uint8_t>("add/reduce", []<class T>(In<T> a, const Shape& axes) { return nd::add.reduce(a, axes); });
  bind<double>("maximum/reduce", []<class T>(In<T> a) { return nd::maximum.reduce(a); });
  bind<double>("subtract/reduce", []<class T>(In<T> a, const Shape& axes, bool keep) {
    return nd::subtract.reduce(a, axes, {.keepdims = keep});
  });
  bind<int32_t>("gcd/reduce", []<class T>(In<T> a, const Shape& axes) { return nd::gcd.reduce(a, axes); });
  bind<int32_t>("bitwise_and/reduce",
                []<class T>(In<T> a, const Shape& axes) { return nd::bitwise_and.reduce(a, axes); });
  bind<bool>("logical_xor/reduce", []<class T>(In<T> a, const Shape& axes) { return nd::logical_xor.reduce(a, axes); });
  bind<double>("maximum/accumulate", []<class T>(In<T> a, int axis) { return nd::maximum.accumulate(a, axis); });
  bind<bool>("logical_or/accumulate", []<class T>(In<T> a) { return nd::logical_or.accumulate(a); });
  bind<double>("multiply/outer", []<class T>(In<T> a, In<T> b) { return nd::multiply.outer(a, b); });
  bind<double>("less/outer", []<class T>(In<T> a, In<T> b) { return nd::less.outer(a, b); });
  bind<double>("add/at", []<class T>(Out<T> a, In<int64_t> indices, In<T> values) { nd::add.at(a, indices, values); });
  bind<int32_t>("maximum/at",
                []<class T>(Out<T> a, In<int64_t> indices, In<T> values) { nd::maximum.at(a(indices), values); });
  bind<bool, double>("diff", []<class T>(In<T> a, int axis, int n) { return nd::diff(a, axis, {.n = n}); });
  bind<double>("diff/edges",
               []<class T>(In<T> a, T first, In<T> last) { return nd::diff(a, {.prepend = first, .append = last}); });
  bind<double>("gradient", []<class T>(In<T> a, T distance, int order) {
    return nd::gradient(a, {.spacing = distance, .edge_order = order});
  });
  bind<double>("gradient/uneven", []<class T>(In<T> a, In<T> positions, int axis, int order) {
    return nd::gradient(a, axis, {.spacing = positions, .edge_order = order});
  });
  bind<double>("trapezoid", []<class T>(In<T> y, int axis, T dx) { return nd::trapezoid(y, axis, {.dx = dx}); });
  bind<double>("trapezoid/x", []<class T>(In<T> y, In<T> x, int axis) { return nd::trapezoid(y, axis, {.x = x}); });
  bind<double>("unwrap", []<class T>(In<T> a, int axis, T discont, T period) {
    return nd::unwrap(a, axis, {.discont = discont, .period = period});
  });
}

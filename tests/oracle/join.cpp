#include "oracle/bind.hpp"

ORACLE_TOPIC(join) {
  bind<uint8_t, double>("concatenate", []<class T>(const std::vector<nd::View<const T>>& list, int axis) {
    return nd::concatenate(list, axis);
  });
  bind<double>("concatenate/flat",
               []<class T>(const std::vector<nd::View<const T>>& list) { return nd::concatenate(list, nd::_); });
  bind<float>("concatenate/mixed", []<class T>(In<T> a, In<int32_t> b) { return nd::concatenate({a, -a, b}); });
  bind<double>("stack",
               []<class T>(const std::vector<nd::View<const T>>& list, int axis) { return nd::stack(list, axis); });
  bind<double>("hstack", []<class T>(const std::vector<nd::View<const T>>& list) { return nd::hstack(list); });
  bind<double>("vstack", []<class T>(const std::vector<nd::View<const T>>& list) { return nd::vstack(list); });
  bind<double>("dstack", []<class T>(const std::vector<nd::View<const T>>& list) { return nd::dstack(list); });
  bind<double>("column_stack",
               []<class T>(const std::vector<nd::View<const T>>& list) { return nd::column_stack(list); });
  bind<double>("block", []<class T>(In<T> a, In<T> b, In<T> c) { return nd::block({{a, b}, {c}}); });
  bind<double>("block/row", []<class T>(In<T> a, In<T> b) { return nd::block({a, b}); });
  bind<double>("append", []<class T>(In<T> a, In<T> b) { return nd::append(a, b); });
  bind<double>("append/axis", []<class T>(In<T> a, In<T> b, int axis) { return nd::append(a, b, axis); });
  bind<double>("insert", []<class T>(In<T> a, In<int64_t> at, In<T> values) { return nd::insert(a, at, values); });
  bind<double>("insert/axis", []<class T>(In<T> a, In<int64_t> at, In<T> values, int axis) {
    return nd::insert(a, at, values, axis);
  });
  bind<double>("remove", []<class T>(In<T> a, In<int64_t> at, int axis) { return nd::remove(a, at, axis); });
  bind<double>("remove/one", []<class T>(In<T> a, int at) { return nd::remove(a, at); });
  bind<double>("remove/slice", []<class T>(In<T> a, int start, int stop, int step, int axis) {
    return nd::remove(a, nd::slice(start, stop, step), axis);
  });
  bind<double>("remove/mask", []<class T>(In<T> a, In<bool> mask) { return nd::remove(a, mask); });
  bind<uint8_t, double>("repeat", []<class T>(In<T> a, In<int64_t> counts) { return a.repeat(counts); });
  bind<double>("repeat/axis",
               []<class T>(In<T> a, In<int64_t> counts, int axis) { return nd::repeat(a, counts, axis); });
  bind<double>("repeat/each", []<class T>(In<T> a, In<int64_t> counts) { return nd::repeat(a, counts); });
  bind<uint8_t, double>("tile", []<class T>(In<T> a, const Shape& counts) { return nd::tile(a, counts); });
  bind<double>("resize", []<class T>(In<T> a, const Shape& shape) { return nd::resize(a, shape); });
  bind<double>("roll", []<class T>(In<T> a, int shift) { return nd::roll(a, shift); });
  bind<uint8_t, double>(
      "roll/axes", []<class T>(In<T> a, const Shape& shifts, const Shape& axes) { return nd::roll(a, shifts, axes); });
  bind<double>("pad/constant", []<class T>(In<T> a, In<int64_t> widths, In<T> values) {
    return nd::pad(a, widths, {.constant_values = values});
  });
  bind<double>("pad/edge",
               []<class T>(In<T> a, In<int64_t> widths) { return nd::pad(a, widths, {.mode = nd::Pad::edge}); });
  bind<double>("pad/wrap",
               []<class T>(In<T> a, In<int64_t> widths) { return nd::pad(a, widths, {.mode = nd::Pad::wrap}); });
  bind<double>("pad/reflect", []<class T>(In<T> a, In<int64_t> widths, nd::ReflectType type) {
    return nd::pad(a, widths, {.mode = nd::Pad::reflect, .reflect_type = type});
  });
  bind<double>("pad/symmetric", []<class T>(In<T> a, In<int64_t> widths, nd::ReflectType type) {
    return nd::pad(a, widths, {.mode = nd::Pad::symmetric, .reflect_type = type});
  });
  bind<int32_t, double>("pad/linear_ramp", []<class T>(In<T> a, In<int64_t> widths, T end) {
    return nd::pad(a, widths, {.mode = nd::Pad::linear_ramp, .end_values = end});
  });
  bind<int32_t>("pad/statistics", []<class T>(In<T> a, In<int64_t> widths, int mode, int length) {
    const nd::PadMode<T> modes[]{nd::Pad::maximum, nd::Pad::mean, nd::Pad::median, nd::Pad::minimum};
    return nd::pad(a, widths, {.mode = modes[mode], .stat_length = length});
  });
}

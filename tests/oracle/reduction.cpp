#include "oracle/bind.hpp"

ORACLE_TOPIC(reduction) {
  bind<bool, uint8_t, float>("sum", []<class T>(In<T> a) { return nd::sum(a); });
  bind<int32_t, float, double, complex64>(
      "sum/axes", []<class T>(In<T> a, const Shape& axes, bool keep) { return nd::sum(a, axes, {.keepdims = keep}); });
  bind<int64_t>("prod",
                []<class T>(In<T> a, const Shape& axes, bool keep) { return nd::prod(a, axes, {.keepdims = keep}); });
  bind<int32_t, float>(
      "mean", []<class T>(In<T> a, const Shape& axes, bool keep) { return nd::mean(a, axes, {.keepdims = keep}); });
  bind<double>("var", []<class T>(In<T> a, const Shape& axes, bool keep, int ddof) {
    return nd::var(a, axes, {.ddof = ddof, .keepdims = keep});
  });
  bind<double>("std", []<class T>(In<T> a, const Shape& axes, bool keep, int ddof) {
    return nd::std(a, axes, {.ddof = ddof, .keepdims = keep});
  });
  bind<uint8_t, double>(
      "min", []<class T>(In<T> a, const Shape& axes, bool keep) { return nd::min(a, axes, {.keepdims = keep}); });
  bind<int32_t, float>("max", []<class T>(In<T> a) { return nd::max(a); });
  bind<double>("ptp",
               []<class T>(In<T> a, const Shape& axes, bool keep) { return nd::ptp(a, axes, {.keepdims = keep}); });
  bind<double>("argmin", []<class T>(In<T> a) { return nd::argmin(a); });
  bind<int32_t, float>("argmax", []<class T>(In<T> a, int axis) { return nd::argmax(a, axis); });
  bind<bool>("all",
             []<class T>(In<T> a, const Shape& axes, bool keep) { return nd::all(a, axes, {.keepdims = keep}); });
  bind<bool, double>("any", []<class T>(In<T> a) { return nd::any(a); });
  bind<bool, double>("count_nonzero", []<class T>(In<T> a, const Shape& axes, bool keep) {
    return nd::count_nonzero(a, axes, {.keepdims = keep});
  });
  bind<double>("array_equal", []<class T>(In<T> a, In<T> b) { return nd::array_equal(a, b); });
  bind<double>("trace", []<class T>(In<T> a, int offset, int first, int second) {
    return a.trace({.offset = offset, .axis1 = first, .axis2 = second});
  });
  bind<double>("average", []<class T>(In<T> a, In<T> weights) { return nd::average(a, {.weights = weights}); });
  bind<double>("average/axes", []<class T>(In<T> a, const Shape& axes, bool keep, In<T> weights) {
    return nd::average(a, axes, {.weights = weights, .keepdims = keep});
  });
  bind<double>("nansum",
               []<class T>(In<T> a, const Shape& axes, bool keep) { return nd::nansum(a, axes, {.keepdims = keep}); });
  bind<double>("nanprod", []<class T>(In<T> a) { return nd::nanprod(a); });
  bind<double>("nanmean",
               []<class T>(In<T> a, const Shape& axes, bool keep) { return nd::nanmean(a, axes, {.keepdims = keep}); });
  bind<double>("nanvar", []<class T>(In<T> a, const Shape& axes, bool keep, int ddof) {
    return nd::nanvar(a, axes, {.ddof = ddof, .keepdims = keep});
  });
  bind<double>("nanstd", []<class T>(In<T> a, int ddof) { return nd::nanstd(a, {.ddof = ddof}); });
  bind<double>("nanmin", []<class T>(In<T> a) { return nd::nanmin(a); });
  bind<float>("nanmax",
              []<class T>(In<T> a, const Shape& axes, bool keep) { return nd::nanmax(a, axes, {.keepdims = keep}); });
  bind<double>("nanargmin", []<class T>(In<T> a) { return nd::nanargmin(a); });
  bind<float>("nanargmax", []<class T>(In<T> a, int axis) { return nd::nanargmax(a, axis); });
}

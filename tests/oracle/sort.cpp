#include <ndarray/half.hpp>

#include "oracle/bind.hpp"

ORACLE_TOPIC(sort) {
  bind<float, double, int64_t, int16_t, uint8_t, complex64, nd::float16>(
      "sort",
      []<class T>(In<T> a, int axis, bool descending) { return nd::sort(a, axis, {.descending = descending}); });
  bind<float>("sort/stable", []<class T>(In<T> a, int axis, bool descending) {
    return nd::sort(a, axis, {.stable = true, .descending = descending});
  });
  bind<double>("sort/in_place", []<class T>(Out<T> a, int axis) { a.sort(axis, {.stable = true}); });
  bind<float, double, int64_t>("argsort", []<class T>(In<T> a, int axis) { return nd::argsort(a, axis); });
  bind<float, double, int64_t, uint8_t, complex64, nd::float16>(
      "argsort/stable", []<class T>(In<T> a, int axis, bool descending) {
        return nd::argsort(a, axis, {.stable = true, .descending = descending});
      });
  bind<float, int64_t, complex64>(
      "partition", []<class T>(In<T> a, In<int64_t> kth, int axis) { return nd::partition(a, kth, axis); });
  bind<float, double, int64_t>(
      "argpartition", []<class T>(In<T> a, In<int64_t> kth, int axis) { return nd::argpartition(a, kth, axis); });
  bind<double>("lexsort", []<class T>(In<T> keys, int axis) { return nd::lexsort(keys, axis); });
  bind<float>("lexsort/mixed", []<class T>(In<T> a, In<int64_t> b, int axis) { return nd::lexsort({a, b}, axis); });
  bind<double, int64_t, complex64, nd::float16>("searchsorted", []<class T>(In<T> a, In<T> values, nd::Side side) {
    return nd::searchsorted(a, values, {.side = side});
  });
  bind<float>("searchsorted/scalar", []<class T>(In<T> a, double value) { return nd::searchsorted(a, value); });
  bind<double>("searchsorted/sorter", []<class T>(In<T> a, In<T> values, nd::Side side, In<int64_t> sorter) {
    return nd::searchsorted(a, values, {.side = side, .sorter = sorter});
  });
  bind<double, int64_t>("digitize", []<class T>(In<T> x, In<double> bins, bool right) {
    return nd::digitize(x, bins, {.right = right});
  });
}

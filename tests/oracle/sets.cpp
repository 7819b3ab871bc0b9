#include <ndarray/half.hpp>

#include "oracle/bind.hpp"

ORACLE_TOPIC(sets) {
  bind<double, int64_t, uint8_t, complex64, nd::float16>(
      "unique", []<class T>(In<T> a, bool equal_nan) { return nd::unique(a, {.equal_nan = equal_nan}); });
  bind<double>("unique/axis", []<class T>(In<T> a, int axis) { return nd::unique(a, axis); });
  bind<double, int64_t>("unique/axis_all",
                        []<class T>(In<T> a, int axis) { return fields<4>(nd::unique_all(a, axis)); });
  bind<double>("unique/all", []<class T>(In<T> a) { return fields<4>(nd::unique_all(a, {.equal_nan = true})); });
  bind<double, int64_t>("unique_values", []<class T>(In<T> a) { return nd::unique_values(a); });
  bind<double, int64_t>("unique_counts", []<class T>(In<T> a) { return fields<2>(nd::unique_counts(a)); });
  bind<double, int64_t>("unique_inverse", []<class T>(In<T> a) { return fields<2>(nd::unique_inverse(a)); });
  bind<double, int64_t>("unique_all", []<class T>(In<T> a) { return fields<4>(nd::unique_all(a)); });
  bind<double, int64_t>("intersect1d", []<class T>(In<T> a, In<T> b, bool assume_unique) {
    return nd::intersect1d(a, b, {.assume_unique = assume_unique});
  });
  bind<double>("intersect1d/indices",
               []<class T>(In<T> a, In<T> b) { return fields<3>(nd::intersect1d(a, b, {.return_indices = true})); });
  bind<double, int64_t>("union1d", []<class T>(In<T> a, In<T> b) { return nd::union1d(a, b); });
  bind<double, int64_t>("setxor1d", []<class T>(In<T> a, In<T> b, bool assume_unique) {
    return nd::setxor1d(a, b, {.assume_unique = assume_unique});
  });
  bind<double, int64_t>("setdiff1d", []<class T>(In<T> a, In<T> b, bool assume_unique) {
    return nd::setdiff1d(a, b, {.assume_unique = assume_unique});
  });
  bind<int64_t>("setdiff1d/mixed", []<class T>(In<T> a, In<double> b) { return nd::setdiff1d(a, b); });
  for (const char* name : {"isin", "isin/few"}) {
    bind<double, int64_t, nd::float16>(
        name, []<class T>(In<T> a, In<T> b, bool invert) { return nd::isin(a, b, {.invert = invert}); });
  }
}

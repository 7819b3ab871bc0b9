#include "array_api/kinds.hpp"

ORACLE_TOPIC(api_sorting) {
  bind("sort", real_valued, []<class T>(In<T> a, int axis, bool descending, bool stable) {
    return nd::sort(a, axis, {.stable = stable, .descending = descending});
  });
  bind("argsort", real_valued, []<class T>(In<T> a, int axis, bool descending, bool stable) {
    return nd::argsort(a, axis, {.stable = stable, .descending = descending});
  });
  bind("searchsorted", real_valued,
       []<class T>(In<T> a, In<T> values, nd::Side side, Maybe<nd::View<const int64_t>> sorter) {
         return sorter ? nd::searchsorted(a, values, {.side = side, .sorter = *sorter})
                       : nd::searchsorted(a, values, {.side = side});
       });
  bind("isin", every, []<class T>(In<T> a, In<T> b, bool invert) { return nd::isin(a, b, {.invert = invert}); });
  bind("unique_all", every, []<class T>(In<T> a) { return fields<4>(nd::unique_all(a)); });
  bind("unique_counts", every, []<class T>(In<T> a) { return fields<2>(nd::unique_counts(a)); });
  bind("unique_inverse", every, []<class T>(In<T> a) { return fields<2>(nd::unique_inverse(a)); });
  UNARY(unique_values, every);
}

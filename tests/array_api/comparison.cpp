#include "array_api/kinds.hpp"

ORACLE_TOPIC(api_comparison) {
  BINARY(equal, every);
  BINARY(not_equal, every);
  BINARY(greater, real_valued);
  BINARY(greater_equal, real_valued);
  BINARY(less, real_valued);
  BINARY(less_equal, real_valued);
  BINARY(maximum, real_valued);
  BINARY(minimum, real_valued);
  BINARY(logical_and, boolean);
  BINARY(logical_or, boolean);
  BINARY(logical_xor, boolean);
  bind("where", every, []<class T>(In<bool> condition, In<T> a, In<T> b) { return nd::where(condition, a, b); });
  bind("clip", real_valued, []<class T>(In<T> a, Maybe<nd::View<const T>> low, Maybe<nd::View<const T>> high) {
    if (low && high) return nd::eval(nd::clip(a, *low, *high));
    if (low) return nd::eval(nd::clip(a, *low, nd::_));
    return high ? nd::eval(nd::clip(a, nd::_, *high)) : nd::eval(nd::clip(a, nd::_, nd::_));
  });
}

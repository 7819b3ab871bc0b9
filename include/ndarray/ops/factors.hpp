// The greatest common divisor and the least common multiple.
#pragma once

#include <ndarray/ops/arithmetic.hpp>

#include <bit>
#include <type_traits>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

/// As an unsigned number, which holds that of the lowest integer too.
template <Integer T>
NDARRAY_STEP auto magnitude_of(T x) {
  return lane::wrapping(static_cast<std::make_unsigned_t<T>>(Absolute()(x)));
}

/// Stein's method, which only shifts and subtracts.
template <class Word>
NDARRAY_STEP Word common_divisor(Word a, Word b) {
  if (a == 0 || b == 0) return a | b;
  if (a == 1) return 1;  // Where a reduction soon arrives.
  const int twos = std::countr_zero(a | b);
  a >>= std::countr_zero(a);
  b >>= std::countr_zero(b);
  while (a != b) {
    const int zeros = std::countr_zero(a - b);
    const Word smaller = a < b ? a : b, larger = a < b ? b : a;
    a = (larger - smaller) >> zeros;
    b = smaller;
  }
  return a << twos;
}

struct Gcd : Ufunc {
  static constexpr const char* name = "gcd";
  static constexpr int cost = 40;
  template <class T>
  static constexpr T identity() {
    return T(0);
  }
  template <Integer T>
  T operator()(T a, T b) const {
    return static_cast<T>(common_divisor(magnitude_of(a), magnitude_of(b)));
  }
};

struct Lcm : Ufunc {
  static constexpr const char* name = "lcm";
  static constexpr int cost = Gcd::cost;
  template <Integer T>
  T operator()(T a, T b) const {
    const auto divisor = common_divisor(magnitude_of(a), magnitude_of(b));
    return static_cast<T>(divisor == 0 ? 0 : magnitude_of(a) / divisor * magnitude_of(b));
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

inline constexpr detail::Binary<detail::Gcd> gcd;
inline constexpr detail::Binary<detail::Lcm> lcm;

}  // namespace NDARRAY_TARGET
}  // namespace nd

// pow and the square root.
#pragma once

#include <ndarray/engine/math/power.hpp>
#include <ndarray/ops/division.hpp>

#include <cmath>
#include <complex>
#include <cstdint>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

struct Sqrt : InexactUfunc {
  static constexpr const char* name = "sqrt";
  static constexpr int cost = costly;
  template <class V>
    requires lane::Floats<V> || Complex<V>
  NDARRAY_STEP V operator()(const V& x) const {
    using std::sqrt;
    return sqrt(x);
  }
};

template <class V>
NDARRAY_STEP V whole_power(V base, std::uint64_t exponent) {
  if (exponent == 0) return lane::constant<V>(1);
  for (; exponent % 2 == 0; exponent /= 2) base = lane::multiply(base, base);
  V result = base;
  while ((exponent /= 2) != 0) {
    base = lane::multiply(base, base);
    if (exponent % 2 != 0) result = lane::multiply(result, base);
  }
  return result;
}

template <Integer T>
std::uint64_t checked_exponent(T exponent) {
  if (std::cmp_less(exponent, 0))
    fail<ValueError>({"pow: an integer cannot be raised to the negative power ", exponent});
  return static_cast<std::make_unsigned_t<T>>(exponent);
}

struct Power : CountingUfunc {
  static constexpr const char* name = "pow";
  static constexpr int cost = 40;

  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x, const V& y) const {
    using simd::pow, std::pow;
    return pow(x, y);
  }

  template <Complex T>
  T operator()(const T& x, const T& y) const {
    const Real<T> n = y.real();
    if (y == T{}) return T{1};
    if (x == T{})
      return n > 0 ? T{} : T(std::numeric_limits<Real<T>>::quiet_NaN(), std::numeric_limits<Real<T>>::quiet_NaN());
    if (y.imag() != 0 || !(std::abs(n) < 100) || n != std::trunc(n)) return std::pow(x, y);
    const T product = whole_power(x, static_cast<std::uint64_t>(std::abs(n)));
    return n < 0 ? Divide()(T{1}, product) : product;
  }
};

struct FloatPower : Power {
  static constexpr const char* name = "float_power";
  template <Number T>
  using Compute = Promote<T, double>;
};

struct IntegerPower : CountingUfunc {
  static constexpr const char* name = "pow";
  static constexpr int cost = 20;
  static constexpr bool opaque = true;
  template <Integer T>
  T operator()(T x, T y) const {
    // Unlike `whole_power`, this has no branch on each bit, which would be mispredicted as the exponents vary.
    T result = 1;
    for (std::uint64_t exponent = checked_exponent(y); exponent != 0; exponent /= 2, x = lane::multiply(x, x)) {
      result = lane::multiply(result,
                              lane::add(T{1}, lane::multiply(lane::subtract(x, T{1}), static_cast<T>(exponent % 2))));
    }
    return result;
  }
};

/// One exponent for every element, so the usual ones cost a predictable branch and a multiplication or two.
template <class T>
struct FixedPower : Operation {
  static constexpr const char* name = "pow";
  static constexpr int cost = costly;

  explicit FixedPower(T value) : exponent(value), square(value == T(2)) {
    if constexpr (Integer<T>) checked_exponent(value);
  }

  template <class V>
  NDARRAY_STEP V operator()(const V& x) const {
    return square ? lane::multiply(x, x) : other(x);
  }

  template <class V>
  [[nodiscard]] NDARRAY_KERNEL V other(V x) const {
    if constexpr (Integer<T>) {
      return whole_power(x, static_cast<std::make_unsigned_t<T>>(exponent));
    } else {
      if (exponent == T{0.5}) return Sqrt()(x);
      if (exponent == -1) return V(1) / x;
      if (exponent == 1 || exponent == 3 || exponent == 4) return whole_power(x, static_cast<std::uint64_t>(exponent));
      return Power()(x, V(exponent));
    }
  }

  T exponent;
  bool square;
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_UNARY(sqrt, Sqrt)
/// `pow` in double, whatever the types.
inline constexpr detail::Binary<detail::FloatPower> float_power;

/// An integer to a negative power throws.
template <ArrayOrNumber A, ArrayOrNumber B>
[[nodiscard]] auto pow(A&& base, B&& exponent) {
  using T = typename detail::ComputeType<detail::Power, A, B>::type;
  if constexpr (!ArrayLike<B> && !Complex<T>) {
    const detail::FixedPower<detail::Carrier<T>> op(detail::element_from<T>("pow", exponent));
    return detail::apply_as<T>(op, std::forward<A>(base));
  } else {
    using Op = std::conditional_t<Integer<T>, detail::IntegerPower, detail::Power>;
    return detail::apply<Op>(std::forward<A>(base), std::forward<B>(exponent));
  }
}

template <ArrayOrNumber A, ArrayOrNumber B>
[[nodiscard]] auto power(A&& base, B&& exponent) {
  return nd::pow(std::forward<A>(base), std::forward<B>(exponent));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

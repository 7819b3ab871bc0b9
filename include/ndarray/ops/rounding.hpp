// Rounding to whole numbers, and to decimal places.
#pragma once

#include <ndarray/ops/ufunc.hpp>

#include <cmath>
#include <cstdint>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

enum class Rounding : std::uint8_t { down, up, toward_zero, to_even };

/// Integers keep their type, except in `rint`.
template <Rounding Way>
struct Round : std::conditional_t<Way == Rounding::to_even, InexactUfunc, Ufunc> {
  static constexpr const char* name = "round";

  template <lane::Numbers V>
    requires(Way == Rounding::to_even || !lane::Complexes<V>)
  NDARRAY_STEP V operator()(const V& x) const {
    using std::ceil, std::copysign, std::floor, std::nearbyint, std::trunc;
    if constexpr (lane::Complexes<V>) {
      return V((*this)(x.real()), (*this)(x.imag()));
    } else if constexpr (!lane::Floats<V>) {
      return x;
    } else {
      // Without SSE4.1, xsimd rounds through an integer and loses the sign of a zero.
      return copysign(Way == Rounding::down          ? floor(x)
                      : Way == Rounding::up          ? ceil(x)
                      : Way == Rounding::toward_zero ? trunc(x)
                                                     : nearbyint(x),
                      x);
    }
  }
};

/// NumPy's method, which scales, rounds and scales back.
template <Floating T>
struct RoundDecimals : Operation {
  static constexpr const char* name = "round";
  static constexpr int cost = 4;

  explicit RoundDecimals(std::int64_t decimals) : negative(decimals < 0) {
    double power = 1;
    for (; decimals != 0 && std::isfinite(power); decimals += negative ? 1 : -1) power *= 10;
    scale = static_cast<T>(power);
  }

  template <class V>
  NDARRAY_STEP V operator()(const V& x) const {
    const Round<Rounding::to_even> whole;
    if constexpr (lane::Complexes<V>) {
      return V((*this)(x.real()), (*this)(x.imag()));
    } else {
      return negative ? lane::multiply(whole(x / V(scale)), V(scale)) : whole(lane::multiply(x, V(scale))) / V(scale);
    }
  }

  T scale;
  bool negative;
};

/// Integers have no decimal places to lose, and go through double for the others.
struct RoundInteger : RoundDecimals<double> {
  using RoundDecimals::RoundDecimals;
  template <Integer T>
  NDARRAY_STEP T operator()(T x) const {
    return negative ? truncate<T>(RoundDecimals::operator()(static_cast<double>(x))) : x;
  }
  template <Integer T>
  NDARRAY_STEP Batch<T> operator()(const Batch<T>& x) const {
    return negative ? lane_by_lane(x) : x;
  }
  template <class T>
  [[nodiscard]] NDARRAY_KERNEL Batch<T> lane_by_lane(Batch<T> x) const {
    return lane::each([this](T value) { return (*this)(value); }, x);
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_UNARY(floor, Round<detail::Rounding::down>)
NDARRAY_UNARY(ceil, Round<detail::Rounding::up>)
NDARRAY_UNARY(trunc, Round<detail::Rounding::toward_zero>)
NDARRAY_UNARY(fix, Round<detail::Rounding::toward_zero>)
NDARRAY_UNARY(rint, Round<detail::Rounding::to_even>)

/// To the nearest whole number, with halves going to the even one. Integers are unchanged.
template <ArrayOrNumber X>
[[nodiscard]] auto round(X&& x) {
  using Op = std::conditional_t<Integer<detail::TypeIn<X>>, detail::Round<detail::Rounding::down>,
                                detail::Round<detail::Rounding::to_even>>;
  return detail::apply<Op>(std::forward<X>(x));
}

/// To so many decimal places. A negative number of them rounds to tens, hundreds and so on.
template <ArrayOrNumber X>
  requires(!std::same_as<detail::TypeIn<X>, bool>)
[[nodiscard]] auto round(X&& x, Int decimals) {
  using T = typename detail::Common<X>::type;
  using Op = std::conditional_t<Integer<T>, detail::RoundInteger,
                                detail::RoundDecimals<detail::Promote<detail::Real<T>, float>>>;
  return detail::apply_as<T>(Op(decimals), std::forward<X>(x));
}

template <ArrayOrNumber X, Integer... Decimals>
[[nodiscard]] auto around(X&& x, Decimals... decimals) {
  return nd::round(std::forward<X>(x), decimals...);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

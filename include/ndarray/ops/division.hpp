// True division, floor division and remainders. Dividing an integer by zero gives zero, as in NumPy.
#pragma once

#include <ndarray/engine/math/division.hpp>
#include <ndarray/ops/arithmetic.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {

template <class Value>
struct DivmodResult {
  Value quotient;
  Value remainder;
};

namespace detail::inline NDARRAY_TARGET {

struct Divide : QuotientUfunc {
  static constexpr const char* name = "divide";
  static constexpr int cost = 3;

  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    return a / b;
  }

  /// Smith's method, which does not overflow early.
  template <lane::Complexes V>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    using Component = decltype(a.real());
    const auto wide = lane::abs(b.real()) >= lane::abs(b.imag());
    const Component major = lane::select(wide, b.real(), b.imag());
    const Component minor = lane::select(wide, b.imag(), b.real());
    const Component ratio = minor / major;
    const Component scale = lane::constant<Component>(1) / (major + lane::multiply(minor, ratio));
    const Component real_ratio = lane::multiply(a.real(), ratio);
    const Component imag_ratio = lane::multiply(a.imag(), ratio);
    const V quotient(lane::multiply(lane::select(wide, a.real() + imag_ratio, real_ratio + a.imag()), scale),
                     lane::multiply(lane::select(wide, a.imag() - real_ratio, imag_ratio - a.real()), scale));
    const Component zero = lane::constant<Component>(0);
    return lane::select(wide && major == zero, V(a.real() / zero, a.imag() / zero), quotient);
  }
};

struct Reciprocal : CountingUfunc {
  static constexpr const char* name = "reciprocal";
  static constexpr int cost = Divide::cost;

  template <lane::Numbers V>
  NDARRAY_STEP V operator()(const V& x) const {
    const V zero = lane::constant<V>(0), one = lane::constant<V>(1);
    if constexpr (lane::Floats<V>) {
      return one / x;
    } else if constexpr (lane::Integers<V>) {
      // NumPy converts the floating quotient, which is infinite at zero.
      const V of_zero(truncate<lane::Element<V>>(simd::infinity<double>));
      const auto unit = std::is_signed_v<lane::Element<V>> ? Absolute()(x) == one : x == one;
      return lane::select(unit, x, lane::select(x == zero, of_zero, zero));
    } else {
      const auto wide = lane::abs(x.imag()) <= lane::abs(x.real());
      const auto major = lane::select(wide, x.real(), x.imag()), minor = lane::select(wide, x.imag(), x.real());
      const auto ratio = minor / major, divisor = major + lane::multiply(minor, ratio);
      return V(lane::select(wide, one.real(), ratio) / divisor,
               lane::negate(lane::select(wide, ratio, one.real())) / divisor);
    }
  }
};

enum class DivisionPart : std::uint8_t { floor_divide, remainder, fmod };

template <DivisionPart Which>
struct WholeDivision : CountingUfunc {
  static constexpr const char* names[] = {"floor_divide", "remainder", "fmod"};
  static constexpr const char* name = names[static_cast<int>(Which)];
  static constexpr int cost = 7;

  template <class V>
    requires Integer<V> || lane::Floats<V>
  NDARRAY_STEP V operator()(V a, V b) const {
    if constexpr (Which != DivisionPart::fmod) {
      return wanted(divide_down(a, b));
    } else if constexpr (Integer<V>) {
      return wanted(divide_toward_zero(a, b));
    } else {
      return float_remainder(a, b);
    }
  }

  template <Integer T>
  NDARRAY_STEP Batch<T> operator()(Batch<T> a, Batch<T> b) const {
    if constexpr (sizeof(T) < 4) {
      return in_wider_lanes(a, b, *this);
    } else {
      return all_small(a, b) ? wanted(divide_small<Which != DivisionPart::fmod>(a, b)) : of_large(a, b);
    }
  }

 private:
  template <class V>
  NDARRAY_STEP static V wanted(const Division<V>& division) {
    return Which == DivisionPart::floor_divide ? division.quotient : division.remainder;
  }

  template <class T>
  NDARRAY_KERNEL static Batch<T> of_large(Batch<T> a, Batch<T> b) {
    if constexpr (sizeof(T) == 4) {
      return in_wider_lanes(a, b,
                            [](auto x, auto y) { return wanted(divide_small<Which != DivisionPart::fmod>(x, y)); });
    } else {
      return lane::each(WholeDivision(), a, b);
    }
  }
};

/// A remainder by twice the divisor keeps the parity of the quotient, which settles ties. Every step is exact.
struct NearestRemainder : QuotientUfunc {
  static constexpr const char* name = "ieee_remainder";
  static constexpr int cost = 10;

  template <lane::Floats V>
  NDARRAY_STEP V operator()(V a, V b) const {
    const V divisor = lane::abs(b);
    const V rest = float_remainder(lane::abs(a), V(divisor + divisor));
    const V once = rest - divisor;
    const V nearest =
        lane::select(rest <= V(divisor - rest), rest, lane::select(once < V(divisor - once), once, V(once - divisor)));
    return lane::select(a == V(0), V(rest * a), lane::select(a < V(0), lane::negate(nearest), nearest));
  }
};

using FloorDivide = WholeDivision<DivisionPart::floor_divide>;
using Remainder = WholeDivision<DivisionPart::remainder>;
using Fmod = WholeDivision<DivisionPart::fmod>;

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

inline constexpr detail::Binary<detail::Divide> divide;
inline constexpr detail::Binary<detail::Divide> true_divide;
inline constexpr detail::Binary<detail::FloorDivide> floor_divide;
/// Takes the sign of the divisor.
inline constexpr detail::Binary<detail::Remainder> remainder;
inline constexpr detail::Binary<detail::Remainder> mod;
/// Takes the sign of the dividend.
inline constexpr detail::Binary<detail::Fmod> fmod;
/// C's `remainder`: the quotient is rounded to the nearest integer, and a tie to the even one. Integers give double.
inline constexpr detail::Binary<detail::NearestRemainder> ieee_remainder;
NDARRAY_UNARY(reciprocal, Reciprocal)

/// `floor_divide` and `remainder`.
template <ArrayOrNumber A, ArrayOrNumber B>
[[nodiscard]] auto divmod(A&& a, B&& b) {
  const auto& dividend = detail::computed(std::forward<A>(a));
  const auto& divisor = detail::computed(std::forward<B>(b));
  return DivmodResult{detail::computed(floor_divide(dividend, divisor)),
                      detail::computed(remainder(dividend, divisor))};
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

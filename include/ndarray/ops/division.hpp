// True division, floor division and remainders. Dividing an integer by zero gives zero, as in NumPy.
#pragma once

#include <ndarray/ops/arithmetic.hpp>

#include <cmath>
#include <type_traits>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

struct Divide : Operation {
  static constexpr const char* name = "divide";
  static constexpr int cost = 3;
  template <Number T>
  using Compute = Quotient<T>;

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

template <class T>
struct Division {
  T quotient;
  T remainder;
};

/// C's division. It has no branch for types that a double holds exactly, so the compiler vectorises it.
template <Integer T>
NDARRAY_STEP Division<T> divide_toward_zero(T a, T b) {
  const T numerator = b == 0 ? T{0} : a;
  const auto divisor = static_cast<T>(b + (b == 0 ? 1 : 0));
  T quotient;
  if constexpr (sizeof(T) < 8) {
    quotient = truncate<T>(static_cast<Inexact<T>>(numerator) / static_cast<Inexact<T>>(divisor));
  } else {
    quotient = std::is_signed_v<T> && divisor == static_cast<T>(-1) ? lane::negate(numerator) : numerator / divisor;
  }
  return {quotient, lane::subtract(numerator, lane::multiply(quotient, divisor))};
}

template <Integer T>
NDARRAY_STEP Division<T> divide_down(T a, T b) {
  const auto [quotient, remainder] = divide_toward_zero(a, b);
  if constexpr (std::is_signed_v<T>) {
    const auto borrow = static_cast<T>(-static_cast<int>(remainder != 0) & -static_cast<int>((remainder ^ b) < 0));
    return {lane::add(quotient, borrow), lane::add(remainder, static_cast<T>(b & borrow))};
  } else {
    return {quotient, remainder};
  }
}

/// Python's divmod. The remainder is exact, and the quotient is the integer that goes with it.
template <Floating T>
Division<T> divide_down(T a, T b) {
  T remainder = std::fmod(a, b);
  if (b == 0) return {a / b, remainder};
  T quotient = (a - remainder) / b;
  if (remainder == 0) {
    remainder = std::copysign(T{0}, b);
  } else if ((b < 0) != (remainder < 0)) {
    remainder += b;
    quotient -= 1;
  }
  if (quotient == 0) return {std::copysign(T{0}, a / b), remainder};
  const T whole = std::floor(quotient);
  return {quotient - whole > T{0.5} ? whole + 1 : whole, remainder};
}

struct IntegerDivisionUfunc : CountingUfunc {
  static constexpr int cost = 7;
};

struct FloorDivide : IntegerDivisionUfunc {
  static constexpr const char* name = "floor_divide";
  template <class T>
    requires Integer<T> || Floating<T>
  NDARRAY_STEP T operator()(T a, T b) const {
    return divide_down(a, b).quotient;
  }
};

struct Remainder : IntegerDivisionUfunc {
  static constexpr const char* name = "remainder";
  template <class T>
    requires Integer<T> || Floating<T>
  NDARRAY_STEP T operator()(T a, T b) const {
    return divide_down(a, b).remainder;
  }
};

struct Fmod : IntegerDivisionUfunc {
  static constexpr const char* name = "fmod";
  template <Integer T>
  NDARRAY_STEP T operator()(T a, T b) const {
    return divide_toward_zero(a, b).remainder;
  }
  template <Floating T>
  T operator()(T a, T b) const {
    return std::fmod(a, b);
  }
};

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

}  // namespace NDARRAY_TARGET
}  // namespace nd

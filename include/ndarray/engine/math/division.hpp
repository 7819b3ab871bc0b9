// Division with a whole quotient, of elements and of registers. Dividing an integer by zero gives zero, as in NumPy.
#pragma once

#include <ndarray/core/convert.hpp>
#include <ndarray/engine/lanes.hpp>
#include <ndarray/engine/math/support.hpp>

#include <cmath>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace simd {

/// Below this, the product of a whole quotient and the divisor can be subtracted with no rounding.
template <class T>
inline constexpr T largest_exact_quotient =
    has_fused_multiply_add ? integer_threshold<T> : static_cast<T>(1 << (fraction_bits<T> / 2));

template <std::floating_point T>
NDARRAY_STEP Batch<T> fmod(Batch<T> a, Batch<T> b) {
  const Batch<T> dividend = xsimd::abs(a), divisor = xsimd::abs(b), ratio = dividend / divisor;
  // The quotient is right or one too large, which leaves a negative rest.
  const Batch<T> quotient = (ratio + integer_threshold<T>)-integer_threshold<T>;
  const Batch<T> high = high_half(divisor);
  const Batch<T> rest = has_fused_multiply_add
                            ? xsimd::fnma(quotient, divisor, dividend)
                            : xsimd::fnma(quotient, divisor - high, xsimd::fnma(quotient, high, dividend));
  const Mask<T> exact = (ratio < largest_exact_quotient<T>)&(xsimd::abs(rest) < infinity<T>);
  const Batch<T> wrapped = choose(ratio < T(1), dividend, choose(rest < T(0), rest + divisor, rest));
  return unless_rare(
      ~exact & (divisor > T(0)) & (dividend < infinity<T>), wrapped | sign_bit(a),
      [](T x, T y) { return std::fmod(x, y); }, a, b);
}

}  // namespace simd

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

/// No compiler vectorises 64-bit division, but most operands fit a double.
template <Integer T>
  requires(sizeof(T) == 8)
NDARRAY_STEP Division<Batch<T>> divide_small(const Batch<T>& a, const Batch<T>& b, bool down) {
  const Batch<double> shift(simd::rounding_shift<double>), zero(0.0);
  const auto shift_bits = simd::to_bits(shift);
  const auto widen = [&](const Batch<T>& x) { return simd::from_bits<double>(lane::wrapping(x) + shift_bits) - shift; };
  const Batch<double> dividend = widen(a), divisor = widen(b), ratio = dividend / divisor;
  const Batch<double> quotient = down ? xsimd::floor(ratio) : xsimd::trunc(ratio);
  const auto narrow = [&](const Batch<double>& x) {
    return lane::narrow<Batch<T>>(simd::to_bits(xsimd::select(divisor == zero, zero, x) + shift) - shift_bits);
  };
  return {narrow(quotient), narrow(xsimd::fnma(quotient, divisor, dividend))};
}

template <lane::Floats V>
NDARRAY_STEP V float_remainder(const V& a, const V& b) {
  if constexpr (lane::Register<V>) {
    return simd::fmod(a, b);
  } else {
    return std::fmod(a, b);
  }
}

/// Python's divmod. The remainder is exact, and the quotient is the integer that goes with it.
template <lane::Floats V>
NDARRAY_STEP Division<V> divide_down(const V& a, const V& b) {
  using std::copysign, std::floor;
  const V zero(0), one(1), rest = float_remainder(a, b);
  const auto borrow = (rest < zero && b > zero) || (rest > zero && b < zero);
  const V quotient = lane::select(b == zero, a, a - rest) / b - lane::select(borrow, one, zero);
  const V whole = floor(quotient);
  const V nearest = lane::select(quotient - whole > V(0.5F), whole + one, whole);
  return {copysign(nearest, copysign(one, a) * b), copysign(lane::select(borrow, rest + b, rest), b)};
}

}  // namespace nd::detail::inline NDARRAY_TARGET

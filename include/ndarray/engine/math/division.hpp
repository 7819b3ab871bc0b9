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

/// C's division.
template <Integer T>
NDARRAY_STEP Division<T> divide_toward_zero(T a, T b) {
  if (b == 0) return {0, 0};
  if (std::is_signed_v<T> && b == static_cast<T>(-1)) return {lane::negate(a), 0};
  return {static_cast<T>(a / b), static_cast<T>(a % b)};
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

/// The floating type as wide as T. Integers have no vector division, but most of them fit this.
template <class T>
using FloatLike = std::conditional_t<sizeof(T) == 4, float, double>;

template <Integer T>
NDARRAY_STEP bool all_small(const Batch<T>& a, const Batch<T>& b) {
  using Word = Unsigned<sizeof(T)>;
  constexpr int bits = simd::fraction_bits<FloatLike<T>> - 1;
  constexpr Word offset = std::is_signed_v<T> ? Word{1} << (bits - 1) : 0;
  return xsimd::all((((lane::wrapping(a) + offset) | (lane::wrapping(b) + offset)) >> bits) == Word{0});
}

/// For operands that are `all_small`.
template <bool Down, Integer T>
NDARRAY_STEP Division<Batch<T>> divide_small(const Batch<T>& a, const Batch<T>& b) {
  using Float = FloatLike<T>;
  const Batch<Float> shift(simd::rounding_shift<Float>), zero(Float{0});
  const auto shift_bits = simd::to_bits(shift);
  const auto to_float = [&](const Batch<T>& x) {
    return simd::from_bits<Float>(lane::wrapping(x) + shift_bits) - shift;
  };
  const Batch<Float> dividend = to_float(a), divisor = to_float(b), ratio = dividend / divisor;
  const Batch<Float> quotient = Down ? xsimd::floor(ratio) : xsimd::trunc(ratio);
  const auto to_integer = [&](const Batch<Float>& x) {
    return lane::narrow<Batch<T>>(simd::to_bits(xsimd::select(divisor == zero, zero, x) + shift) - shift_bits);
  };
  return {to_integer(quotient), to_integer(xsimd::fnma(quotient, divisor, dividend))};
}

/// `function` of the even lanes and of the odd ones, each as integers twice as wide.
template <Integer T, class Function>
NDARRAY_STEP Batch<T> in_wider_lanes(const Batch<T>& a, const Batch<T>& b, const Function& function) {
  using Word = Unsigned<2 * sizeof(T)>;
  using Wide = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<Word>, Word>;
  constexpr int bits = 8 * sizeof(T);
  constexpr Word low = std::numeric_limits<Unsigned<sizeof(T)>>::max(), sign = std::is_signed_v<T> ? low / 2 + 1 : 0;
  const auto extended = [](const Batch<Word>& x) { return xsimd::bitwise_cast<Wide>((x ^ sign) - sign); };
  const Batch<Word> x = xsimd::bitwise_cast<Word>(a), y = xsimd::bitwise_cast<Word>(b);
  const Batch<Word> even = lane::wrapping(function(extended(x & low), extended(y & low)));
  const Batch<Word> odd = lane::wrapping(function(extended(x >> bits), extended(y >> bits)));
  return xsimd::bitwise_cast<T>((even & low) | (odd << bits));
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

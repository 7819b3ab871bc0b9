// Powers of two: taking a number apart into an exponent and a mantissa, and putting it together.
#pragma once

#include <ndarray/engine/math/support.hpp>

namespace nd::detail::inline NDARRAY_TARGET {
namespace simd {

/// The integer nearest to x * factor, which must be well below `integer_threshold`. Loading constants is what limits
/// most kernels, so the rounding instruction is used where there is one.
template <class T>
NDARRAY_STEP Batch<T> round_product(Batch<T> x, T factor) {
#if defined(__SSE4_1__)
  return xsimd::nearbyint(x * factor);
#else
  return multiply_add(x, factor, rounding_shift<T>) - rounding_shift<T>;
#endif
}

/// 2^n, for an integer n that gives a normal number.
template <class T>
NDARRAY_STEP Batch<T> power_of_two(Batch<T> n) {
  return from_bits<T>(to_bits(n + (rounding_shift<T> + exponent_bias<T>)) << fraction_bits<T>);
}

/// 2^-n for a use beside 1: it stops shrinking once it is negligible there, so n may be large.
template <class T>
NDARRAY_STEP Batch<T> inverse_power_of_two(Batch<T> n) {
  return from_bits<T>(to_bits((rounding_shift<T> + exponent_bias<T>)-at_most(n, T(100))) << fraction_bits<T>);
}

/// x * 2^n, with gradual underflow, for an integer n of magnitude below twice the exponent bias.
template <class T>
NDARRAY_STEP Batch<T> scale(Batch<T> x, Batch<T> n) {
#if defined(__AVX512BW__)
  if constexpr (is_single<T>) {
    return _mm512_maskz_scalef_ps(0xffff, x, n);
  } else {
    return _mm512_maskz_scalef_pd(0xff, x, n);
  }
#else
  const auto both_exponents = to_bits(n + (rounding_shift<T> + 2 * exponent_bias<T>));
  const auto first = (both_exponents >> 1) << fraction_bits<T>;
  return x * from_bits<T>(first) * from_bits<T>((both_exponents << fraction_bits<T>)-first);
#endif
}

/// x = 2^exponent * mantissa, with the mantissa between sqrt(1/2) and sqrt(2).
template <class T>
struct Normalized {
  Batch<T> exponent, mantissa;
  /// Its low four bits tell which sixteenth of the possible mantissas, in order, holds this one.
  Batch<Word<T>> segment;
};

/// For a positive normal x. Any other x gives finite, meaningless parts.
template <class T>
NDARRAY_STEP Normalized<T> normalize(Batch<T> x) {
  constexpr Word<T> exponent_unit = Word<T>{1} << fraction_bits<T>;
  const auto lowest = to_bits(Batch<T>(T(0.7071067811865476)));
  // The offset carries into the exponent field exactly when the mantissa has to be halved.
  const auto bits = to_bits(x) + (to_bits(Batch<T>(T(1))) - lowest);
  const Batch<T> shifted_exponent = from_bits<T>(bits >> fraction_bits<T>) | integer_threshold<T>;
  return {shifted_exponent - (integer_threshold<T> + exponent_bias<T>),
          from_bits<T>((bits & (exponent_unit - 1)) + lowest), bits >> (fraction_bits<T> - 4)};
}

}  // namespace simd
}  // namespace nd::detail::inline NDARRAY_TARGET

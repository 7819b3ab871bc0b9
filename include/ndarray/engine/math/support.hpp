// What the math kernels share: constants, polynomials, exact products, and the way out for rare lanes.
//
// Every kernel is within 4 ULP over its whole domain, and a lane's result never depends on the other lanes. Unless its
// comment says otherwise, a polynomial is a weighted minimax fit (Lawson's iteration, refitted after each coefficient
// is rounded), and the error quoted is relative to the function that it helps to compute.
// Masks are never combined with ^, which xsimd 13 computes as | on AVX-512.
#pragma once

#include <ndarray/core/batch.hpp>

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace simd {

/// Whether `xsimd::fma` rounds once. Where it does not, kernels stay right whether or not the compiler fuses for them.
#if defined(__ARM_FEATURE_FMA)
inline constexpr bool has_fused_multiply_add = true;
#else
inline constexpr bool has_fused_multiply_add =
    std::derived_from<Arch, xsimd::avx512f> || std::derived_from<Arch, xsimd::fma3<xsimd::avx2>>;
#endif

template <class T>
inline constexpr bool is_single = std::same_as<T, float>;

template <class T>
inline constexpr T infinity = std::numeric_limits<T>::infinity();

template <class T>
inline constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();

template <class T>
inline constexpr T smallest_normal = std::numeric_limits<T>::min();

template <class T>
inline constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;

template <class T>
inline constexpr int exponent_bias = std::numeric_limits<T>::max_exponent - 1;

/// From here to its double, neighbouring values are one apart and the fraction field counts them.
template <class T>
inline constexpr T integer_threshold = 1 / std::numeric_limits<T>::epsilon();

/// Adding this rounds a number of either sign to an integer, which is left in the low bits of the sum.
template <class T>
inline constexpr T rounding_shift = T(1.5) * integer_threshold<T>;

/// log(2) in two parts. The first is short enough that its product with any exponent is exact.
template <class T>
inline constexpr T log_two_high = is_single<T> ? T(0x1.62e4p-1) : T(0x1.62e42fefa4p-1);
template <class T>
inline constexpr T log_two_low = is_single<T> ? T(0x1.7f7d1cp-20) : T(-0x1.8432a1b0e2634p-43);

template <class T>
inline constexpr T inverse_log_two = T(1.4426950408889634);

template <class T>
using Word = std::conditional_t<is_single<T>, std::uint32_t, std::uint64_t>;

template <class T>
NDARRAY_STEP Batch<Word<T>> to_bits(Batch<T> x) {
  return xsimd::bitwise_cast<Word<T>>(x);
}

template <class T>
NDARRAY_STEP Batch<T> from_bits(Batch<Word<T>> bits) {
  return xsimd::bitwise_cast<T>(bits);
}

/// a * b + c, where b and c may be scalars.
template <class T>
NDARRAY_STEP Batch<T> multiply_add(Batch<T> a, std::type_identity_t<Batch<T>> b, std::type_identity_t<Batch<T>> c) {
  return xsimd::fma(a, b, c);
}

/// `xsimd::select`, where the choices may be scalars.
template <class T>
NDARRAY_STEP Batch<T> choose(Mask<T> mask, std::type_identity_t<Batch<T>> yes, std::type_identity_t<Batch<T>> no) {
  return xsimd::select(mask, yes, no);
}

template <class T>
NDARRAY_STEP Batch<T> sign_bit(Batch<T> x) {
  return x & T(-0.0);
}

/// The sign bit where n is odd, given n + rounding_shift.
template <class T>
NDARRAY_STEP Batch<T> sign_if_odd(Batch<T> shifted) {
  return from_bits<T>(to_bits(shifted) << (8 * sizeof(T) - 1));
}

/// A NaN gives either itself or the limit, as the instruction set and the version of xsimd have it.
template <class T>
NDARRAY_STEP Batch<T> at_most(Batch<T> x, T limit) {
  return xsimd::min(x, Batch<T>(limit));
}

template <class T>
NDARRAY_STEP Batch<T> square_root(Batch<T> x) {
  return xsimd::sqrt(x);
}

/// `Count` terms from `First` on, divided by x^First; powers[k] is x^(2^k).
template <int First, int Count, class T>
NDARRAY_STEP Batch<T> polynomial_terms(const Batch<T>* powers, const T* c) {
  if constexpr (Count == 1) {
    return c[First];
  } else {
    constexpr int level = (Count > 2) + (Count > 4) + (Count > 8) + (Count > 16) + (Count > 32), half = 1 << level;
    return xsimd::fma(polynomial_terms<First + half, Count - half>(powers, c), powers[level],
                      polynomial_terms<First, half>(powers, c));
  }
}

/// c[0] + c[1] x + c[2] x^2 + ... by Estrin's scheme, whose short chain lets calls overlap. The constant term is added
/// last, so that the largest term is rounded only once.
template <class T, int Size>
NDARRAY_STEP Batch<T> polynomial(Batch<T> x, const T (&c)[Size]) {
  const Batch<T> square = x * x, fourth = square * square, eighth = fourth * fourth, sixteenth = eighth * eighth;
  const Batch<T> powers[] = {x, square, fourth, eighth, sixteenth, sixteenth * sixteenth};
  return multiply_add(polynomial_terms<1, Size - 1>(powers, c), x, c[0]);
}

/// x cut to half of its digits, so that the product of two such values is exact.
template <class T>
NDARRAY_STEP Batch<T> high_half(Batch<T> x) {
  return from_bits<T>(to_bits(x) & (~Word<T>{0} << (fraction_bits<T> / 2 + 1)));
}

/// a * b - nearby without rounding the product, for a `nearby` within a few ULP of it.
template <class T>
NDARRAY_STEP Batch<T> product_error(Batch<T> a, Batch<T> b, Batch<T> nearby) {
  if constexpr (has_fused_multiply_add) {
    return xsimd::fms(a, b, nearby);
  } else {
    const Batch<T> a_high = high_half(a), b_high = high_half(b);
    return (a_high * b_high - nearby) + a_high * (b - b_high) + (a - a_high) * b;
  }
}

/// table[index % 16]. Shuffles are faster than a gather, where the table fits two registers.
template <class T>
NDARRAY_STEP Batch<T> look_up(const T (&table)[16], Batch<Word<T>> index) {
#if defined(__AVX512BW__)
  if constexpr (is_single<T>) {
    return _mm512_permutexvar_ps(index, _mm512_loadu_ps(table));
  } else {
    return _mm512_permutex2var_pd(_mm512_loadu_pd(table), index, _mm512_loadu_pd(table + 8));
  }
#else
#if defined(__AVX2__)
  if constexpr (is_single<T>) {
    return _mm256_blendv_ps(_mm256_permutevar8x32_ps(_mm256_loadu_ps(table), index),
                            _mm256_permutevar8x32_ps(_mm256_loadu_ps(table + 8), index), from_bits<T>(index << 28));
  }
#endif
  return Batch<T>::gather(table, index & Word<T>{15});
#endif
}

template <class T>
NDARRAY_STEP Mask<T> is_positive_normal(Batch<T> x) {
#if defined(__AVX512BW__)
  constexpr int any_other_class = 0xff;
  if constexpr (is_single<T>) {
    return static_cast<__mmask16>(~_mm512_fpclass_ps_mask(x, any_other_class));
  } else {
    return static_cast<__mmask8>(~_mm512_fpclass_pd_mask(x, any_other_class));
  }
#else
  return (x >= smallest_normal<T>)&(x < infinity<T>);
#endif
}

template <class T, class... Operands>
NDARRAY_COLD Batch<T> recompute_lanes(Mask<T> rare, Batch<T> result, T (*function)(typename Operands::value_type...),
                                      Operands... operands) {
  T lanes[Batch<T>::size];
  result.store_unaligned(lanes);
  for (unsigned lane = 0; lane < Batch<T>::size; ++lane) {
    if (rare.get(lane)) {
      lanes[lane] = function(operands.get(lane)...);
    }
  }
  return Batch<T>::load_unaligned(lanes);
}

/// `result`, with the scalar `function` of the operands in the rare lanes.
template <class T, class Function, class... Operands>
NDARRAY_STEP Batch<T> unless_rare(Mask<T> rare, Batch<T> result, Function function, Operands... operands) {
  if (xsimd::any(rare)) [[unlikely]] {
    return recompute_lanes<T, Operands...>(rare, result, function, operands...);
  }
  return result;
}

}  // namespace simd
}  // namespace nd::detail::inline NDARRAY_TARGET

// exp, exp2 and expm1 of a register. No input leaves the vector path.
#pragma once

#include <ndarray/engine/math/scaling.hpp>

namespace nd::detail::inline NDARRAY_TARGET {
namespace simd {

/// Beyond this magnitude, e^x and 2^x are zero or infinite, while 2^n still fits `scale`.
template <class T>
inline constexpr T saturating_exponent = is_single<T> ? 170 : 1400;

/// x = n log(2) + high + low, where n is an integer, `high` is exact and |high + low| <= log(2) / 2.
template <class T>
struct ReducedExponent {
  Batch<T> n, high, low;
};

/// Only n is capped, so a huge x leaves a huge positive remainder that overflows by itself, and NaN stays in `high`.
/// Lanes below -saturating_exponent are meaningless.
template <class T>
NDARRAY_STEP ReducedExponent<T> reduce_exponent(Batch<T> x) {
  const Batch<T> n = round_product(at_most(x, saturating_exponent<T>), inverse_log_two<T>);
  return {n, multiply_add(n, -log_two_high<T>, x), n * -log_two_low<T>};
}

/// (e^r - 1 - r) / r^2 for |r| <= 0.347. Degree 4 or 9; error in e^r - 1 of 2^-26.1 or 2^-55.6.
template <class T>
NDARRAY_STEP Batch<T> exponential_series(Batch<T> r) {
  if constexpr (is_single<T>) {
    return polynomial(r, {0.49999997f, 0.16666546f, 0.041667435f, 0.008366277f, 0.0013870724f});
  } else {
    return polynomial(r, {0.5000000000000006, 0.16666666666666638, 0.04166666666657553, 0.008333333333366007,
                          0.0013888888931708982, 0.00019841269759689062, 2.480150518475016e-05, 2.755737737304411e-06,
                          2.7626067599123594e-07, 2.506195158274449e-08});
  }
}

/// e^(high + low) - 1, with the rounding of that sum kept out of the leading term.
template <class T>
NDARRAY_STEP Batch<T> reduced_expm1(Batch<T> high, Batch<T> low) {
  const Batch<T> r = high + low;
  return high + multiply_add(r * r, exponential_series(r), low);
}

/// 2^n e^r, or zero where x, the exponent that they came from, is too negative to have been reduced.
template <class T>
NDARRAY_STEP Batch<T> assemble_exponential(Batch<T> x, Batch<T> n, Batch<T> r) {
  const Batch<T> fraction = multiply_add(multiply_add(exponential_series(r), r, T(1)), r, T(1));
#if !defined(__AVX512BW__)
  // Where `scale` is no single instruction, this shortcut to the same bits pays for its branch.
  if (xsimd::all(xsimd::abs(n) < T(exponent_bias<T>))) [[likely]] {
    return fraction * power_of_two(n);
  }
#endif
  return choose(x < -saturating_exponent<T>, T(0), scale(fraction, n));
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> exp(Batch<T> x) {
  const ReducedExponent<T> reduced = reduce_exponent(x);
  return assemble_exponential(x, reduced.n, multiply_add(reduced.n, -log_two_low<T>, reduced.high));
}

template <std::floating_point T>
NDARRAY_STEP Batch<T> exp2(Batch<T> x) {
  const Batch<T> n = round_product(at_most(x, saturating_exponent<T>), T(1));
  return assemble_exponential(x, n, (x - n) * (log_two_high<T> + log_two_low<T>));
}

/// 2^n (e^r - 1 + (1 - 2^-n)), which neither cancels near zero nor overflows early.
template <std::floating_point T>
NDARRAY_KERNEL Batch<T> expm1(Batch<T> x) {
  constexpr T rounds_to_minus_one = -40;
  const auto [n, high, low] = reduce_exponent(x);
  const Batch<T> offset = T(1) - inverse_power_of_two(n);
  return choose(x < rounds_to_minus_one, T(-1), scale(reduced_expm1(high, low) + offset, n) | sign_bit(x));
}

}  // namespace simd
}  // namespace nd::detail::inline NDARRAY_TARGET

// log, log2, log10, log1p and logaddexp of a register. Only subnormal inputs go to the standard library.
#pragma once

#include <ndarray/engine/math/exponential.hpp>

namespace nd::detail::inline NDARRAY_TARGET {
namespace simd {

/// log(1 + f), where 1 + f is a normalized mantissa.
template <class T>
NDARRAY_STEP Batch<T> reduced_log1p(Batch<T> f) {
  if constexpr (is_single<T>) {
    // (log(1 + f) - f) / f^2 on [-0.293, 0.415]: degree 7, error 2^-25.0.
    return multiply_add(f * f,
                        polynomial(f, {-0.4999999f, 0.3333395f, -0.25001794f, 0.19962054f, -0.16569693f, 0.14917445f,
                                       -0.14312837f, 0.087425716f}),
                        f);
  } else {
    // With t = 2f / (2 + f), log(1 + f) = 2 atanh(t / 2) = t + t^3 P(t^2): degree 6 on [0, 0.118], error 2^-59.5.
    // Writing the leading t as f - t f / 2 keeps the division's rounding out of it.
    const Batch<T> half = f * 0.5, t = f / (half + 1.0), square = t * t;
    return multiply_add(t,
                        xsimd::fms(square,
                                   polynomial(square, {0.08333333333333419, 0.012499999999815575, 0.0022321428705860302,
                                                       0.0004340273135594023, 8.878696663611e-05,
                                                       1.8693699923604506e-05, 4.515910192168585e-06}),
                                   half),
                        f);
  }
}

/// Corrects the lanes of a logarithm where x is not a positive normal number.
template <class T>
NDARRAY_KERNEL Batch<T> special_logarithm(Batch<T> x, Batch<T> result, T (*function)(T)) {
  const Batch<T> special = choose(x == T(0), -infinity<T>, choose(x < T(0), not_a_number<T>, x));
  return unless_rare((x > T(0)) & (x < smallest_normal<T>), choose(is_positive_normal(x), result, special), function,
                     x);
}

template <class T, class Function>
NDARRAY_STEP Batch<T> finish_logarithm(Batch<T> x, Batch<T> result, Function function) {
  if (xsimd::all(is_positive_normal(x))) [[likely]] {
    return result;
  }
  return special_logarithm<T>(x, result, function);
}

template <class T>
NDARRAY_STEP Batch<T> add_log_twos(Batch<T> count, Batch<T> x) {
  return multiply_add(count, log_two_high<T>, multiply_add(count, log_two_low<T>, x));
}

/// log(1 + x) for a finite x > -1; NaN stays NaN.
template <class T>
NDARRAY_STEP Batch<T> finite_log1p(Batch<T> x) {
  const Batch<T> sum = x + T(1), lost = x - (sum - T(1));
  const auto [exponent, mantissa, segment] = normalize(sum);
  return add_log_twos(exponent, reduced_log1p(multiply_add(lost, inverse_power_of_two(exponent), mantissa - T(1))));
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> log(Batch<T> x) {
  const auto [exponent, mantissa, segment] = normalize(x);
  return finish_logarithm(x, add_log_twos(exponent, reduced_log1p(mantissa - T(1))), [](T v) { return std::log(v); });
}

template <std::floating_point T>
NDARRAY_STEP Batch<T> log2(Batch<T> x) {
  const auto [exponent, mantissa, segment] = normalize(x);
  const Batch<T> result = multiply_add(reduced_log1p(mantissa - T(1)), inverse_log_two<T>, exponent);
  return finish_logarithm(x, result, [](T v) { return std::log2(v); });
}

template <std::floating_point T>
NDARRAY_STEP Batch<T> log10(Batch<T> x) {
  // log10(2) in two parts, so that powers of ten give integers.
  constexpr T high = is_single<T> ? T(0x1.344p-2) : T(0x1.34413509f8p-2);
  constexpr T low = is_single<T> ? T(0x1.3509f8p-18) : T(-0x1.80433b83b532ap-44);
  constexpr T inverse_log_ten = T(0.4342944819032518);
  const auto [exponent, mantissa, segment] = normalize(x);
  const Batch<T> rest = multiply_add(reduced_log1p(mantissa - T(1)), inverse_log_ten, exponent * low);
  return finish_logarithm(x, multiply_add(exponent, high, rest), [](T v) { return std::log10(v); });
}

template <std::floating_point T>
NDARRAY_STEP Batch<T> log1p(Batch<T> x) {
  return finish_logarithm(x + T(1), finite_log1p(x) | sign_bit(x), [](T v) { return std::log(v); });
}

/// The larger operand plus log(1 + base^gap), in base 2 or e. What rounding takes from the gap and from the power is
/// carried along, since the errors of two whole functions would add up to more than 4 ULP.
template <bool BaseTwo, class T>
NDARRAY_STEP Batch<T> add_logarithms(Batch<T> a, Batch<T> b) {
  const Batch<T> larger = choose(a > b, a, b), smaller = choose(a > b, b, a);
  const Mask<T> negligible = smaller - larger < -saturating_exponent<T>;
  const Batch<T> gap = choose((a == b) | negligible, T(0), smaller - larger), moved = gap - smaller;
  const Batch<T> lost = choose(gap < T(0), (smaller - (gap - moved)) - (larger + moved), T(0));
  auto [n, high, low] = reduce_exponent(gap);
  if constexpr (BaseTwo) {
    n = round_product(gap, T(1));
    high = (gap - n) * log_two_high<T>;
    low = multiply_add(gap - n, log_two_low<T>, lost * log_two_high<T>);
  }
  const Batch<T> excess = reduced_expm1(high, BaseTwo ? low : low + lost), fraction = excess + T(1);
  const Batch<T> power = scale(fraction, n), power_low = ((T(1) - fraction) + excess) * power;
  const Mask<T> halved = power > T(0.41421356);
  const Batch<T> f = choose(halved, multiply_add(power, T(0.5), T(-0.5)), power);
  const Batch<T> missing = power_low + choose(halved, power - multiply_add(f, T(2), T(1)), T(0));
  const Batch<T> two = choose(halved, BaseTwo ? T(1) : log_two_high<T>, T(0)), head = larger + two;
  const Batch<T> head_low = choose(halved & (xsimd::abs(larger) < T(1)), (two - head) + larger, T(0));
  const Batch<T> tail =
      multiply_add(missing, multiply_add(power, T(-0.5), T(1)),
                   BaseTwo ? head_low * log_two_high<T> : choose(halved, head_low + log_two_low<T>, T(0)));
  constexpr T unit = BaseTwo ? inverse_log_two<T> : 1;
  return choose(negligible, larger + T(0), multiply_add(tail, unit, multiply_add(reduced_log1p(f), unit, head)));
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> logaddexp(Batch<T> a, Batch<T> b) {
  return add_logarithms<false>(a, b);
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> logaddexp2(Batch<T> a, Batch<T> b) {
  return add_logarithms<true>(a, b);
}

}  // namespace simd
}  // namespace nd::detail::inline NDARRAY_TARGET

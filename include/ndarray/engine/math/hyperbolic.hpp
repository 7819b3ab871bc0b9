// The hyperbolic functions of a register, and their inverses.
#pragma once

#include <ndarray/engine/math/exponential.hpp>
#include <ndarray/engine/math/logarithm.hpp>

namespace nd::detail::inline NDARRAY_TARGET {
namespace simd {

/// sinh or cosh of x >= 0. With x = n log(2) + r and u = 4^-n, they are 2^(n-1) ((1 -+ u) cosh r + (1 +- u) sinh r),
/// which needs no division and does not overflow early.
template <bool Sine, class T>
NDARRAY_STEP Batch<T> sinh_or_cosh(Batch<T> x) {
  const auto [n, high, low] = reduce_exponent(x);
  const Batch<T> r = high + low, square = r * r;
  // (cosh r - 1) / r^2 and (sinh r - r) / r^3, in r^2 for |r| <= 0.347.
  Batch<T> even, odd;
  if constexpr (is_single<T>) {
    even = polynomial(square, {0.5f, 0.04166646f, 0.0013935443f});  // degree 2, error 2^-33.2
    odd = polynomial(square, {0.16666542f, 0.008366701f});          // degree 1, error 2^-26.1
  } else {
    // Degree 4, errors 2^-58.0 and 2^-61.7.
    even = polynomial(square, {0.5000000000000013, 0.04166666666651089, 0.0013888888948156892, 2.480148878832455e-05,
                               2.7631685922958115e-07});
    odd = polynomial(square, {0.16666666666666677, 0.008333333333321414, 0.00019841269886687943, 2.755724363041224e-06,
                              2.510924345770538e-08});
  }
  const Batch<T> u = inverse_power_of_two(n + n);
  const Batch<T> cosh_weight = Sine ? T(1) - u : T(1) + u, sinh_weight = Sine ? T(1) + u : T(1) - u;
  const Batch<T> sinh_r = high + multiply_add(r * square, odd, low);
  return scale(cosh_weight + multiply_add(sinh_weight, sinh_r, cosh_weight * square * even), n - T(1));
}

template <std::floating_point T>
NDARRAY_STEP Batch<T> sinh(Batch<T> x) {
  return sinh_or_cosh<true>(xsimd::abs(x)) | sign_bit(x);
}

template <std::floating_point T>
NDARRAY_STEP Batch<T> cosh(Batch<T> x) {
  return sinh_or_cosh<false>(xsimd::abs(x));
}

/// t / (t + 2), with t = e^(2|x|) - 1.
template <std::floating_point T>
NDARRAY_KERNEL Batch<T> tanh(Batch<T> x) {
  constexpr T rounds_to_one = is_single<T> ? T(9.1) : T(19.1);
  const Batch<T> magnitude = xsimd::abs(x);
  const Batch<T> n = round_product(magnitude, 2 * inverse_log_two<T>), unit = power_of_two(n);
  const Batch<T> r = multiply_add(n, -log_two_low<T>, multiply_add(n, -log_two_high<T>, magnitude + magnitude));
  const Batch<T> t = multiply_add(multiply_add(r * r, exponential_series(r), r), unit, unit - T(1));
  return choose(magnitude > rounds_to_one, T(1), t / (t + T(2))) | sign_bit(x);
}

/// Beyond this, a square is too near overflow.
template <class T>
inline constexpr T largest_squarable = is_single<T> ? T(0x1p63) : T(0x1p511);

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> asinh(Batch<T> x) {
  const Batch<T> magnitude = xsimd::abs(x), square = x * x;
  const Batch<T> result = finite_log1p(magnitude + square / (square_root(square + T(1)) + T(1))) | sign_bit(x);
  return unless_rare(magnitude > largest_squarable<T>, result, [](T v) { return std::asinh(v); }, x);
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> acosh(Batch<T> x) {
  const Batch<T> excess = choose(x < T(1), not_a_number<T>, x - T(1));
  const Batch<T> result = finite_log1p(excess + square_root(multiply_add(excess, excess, excess + excess)));
  return unless_rare(x > largest_squarable<T>, result, [](T v) { return std::acosh(v); }, x);
}

/// log1p(2x / (1 - x)) / 2, with the quotient split so that its leading term is exact.
template <std::floating_point T>
NDARRAY_STEP Batch<T> atanh(Batch<T> x) {
  const Batch<T> magnitude = xsimd::abs(x), twice = magnitude + magnitude;
  const Batch<T> inside = finite_log1p(multiply_add(twice, magnitude / (T(1) - magnitude), twice)) * T(0.5);
  return choose(magnitude < T(1), inside, choose(magnitude == T(1), infinity<T>, not_a_number<T>)) | sign_bit(x);
}

}  // namespace simd
}  // namespace nd::detail::inline NDARRAY_TARGET

// pow, cbrt, hypot and logaddexp of registers.
#pragma once

#include <ndarray/engine/math/exponential.hpp>
#include <ndarray/engine/math/logarithm.hpp>

namespace nd::detail::inline NDARRAY_TARGET {
namespace simd {

/// The unevaluated sum of a value and a much smaller correction.
template <class T>
struct Extended {
  Batch<T> high, low;
};

/// For each segment of `normalize`, the multiple of 1/16 (1/32 for mantissas above 1) that takes its mantissas nearest
/// to 1. They are short enough for mantissa * inverse - 1 to be exact.
template <class T>
inline constexpr T segment_inverses[16] = {1.375, 1.3125, 1.25,   1.25,  1.1875,  1.125,   1.125, 1.0625,
                                           1,     1,      0.9375, 0.875, 0.84375, 0.78125, 0.75,  0.71875};

/// -log(inverse) in two parts: the nearest multiple of 2^-16, and the rest.
template <class T>
inline constexpr T segment_logs_high[16] = {
    -0x5186p-16, -0x459dp-16, -0x3920p-16, -0x3920p-16, -0x2bfep-16, -0x1e27p-16, -0x1e27p-16, -0x0f85p-16,
    0x0000p-16,  0x0000p-16,  0x1086p-16,  0x222fp-16,  0x2b7fp-16,  0x3f32p-16,  0x49a6p-16,  0x548bp-16};
// clang-format off
template <class T>
inline constexpr T segment_logs_low[16] = {
    T(-2.8033841596158103e-06), T(-6.835600829258832e-06), T(9.799357902442336e-07), T(9.799357902442336e-07),
    T(-5.77450478422234e-06), T(-4.428829459545388e-07), T(-4.428829459545388e-07), T(-1.4528711223425805e-06),
    T(0.0), T(0.0), T(-6.156596803828327e-06), T(1.7295385851231463e-06),
    T(-7.5794155400271e-06), T(3.3884784007978845e-06), T(-7.136532594072561e-06), T(-4.284809110643721e-06),
};
// clang-format on

/// log(x) for a positive normal x, to ten bits more than T holds: pow multiplies its error by up to the logarithm of
/// the largest T. It is exponent log(2) - log(inverse) + log(1 + r), with r = mantissa * inverse - 1.
template <class T>
NDARRAY_STEP Extended<T> extended_log(Batch<T> x) {
  const auto [exponent, mantissa, segment] = normalize(x);
  const Batch<T> r = product_error(mantissa, look_up(segment_inverses<T>, segment), Batch<T>(T(1)));
  // (log(1 + r) - r + r^2 / 2) / r^3 on [-0.043, 0.042]. Degree 3 or 8, error 2^-34.8 or 2^-63.2.
  Batch<T> series;
  if constexpr (is_single<T>) {
    series = polynomial(r, {0.33333313f, -0.24999939f, 0.2003578f, -0.16732456f});
  } else {
    series = polynomial(
        r, {0.33333333333333354, -0.24999999999990474, 0.19999999999850349, -0.16666666709536462, 0.14285714606750652,
            -0.1249993602545472, 0.11110838256896312, -0.10038943821420143, 0.09181627066799408});
  }
  // `whole` is exact. Each later sum has its larger term first, so subtracting it again recovers the rounding error.
  const Batch<T> whole = multiply_add(exponent, log_two_high<T>, look_up(segment_logs_high<T>, segment));
  const Batch<T> linear = whole + r, half = r * T(-0.5), quadratic = multiply_add(half, r, linear);
  const Batch<T> errors = ((whole - linear) + r) + product_error(half, r, quadratic - linear);
  const Batch<T> constants = multiply_add(exponent, log_two_low<T>, look_up(segment_logs_low<T>, segment));
  const Batch<T> rest = multiply_add(r * r * r, series, errors + constants), high = quadratic + rest;
  return {high, (quadratic - high) + rest};
}

/// From here on, every power of a base other than 1 or -1 is zero or infinite. Below it, y log(x) cannot overflow.
template <class T>
inline constexpr T saturating_power = T(0x1p64);

/// For x >= 0. Infinity counts as an integer.
template <class T>
NDARRAY_STEP Mask<T> is_integer(Batch<T> x) {
  constexpr T threshold = integer_threshold<T>;
  return (x >= threshold) | ((x + threshold) - threshold == x);
}

/// Turns |x|^y into x^y, and corrects the lanes with a zero, infinite, NaN or subnormal base, or a huge or NaN y.
template <class T>
NDARRAY_KERNEL Batch<T> special_power(Batch<T> x, Batch<T> y, Batch<T> result) {
  const Batch<T> base = xsimd::abs(x), power = xsimd::abs(y);
  const Mask<T> regular = is_positive_normal(base), integer = is_integer(power);
  const Batch<T> limit = choose((base - T(1)) * y > T(0), infinity<T>, T(0));
  result = choose(regular & (power < saturating_power<T>), result, choose(base == T(1), T(1), limit));
  result = result | choose(integer & ~is_integer(power * T(0.5)), sign_bit(x), T(0));
  result = choose(xsimd::isnan(base + power) | (regular & (x < T(0)) & ~integer), not_a_number<T>, result);
  result = choose((x == T(1)) | (y == T(0)), T(1), result);
  return unless_rare((base > T(0)) & (base < smallest_normal<T>), result, [](T a, T b) { return std::pow(a, b); }, x,
                     y);
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> pow(Batch<T> x, Batch<T> y) {
  const Extended<T> logarithm = extended_log(xsimd::abs(x));
  const Batch<T> product = y * logarithm.high;
  const Batch<T> product_low = multiply_add(y, logarithm.low, product_error(y, logarithm.high, product));
  const auto [n, high, low] = reduce_exponent(product);
  const Batch<T> power = scale(reduced_expm1(high, low + product_low) + T(1), n);
  const Batch<T> result = choose(product < -saturating_exponent<T>, T(0), power);
  if (xsimd::all(is_positive_normal(x) & (xsimd::abs(y) < saturating_power<T>))) [[likely]] {
    return result;
  }
  return special_power(x, y, result);
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> cbrt(Batch<T> x);

/// Corrects the lanes of a cube root where x is not a normal number. Subnormals are scaled up, because the C library's
/// cbrt may itself be 4 ULP off.
template <class T>
NDARRAY_KERNEL Batch<T> special_cube_root(Batch<T> x, Batch<T> result) {
  const Mask<T> subnormal = (x != T(0)) & (xsimd::abs(x) < smallest_normal<T>);
  if (xsimd::any(subnormal)) {
    result = choose(subnormal, simd::cbrt(x * T(0x1p54)) * T(0x1p-18), result);
  }
  return choose(is_positive_normal(xsimd::abs(x)) | subnormal, result, x);
}

/// With |x| = 2^(3n + k) m and k in {-1, 0, 1}, a guess at the root of 2^k m, then one step of Halley's method, which
/// triples its digits.
template <std::floating_point T>
NDARRAY_KERNEL Batch<T> cbrt(Batch<T> x) {
  const Batch<T> magnitude = xsimd::abs(x);
  const auto [exponent, mantissa, segment] = normalize(magnitude);
  const Batch<T> n = round_product(exponent, T(1) / 3), k = multiply_add(n, T(-3), exponent);
  // The parabola through the three values of 2^(k/3).
  Batch<T> guess = polynomial(k, {T(1), T(0.23311026195538671), T(0.026810787939486451)});
  // cbrt on [0.707, 1.415]. Degree 2 or 6, error 2^-10.6 or 2^-22.5.
  if constexpr (is_single<T>) {
    guess *= polynomial(mantissa, {0.5537399f, 0.5535821f, -0.10743281f});
  } else {
    guess *= polynomial(mantissa, {0.39838299617726686, 1.196889540670139, -1.186575745458578, 0.9704823912130283,
                                   -0.5143992184998236, 0.15557213474488413, -0.02035222371945145});
  }
  // An exact square makes the residual accurate enough for perfect cubes to have exact roots.
  guess = high_half(guess);
  const Batch<T> target = mantissa * power_of_two(k), residual = xsimd::fnma(guess * guess, guess, target);
  const Batch<T> root = multiply_add(guess, residual / multiply_add(residual, T(-2), target * T(3)), guess);
  const Batch<T> result = root * (power_of_two(n) | sign_bit(x));
  if (xsimd::all(is_positive_normal(magnitude))) [[likely]] {
    return result;
  }
  return special_cube_root(x, result);
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> hypot(Batch<T> x, Batch<T> y) {
  const Batch<T> x_square = x * x, y_square = y * y, sum = x_square + y_square;
  // The squares are checked singly because an infinity wins over a NaN.
  const Mask<T> overflowed = (x_square == infinity<T>) | (y_square == infinity<T>) | (sum == infinity<T>);
  const Mask<T> underflowed = ((x | y) != T(0)) & (sum < integer_threshold<T> * smallest_normal<T>);
  return unless_rare(overflowed | underflowed, square_root(sum), [](T a, T b) { return std::hypot(a, b); }, x, y);
}

/// The larger operand plus log(1 + base^-gap), in base 2 or e. What rounding takes from the gap is put back, since the
/// exponential magnifies it.
template <bool BaseTwo, class T>
NDARRAY_STEP Batch<T> add_logarithms(Batch<T> a, Batch<T> b) {
  const Batch<T> larger = choose(a > b, a, b), smaller = choose(a > b, b, a);
  const Batch<T> gap = choose(a == b, T(0), smaller - larger), moved = gap - smaller;
  const Batch<T> lost =
      choose((gap < T(0)) & (gap > -saturating_exponent<T>), (smaller - (gap - moved)) - (larger + moved), T(0));
  const Batch<T> power = BaseTwo ? simd::exp2(gap) : simd::exp(gap);
  const Batch<T> rest = finite_log1p(multiply_add(power, BaseTwo ? lost * log_two_high<T> : lost, power));
  return BaseTwo ? multiply_add(rest, inverse_log_two<T>, larger) : larger + rest;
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

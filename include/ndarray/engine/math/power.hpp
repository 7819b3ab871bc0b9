// pow, cbrt and hypot of registers.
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
NDARRAY_STEP Batch<T> pow(Batch<T> x, Batch<T> y) {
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

/// The cube root of a positive x that is far from overflow and underflow. It refines x^(-1/3), which needs no division.
template <class T>
NDARRAY_STEP Batch<T> moderate_cube_root(Batch<T> x) {
  // The bits of a number are nearly its logarithm, so a third of them, negated, is within 3.5%.
  constexpr int shift = 8 * sizeof(T) - fraction_bits<T>;
  constexpr T offset = (1 + (exponent_bias<T> - T(0.0497)) / (1 << shift)) * integer_threshold<T> * 4 / 3;
  const Batch<T> logarithm = from_bits<T>(to_bits(x) >> shift) | integer_threshold<T>;
  Batch<T> inverse = from_bits<T>(to_bits(multiply_add(logarithm, T(-1) / 3, offset)) << shift);
  const auto shortfall = [&] { return xsimd::fnma(x * inverse, inverse * inverse, Batch<T>(T(1))); };
  // Three terms of the series of (1 - e)^(-1/3) leave 2^-15.7, and one more step 2^-30.
  const Batch<T> e = shortfall();
  inverse = multiply_add(inverse * e, polynomial(e, {T(1) / 3, T(2) / 9, T(14) / 81}), inverse);
  if constexpr (!is_single<T>) inverse = multiply_add(inverse * (T(1) / 3), shortfall(), inverse);
  // A last step of Newton's method, whose residual is accurate enough for perfect cubes to have exact roots.
  const Batch<T> slope = inverse * inverse, root = x * slope;
  return multiply_add(product_error(root * root, root, x), slope * (T(-1) / 3), root);
}

/// Scales the extreme lanes toward 1, because the C library's cbrt may itself be 4 ULP off.
template <class T>
NDARRAY_KERNEL Batch<T> extreme_cube_root(Batch<T> magnitude, Mask<T> moderate, Batch<T> result) {
  const Mask<T> small = magnitude < T(1), regular = (magnitude > T(0)) & (magnitude < infinity<T>);
  const Batch<T> scaled = choose(regular, magnitude * choose(small, T(0x1p120), T(0x1p-120)), T(1));
  const Batch<T> root = moderate_cube_root(scaled) * choose(small, T(0x1p-40), T(0x1p40));
  return choose(moderate, result, choose(regular, root, magnitude));
}

template <std::floating_point T>
NDARRAY_STEP Batch<T> cbrt(Batch<T> x) {
  const Batch<T> magnitude = xsimd::abs(x);
  const Mask<T> moderate =
      (magnitude > smallest_normal<T> * T(0x1p60)) & (magnitude < std::numeric_limits<T>::max() / 2);
  const Batch<T> result = moderate_cube_root(magnitude);
  if (xsimd::all(moderate)) [[likely]] {
    return result | sign_bit(x);
  }
  return extreme_cube_root(magnitude, moderate, result) | sign_bit(x);
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> hypot(Batch<T> x, Batch<T> y) {
  const Batch<T> x_square = x * x, y_square = y * y, sum = x_square + y_square;
  // The squares are checked singly because an infinity wins over a NaN.
  const Mask<T> overflowed = (x_square == infinity<T>) | (y_square == infinity<T>) | (sum == infinity<T>);
  const Mask<T> underflowed = ((x | y) != T(0)) & (sum < integer_threshold<T> * smallest_normal<T>);
  return unless_rare(overflowed | underflowed, square_root(sum), [](T a, T b) { return std::hypot(a, b); }, x, y);
}

}  // namespace simd
}  // namespace nd::detail::inline NDARRAY_TARGET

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

/// log(x) for a positive normal x, to ten bits more than T holds: pow multiplies its error by up to the logarithm of
/// the largest T. With f = mantissa - 1 and t = 2f / (2 + f), log(1 + f) = t + t^3 (1/12 + t^2 P(t^2)), and every
/// rounding error down to that of the cubic term is carried along.
template <class T>
NDARRAY_INLINE Extended<T> extended_log(Batch<T> x) {
  constexpr T twelfth = T(1) / 12, twelfth_low = is_single<T> ? T(-0x1.555556p-29) : T(0x1.5555555555555p-58);
  const auto [exponent, mantissa] = normalize(x);
  const Batch<T> f = mantissa - T(1), inverse = T(2) / (mantissa + T(1)), t = f * inverse;
  const Batch<T> t_low = product_error(t, f * T(-0.5), t - f) * inverse;
  const Batch<T> square = t * t, cube = square * t;
  const Batch<T> cube_low = multiply_add(product_error(t, t, square), t, product_error(square, t, cube));

  // P on [0, 0.118]. Degree 2 or 6, error 2^-36.8 or 2^-66.3.
  Batch<T> series;
  if constexpr (is_single<T>)
    series = polynomial(square, {0.012500048f, 0.0022302412f, 0.00045741725f});
  else
    series =
        polynomial(square, {0.01250000000000071, 0.002232142857038387, 0.0004340277836218374, 8.877824331274994e-05,
                            1.8782670663599374e-05, 4.045612466342245e-06, 1.0069123086250752e-06});
  const Batch<T> factor = multiply_add(square, series, twelfth);
  const Batch<T> factor_low = multiply_add(square, series, twelfth - factor) + twelfth_low;
  const Batch<T> cubic = cube * factor;
  const Batch<T> cubic_low =
      multiply_add(cube, factor_low, multiply_add(cube_low, factor, product_error(cube, factor, cubic)));

  // Each sum has its larger term first, so subtracting it again recovers the rounding error.
  const Batch<T> whole = exponent * log_two_high<T>, linear = whole + t, high = linear + cubic;
  const Batch<T> sums_low = ((whole - linear) + t) + ((linear - high) + cubic);
  const Batch<T> slope = polynomial(square, {T(1), T(0.25), T(0.0625)});
  return {high, multiply_add(exponent, log_two_low<T>, multiply_add(t_low, slope, cubic_low) + sums_low)};
}

/// From here on, every power of a base other than 1 or -1 is zero or infinite. Below it, y log(x) cannot overflow.
template <class T>
inline constexpr T saturating_power = T(0x1p64);

/// For x >= 0. Infinity counts as an integer.
template <class T>
NDARRAY_INLINE Mask<T> is_integer(Batch<T> x) {
  return (x >= integer_threshold<T>) | ((x + integer_threshold<T>)-integer_threshold<T> == x);
}

/// Turns |x|^y into x^y, and corrects the lanes with a zero, infinite, NaN or subnormal base, or a huge or NaN y.
template <class T>
NDARRAY_NOINLINE Batch<T> special_power(Batch<T> x, Batch<T> y, Batch<T> result) {
  const Batch<T> base = xsimd::abs(x), power = xsimd::abs(y);
  const Mask<T> regular = is_positive_normal(base), integer = is_integer(power);
  const Batch<T> limit = choose((base > T(1)) ^ (y > T(0)), T(0), infinity<T>);
  result = choose(regular & (power < saturating_power<T>), result, choose(base == T(1), T(1), limit));
  result = result | choose(integer & ~is_integer(power * T(0.5)), sign_bit(x), T(0));
  result = choose(xsimd::isnan(base + power) | (regular & (x < T(0)) & ~integer), not_a_number<T>, result);
  result = choose((x == T(1)) | (y == T(0)), T(1), result);
  return unless_rare((base > T(0)) & (base < smallest_normal<T>), result, [](T a, T b) { return std::pow(a, b); }, x,
                     y);
}

template <std::floating_point T>
NDARRAY_NOINLINE Batch<T> pow(Batch<T> x, Batch<T> y) {
  const Extended<T> logarithm = extended_log(xsimd::abs(x));
  const Batch<T> product = y * logarithm.high;
  const Batch<T> product_low = multiply_add(y, logarithm.low, product_error(y, logarithm.high, product));
  const auto [n, high, low] = reduce_exponent(product);
  const Batch<T> power = scale(reduced_expm1(high, low + product_low) + T(1), n);
  const Batch<T> result =
      choose(product < -saturating_exponent<T>, T(0), choose(product > saturating_exponent<T>, infinity<T>, power));
  if (xsimd::all(is_positive_normal(x) & (xsimd::abs(y) < saturating_power<T>))) [[likely]]
    return result;
  return special_power(x, y, result);
}

/// With |x| = 2^(3n + k) m and k in {-1, 0, 1}, a guess at the root of 2^k m, then one step of Halley's method, which
/// triples its digits.
template <std::floating_point T>
NDARRAY_NOINLINE Batch<T> cbrt(Batch<T> x) {
  const Batch<T> magnitude = xsimd::abs(x);
  const auto [exponent, mantissa] = normalize(magnitude);
  const Batch<T> n = round_product(exponent, T(1) / 3), k = multiply_add(n, T(-3), exponent);
  // The parabola through the three values of 2^(k/3).
  Batch<T> guess = polynomial(k, {T(1), T(0.23311026195538671), T(0.026810787939486451)});
  // cbrt on [0.707, 1.415]. Degree 2 or 6, error 2^-10.6 or 2^-22.5.
  if constexpr (is_single<T>)
    guess *= polynomial(mantissa, {0.5537399f, 0.5535821f, -0.10743281f});
  else
    guess *= polynomial(mantissa, {0.39838299617726686, 1.196889540670139, -1.186575745458578, 0.9704823912130283,
                                   -0.5143992184998236, 0.15557213474488413, -0.02035222371945145});
  // An exact square makes the residual accurate enough for perfect cubes to have exact roots.
  guess = high_half(guess);
  const Batch<T> target = mantissa * power_of_two(k), residual = xsimd::fnma(guess * guess, guess, target);
  const Batch<T> root = multiply_add(guess, residual / multiply_add(residual, T(-2), target * T(3)), guess);
  const Batch<T> result = choose(is_positive_normal(magnitude), (root * power_of_two(n)) | sign_bit(x), x);
  return unless_rare((magnitude > T(0)) & (magnitude < smallest_normal<T>), result, [](T v) { return std::cbrt(v); },
                     x);
}

template <std::floating_point T>
NDARRAY_NOINLINE Batch<T> hypot(Batch<T> x, Batch<T> y) {
  const Batch<T> x_square = x * x, y_square = y * y, sum = x_square + y_square;
  // The squares are checked singly because an infinity wins over a NaN.
  const Mask<T> overflowed = (x_square == infinity<T>) | (y_square == infinity<T>) | (sum == infinity<T>);
  const Mask<T> underflowed = (sum < smallest_normal<T> * integer_threshold<T>)&((x | y) != T(0));
  return unless_rare(overflowed | underflowed, square_root(sum), [](T a, T b) { return std::hypot(a, b); }, x, y);
}

}  // namespace simd
}  // namespace nd::detail::inline NDARRAY_TARGET

// The trigonometric functions of a register, and their inverses.
#pragma once

#include <ndarray/engine/math/scaling.hpp>

namespace nd::detail::inline NDARRAY_TARGET {
namespace simd {

template <class T>
inline constexpr T half_turn = T(3.141592653589793);

/// What rounding took from `half_turn`.
template <class T>
inline constexpr T half_turn_low = is_single<T> ? T(-0x1.777a5cp-24) : T(0x1.1a62633145c07p-53);

template <class T>
inline constexpr T inverse_half_turn = T(0.3183098861837907);

/// The largest angle that `add_half_turns` reduces accurately. Larger ones go to the standard library.
template <class T>
inline constexpr T largest_reducible_angle =
    has_fused_multiply_add ? (is_single<T> ? 0x1p20 : 0x1p40) : (is_single<T> ? 0x1p13 : 0x1p23);

/// x + a + b + c for ever smaller a, b and c, rounded about once however much cancels.
template <class T>
NDARRAY_STEP Batch<T> add_parts(Batch<T> x, Batch<T> a, Batch<T> b, Batch<T> c) {
  const Batch<T> first = x + a, second = first + b;
  return second + ((((x - first) + a) + ((first - second) + b)) + c);
}

/// x + n pi, for a multiple n of 1/2 (Cody and Waite). Without a fused multiply-add, the leading parts of pi have 11 or
/// 30 bits, so that their products with n are exact.
template <class T>
NDARRAY_STEP Batch<T> add_half_turns(Batch<T> x, Batch<T> n) {
  if constexpr (has_fused_multiply_add) {
    constexpr T lowest = is_single<T> ? T(-0x1.ee59dap-49) : T(-0x1.f1976b7ed8fbcp-109);
    return multiply_add(n, lowest, multiply_add(n, half_turn_low<T>, multiply_add(n, half_turn<T>, x)));
  } else if constexpr (is_single<T>) {
    return add_parts(x + n * 0x1.92p+1f + n * 0x1.fb4p-11f, n * 0x1.444p-23f, n * 0x1.68cp-38f, n * 0x1.1a6264p-53f);
  } else {
    return add_parts(x + n * 0x1.921fb548p+1, n * -0x1.de973dc8p-30, n * -0x1.9d9cceb8p-61, n * -0x1.1fc8f8cbb5bf7p-92);
  }
}

/// (-1)^n sin(r) for |r| up to a little over pi / 2, where `shifted` is n + rounding_shift.
template <class T>
NDARRAY_STEP Batch<T> signed_sine(Batch<T> r, Batch<T> shifted) {
  const Batch<T> magnitude = xsimd::abs(r), square = r * r;
  // (sin r - r) / r^3 in r^2.
  Batch<T> series;
  if constexpr (is_single<T>) {
    // Degree 3 for |r| <= 1.62, error 2^-26.8.
    series = polynomial(square, {-0.16666658f, 0.008333025f, -0.00019806194f, 2.5976985e-06f});
  } else {
    // Degree 7 for |r| <= 1.571, error 2^-61.5.
    series = polynomial(
        square, {-0.16666666666666666, 0.008333333333333207, -0.000198412698412125, 2.755731921157758e-06,
                 -2.5052106905550337e-08, 1.6058941076513304e-10, -7.643021704836277e-13, 2.7214478040865173e-15});
  }
  const Batch<T> sine = multiply_add(magnitude * square, series, magnitude);
  const Batch<T> sign = sign_bit(r) ^ sign_if_odd(shifted);
  // Rounding may miss the peak by a step either way, but cos(0) must be 1, and more would make a later asin NaN.
  return choose(sine > 1 - std::numeric_limits<T>::epsilon(), T(1), sine) ^ sign;
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> sin(Batch<T> x) {
  const Batch<T> magnitude = xsimd::abs(x), shifted = multiply_add(magnitude, inverse_half_turn<T>, rounding_shift<T>);
  const Batch<T> result = signed_sine(add_half_turns(magnitude, rounding_shift<T> - shifted), shifted) ^ sign_bit(x);
  return unless_rare(magnitude > largest_reducible_angle<T>, result, [](T v) { return std::sin(v); }, x);
}

/// (-1)^n sin(x - (n - 1/2) pi).
template <std::floating_point T>
NDARRAY_KERNEL Batch<T> cos(Batch<T> x) {
  const Batch<T> magnitude = xsimd::abs(x);
  const Batch<T> shifted = multiply_add(magnitude, inverse_half_turn<T>, T(0.5)) + rounding_shift<T>;
  const Batch<T> result = signed_sine(add_half_turns(magnitude, (rounding_shift<T> - shifted) + T(0.5)), shifted);
  return unless_rare(magnitude > largest_reducible_angle<T>, result, [](T v) { return std::cos(v); }, x);
}

/// (-1)^n (r / x) sinc(r) with r = x - n, which is exact. So whole numbers give zero.
template <std::floating_point T>
NDARRAY_KERNEL Batch<T> sinc(Batch<T> x) {
  const Batch<T> magnitude = xsimd::abs(x);
  const Batch<T> shift = choose(magnitude < integer_threshold<T>, integer_threshold<T>, T(0));
  const Batch<T> shifted = magnitude + shift, r = magnitude - (shifted - shift), square = r * r;
  // (sinc r - 1) / r^2 in r^2, by Chebyshev interpolation. Degree 4 or 7, error 2^-28.5 or 2^-56.2.
  Batch<T> series;
  if constexpr (is_single<T>) {
    series = polynomial(square, {-1.644934f, 0.81174237f, -0.19075006f, 0.02612806f, -0.0022550628f});
  } else {
    series = polynomial(
        square, {-1.6449340668482264, 0.8117424252833519, -0.19075182412194128, 0.026147847813078808,
                 -0.0023460809634923995, 0.00014842817816693618, -6.972960555564221e-06, 2.459180384815939e-07});
  }
  const Batch<T> ratio = r / magnitude, result = multiply_add(ratio, square * series, ratio) ^ sign_if_odd(shifted);
  return choose(r == T(0), choose(x == T(0), T(1), T(0)), result);
}

/// On |r| <= pi / 4, the [5/4] or [9/8] convergent of Lambert's continued fraction, whose error is 2^-26 or 2^-59. An
/// odd quadrant turns the fraction over, so one division serves both.
template <std::floating_point T>
NDARRAY_KERNEL Batch<T> tan(Batch<T> x) {
  const Batch<T> magnitude = xsimd::abs(x), n = round_product(magnitude, 2 * inverse_half_turn<T>) * T(-0.5);
  const Batch<T> r = add_half_turns(magnitude, n), square = r * r;
  // The numerator is r times the denominator plus an excess, so most of the denominator's rounding error cancels.
  Batch<T> excess, below;
  if constexpr (is_single<T>) {
    excess = polynomial(square, {315.0f / 945, -14.0f / 945});
    below = polynomial(square, {1.0f, -420.0f / 945, 15.0f / 945});
  } else {
    constexpr double unit = 34459425;
    excess = polynomial(square, {11486475 / unit, -810810 / unit, 12870 / unit, -44 / unit});
    below = polynomial(square, {1.0, -16216200 / unit, 945945 / unit, -13860 / unit, 45 / unit});
  }
  const Batch<T> above = multiply_add(r, below, r * square * excess);
  const Mask<T> even = round_product(n, T(1)) == n;
  const Batch<T> result = (choose(even, above, -below) / choose(even, below, above)) ^ sign_bit(x);
  return unless_rare(magnitude > largest_reducible_angle<T>, result, [](T v) { return std::tan(v); }, x);
}

/// asin(x) for x in [0, 1/2]; in the `steep` lanes, which hold larger x, asin(sqrt((1 - x) / 2)) = acos(x) / 2.
template <class T>
NDARRAY_STEP Batch<T> reduced_arcsine(Batch<T> x, Mask<T> steep) {
  const Batch<T> square = choose(steep, multiply_add(x, T(-0.5), T(0.5)), x * x);
  const Batch<T> s = choose(steep, square_root(square), x);
  // (asin s - s) / s^3 in s^2 on [0, 1/4]. Degree 4 or 11, error 2^-27.6 or 2^-55.9.
  if constexpr (is_single<T>) {
    return multiply_add(s * square,
                        polynomial(square, {0.16666754f, 0.07495252f, 0.04547604f, 0.024152093f, 0.042211797f}), s);
  } else {
    return multiply_add(
        s * square,
        polynomial(square, {0.16666666666665383, 0.07500000000342935, 0.044642856823556565, 0.030381959328595016,
                            0.022371753580811095, 0.017359770307577634, 0.013884605829608642, 0.012173234009717135,
                            0.006511037876175383, 0.019573428348024044, -0.016293361192536923, 0.03195849987526596}),
        s);
  }
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> asin(Batch<T> x) {
  const Mask<T> steep = xsimd::abs(x) > T(0.5);
  const Batch<T> angle = reduced_arcsine(xsimd::abs(x), steep);
  return choose(steep, multiply_add(angle, T(-2), half_turn<T> / 2), angle) | sign_bit(x);
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> acos(Batch<T> x) {
  const Mask<T> steep = xsimd::abs(x) > T(0.5);
  const Batch<T> angle = reduced_arcsine(xsimd::abs(x), steep) | sign_bit(x);
  return choose(steep, multiply_add(angle, T(2), choose(x < T(0), half_turn<T>, T(0))), half_turn<T> / 2 - angle);
}

/// atan(y / x) for y >= 0 and a normal x > 0, whose sum must not overflow, with one division. Symmetry about pi / 4 and
/// a rotation by it bring the tangent below tan(pi / 8).
template <class T>
NDARRAY_STEP Batch<T> first_quadrant_angle(Batch<T> y, Batch<T> x) {
  const Mask<T> steep = y > x;
  const Batch<T> smaller = choose(steep, x, y), larger = choose(steep, y, x);
  const Mask<T> rotated = smaller * T(2.414213562373095) > larger;
  const Batch<T> t = choose(rotated, smaller - larger, smaller) / choose(rotated, smaller + larger, larger),
                 square = t * t;
  // (atan t - t) / t^3 in t^2 for |t| <= 0.4143. Degree 3 or 10, error 2^-25.6 or 2^-59.5.
  Batch<T> series;
  if constexpr (is_single<T>) {
    series = polynomial(square, {-0.33332956f, 0.19977936f, -0.13879874f, 0.080601886f});
  } else {
    series = polynomial(square, {-0.333333333333332, 0.19999999999953844, -0.14285714280224668, 0.11111110784941514,
                                 -0.09090897801746908, 0.07692061012925361, -0.06663113201390751, 0.058479559899368004,
                                 -0.05039603991762502, 0.03807210740158148, -0.017915390970335617});
  }
  const Batch<T> reduced = t + multiply_add(t * square, series, choose(rotated, half_turn_low<T> / 4, T(0)));
  const Batch<T> angle = reduced + choose(rotated, half_turn<T> / 4, T(0));
  return choose(steep, half_turn<T> / 2 - angle, angle);
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> atan(Batch<T> x) {
  return first_quadrant_angle(xsimd::abs(x), Batch<T>(T(1))) | sign_bit(x);
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> atan2(Batch<T> y, Batch<T> x) {
  const Batch<T> height = xsimd::abs(y), width = xsimd::abs(x), sum = height + width;
  const Mask<T> origin = sum == T(0), leftward = (sign_bit(x) | T(1)) < T(0);
  const Batch<T> angle = first_quadrant_angle(height, choose(origin, T(1), width));
  const Mask<T> rare = (sum == infinity<T>) | (~origin & (sum < 2 * smallest_normal<T>));
  return unless_rare(
      rare, choose(leftward, half_turn<T> - angle, angle) | sign_bit(y), [](T a, T b) { return std::atan2(a, b); }, y,
      x);
}

}  // namespace simd
}  // namespace nd::detail::inline NDARRAY_TARGET

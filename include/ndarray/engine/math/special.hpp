// erf, erfc, lgamma and i0 of a register. The polynomials here interpolate at Chebyshev points.
#pragma once

#include <ndarray/engine/lanes.hpp>
#include <ndarray/engine/math/elements.hpp>
#include <ndarray/engine/math/power.hpp>

#include <cmath>

namespace nd::detail::inline NDARRAY_TARGET {
namespace simd {

/// e^(x + x_low) (base + rest) / divisor, where `rest` is the smaller term. That sum is never rounded by itself.
template <class T>
NDARRAY_STEP Batch<T> exponential_times(Batch<T> x, Batch<T> x_low, T base, Batch<T> rest, Batch<T> divisor) {
  const auto [n, high, low] = reduce_exponent(x);
  return scale((multiply_add(reduced_expm1(high, low + x_low), rest + base, rest) + base) / divisor, n);
}

/// erf(x) / x - 1 for |x| <= 1. Degree 6 or 11, error 2^-27.2 or 2^-54.3.
template <class T>
NDARRAY_STEP Batch<T> erf_series(Batch<T> x) {
  if constexpr (is_single<T>) {
    return polynomial(
        x * x, {0.12837917f, -0.37612626f, 0.11283594f, -0.026854211f, 0.0051890872f, -0.00080168643f, 7.875875e-05f});
  } else {
    return polynomial(
        x * x, {0.12837916709551256, -0.37612638903183543, 0.11283791670945006, -0.02686617064323777,
                0.0052239776071164225, -0.0008548325975389692, 0.00012055294904839707, -1.492473690741966e-05,
                1.6447424703317362e-06, -1.6208483801871705e-07, 1.3720064546777686e-08, -7.795898827002142e-10});
  }
}

/// erfc(x) for x >= 1/2.
template <class T>
NDARRAY_STEP Batch<T> erfc_tail(Batch<T> x) {
  constexpr T underflows = is_single<T> ? T(10.5) : T(27.5);
  const Batch<T> bounded = choose(x > underflows, T(1), x), t = (bounded - T(3)) / (bounded + T(3));
  // (x + 1/2) e^(x^2) erfc(x) - 5/8. Degree 9 or 21, error 2^-26.3 or 2^-57.0.
  Batch<T> rest;
  if constexpr (is_single<T>) {
    rest = polynomial(t, {0.0015040262f, -0.06781057f, -0.02378085f, 0.06482283f, -0.05964167f, 0.034155343f,
                          -0.011857802f, 0.0012449576f, 0.00088076596f, -0.00032850148f});
  } else {
    rest =
        polynomial(t, {0.0015040291348648257,  -0.06781055306229067,    -0.02378114717672525,    0.06482257935139142,
                       -0.05963683170766464,   0.034154013671547793,    -0.01188525745895572,    0.0012646959161167128,
                       0.0009443451725080269,  -0.0003899162177542214,  -5.2579820349530154e-05, 6.255017342894135e-05,
                       2.474201304725076e-06,  -1.0052177386308685e-05, -3.634608398466822e-07,  1.740721993256966e-06,
                       1.7229886404530592e-07, -3.1477398515167936e-07, -6.074285979747188e-08,  5.57330713143876e-08,
                       1.1422119725155947e-08, -7.648781424368082e-09});
  }
  const Batch<T> square = lane::rounded(-bounded * bounded), square_low = product_error(-bounded, bounded, square);
  return choose(x > underflows, T(0), exponential_times(square, square_low, T(0.625), rest, bounded + T(0.5)));
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> erf(Batch<T> x) {
  constexpr T rounds_to_one = 6;
  const Batch<T> magnitude = xsimd::abs(x), central = multiply_add(magnitude, erf_series(x), magnitude);
  const Mask<T> outer = magnitude > T(1);
  if (xsimd::none(outer)) return central | sign_bit(x);
  return choose(outer, T(1) - erfc_tail(at_most(magnitude, rounds_to_one)), central) | sign_bit(x);
}

template <std::floating_point T>
NDARRAY_KERNEL Batch<T> erfc(Batch<T> x) {
  const Batch<T> tail = erfc_tail(xsimd::abs(x)), central = xsimd::fnma(x, erf_series(x), T(1) - x);
  return choose(xsimd::abs(x) < T(0.5), central, choose(x < T(0), T(2) - tail, tail));
}

/// lgamma(2 + t) / (t (1 + t)) - 1/2 for |t| <= 1. Degree 12 or 27, error 2^-26.0 or 2^-56.0.
template <class T>
NDARRAY_STEP Batch<T> lgamma_series(Batch<T> t) {
  if constexpr (is_single<T>) {
    return polynomial(
        t, {-0.077215664f, -0.10031728f, 0.03296499f, -0.012384944f, 0.004998996f, -0.0021022423f, 0.0009125945f,
            -0.00042515414f, 0.00019173969f, -5.2839736e-05f, 2.3881606e-05f, -3.8580474e-05f, 1.8091514e-05f});
  } else {
    return polynomial(
        t, {-0.07721566490153287,   -0.10031730167435392,    0.03296500062115691,    -0.012384192193371805,
            0.004998641164627129,   -0.0021081308339216706,  0.0009153769240386907,  -0.0004057073983775151,
            0.0001825526153982638,  -8.309511477709561e-05,  3.816907658276081e-05,  -1.7661767658452517e-05,
            8.221234475942905e-06,  -3.846858091533014e-06,  1.8113906873056685e-06, -8.54560908975883e-07,
            3.958940459367468e-07,  -1.878442644643758e-07,  1.042041826608264e-07,  -4.9827532071170234e-08,
            5.910565853507869e-09,  -2.7296358592514825e-09, 1.6194359237484174e-08, -7.842557720538356e-09,
            -4.312495770350818e-09, 2.0986002157033107e-09,  1.5746606982777302e-09, -7.639292345836201e-10});
  }
}

/// Stirling's formula for x >= 3: (x - 1/2) (log x - 1) + (log(2 pi) - 1) / 2 + series / x.
template <class T>
NDARRAY_STEP Batch<T> large_lgamma(Batch<T> x, const Extended<T>& logarithm) {
  const Batch<T> inverse = T(1) / x, capped = xsimd::max(inverse, Batch<T>(T(0x1p-14))), square = capped * capped;
  // Degree 2 or 10, error 2^-26.7 or 2^-56.6.
  Batch<T> series;
  if constexpr (is_single<T>) {
    series = polynomial(square, {0.08333331f, -0.0027743867f, 0.0007085911f});
  } else {
    series =
        polynomial(square, {0.0833333333333333, -0.0027777777777198706, 0.0007936507724234067, -0.0005952350113118343,
                            0.0008415163778136668, -0.0019068288114279443, 0.006092364447572614, -0.023023388614372777,
                            0.0813307211132798, -0.2070933006751568, 0.26180852870866445});
  }
  const Batch<T> weight = x - T(0.5), rest = multiply_add(series, inverse, T(0.4189385332046727));
  return multiply_add(weight, logarithm.high - T(1), multiply_add(weight, logarithm.low, rest));
}

/// Negative numbers are rare lanes.
template <std::floating_point T>
NDARRAY_KERNEL Batch<T> lgamma(Batch<T> x) {
  const Extended<T> logarithm = extended_log(x);
  // The roots at 1 and 2 are exact factors. Below 1, lgamma(x) = lgamma(x + 1) - log(x).
  const Mask<T> shifted = x < T(1);
  const Batch<T> u = choose(shifted, x, x - T(1));
  const Batch<T> factors = has_fused_multiply_add ? xsimd::fms(u, u, u) : u * (u - T(1));
  const Batch<T> rest = xsimd::fms(factors, lgamma_series(u - T(1)), choose(shifted, logarithm.low, T(0)));
  const Batch<T> small = multiply_add(factors, T(0.5), rest) - choose(shifted, logarithm.high, T(0));
  const Batch<T> result = choose(x < T(3), choose(x == T(1), T(0), small), large_lgamma(x, logarithm));
  return unless_rare((x != T(0)) & ~is_positive_normal(x), choose(x == T(0), infinity<T>, result),
                     [](T v) { return element::lgamma(v); }, x);
}

/// Infinity gives NaN, as in NumPy.
template <std::floating_point T>
NDARRAY_KERNEL Batch<T> i0(Batch<T> x) {
  const Batch<T> magnitude = xsimd::abs(x), square = x * x;
  // (i0(x) - 1) / x^2 for x <= 3. Degree 5 or 9, error 2^-27.7 or 2^-56.5.
  Batch<T> series;
  if constexpr (is_single<T>) {
    series = polynomial(square, {0.25f, 0.015625006f, 0.00043402062f, 6.785063e-06f, 6.709989e-08f, 5.402876e-10f});
  } else {
    series = polynomial(square, {0.25, 0.015625000000000024, 0.00043402777777769015, 6.7816840279023116e-06,
                                 6.781684018794157e-08, 4.709503169066233e-10, 2.4027981805615517e-12,
                                 9.387425137003319e-15, 2.8832306491751443e-17, 7.946751261074807e-20});
  }
  const Batch<T> central = multiply_add(square, series, T(1));
  if (xsimd::none(magnitude > T(3))) return central;
  const Batch<T> bounded = at_most(magnitude, T(is_single<T> ? 100 : 720)), t = (bounded - T(10)) / (bounded + T(10));
  // sqrt(x) e^-x i0(x) - 13/32. Degree 15 or 34, error 2^-26.5 or 2^-55.5.
  Batch<T> rest;
  if constexpr (is_single<T>) {
    rest = polynomial(t, {-0.0020054937f, -0.011320292f, 0.012962568f, -0.01513924f, 0.018200206f, -0.022877702f,
                          0.030126577f, -0.04042657f, 0.05439056f, -0.06752408f, 0.05196069f, 0.02369143f, -0.11668494f,
                          0.13266632f, -0.069990925f, 0.014663249f});
  } else {
    rest = polynomial(t, {-0.0020054936633174558, -0.011320253313374537, 0.012962559785778314, -0.015142421993775617,
                          0.0182012582683798,     -0.022802283375524333, 0.030081333855383304, -0.04121535683806914,
                          0.0550798860464714,     -0.06330558644011743,  0.04720479265570167,  0.011374534755843334,
                          -0.09970411228680756,   0.1542867265713798,    -0.10749256992489284, -0.012073923973555369,
                          0.06898142721634465,    0.00855621232512786,   -0.09292801179798255, 0.03771171369982375,
                          0.05850650382671451,    -0.01124519147897381,  -0.0882701644440316,  0.026971776226664572,
                          0.09343228793165848,    -0.02740429944475725,  -0.12385045510798633, 0.08962632670082869,
                          0.0709032182971269,     -0.10687314382355115,  0.006970200366906464, 0.06262887516613753,
                          -0.0494529333458463,    0.016443531997678205,  -0.002144684039974491});
  }
  const Batch<T> outer = exponential_times(bounded, Batch<T>(T(0)), T(0.40625), rest, square_root(bounded));
  return choose(magnitude > T(3), choose(magnitude == infinity<T>, not_a_number<T>, outer), central);
}

}  // namespace simd
}  // namespace nd::detail::inline NDARRAY_TARGET

// The functions of single elements: the standard library's, and those that it lacks.
#pragma once

#include <ndarray/core/config.hpp>
#include <ndarray/core/dtype.hpp>

#include <cmath>
#include <complex>
#include <limits>
#include <numbers>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace element {

using std::acos, std::asin, std::atan2, std::cos, std::sin, std::tan;
using std::acosh, std::asinh, std::cosh, std::sinh, std::tanh;
using std::cbrt, std::erf, std::erfc, std::hypot;
using std::exp, std::exp2, std::expm1, std::log, std::log10, std::log1p, std::log2;

/// The type in which to compute a T that only needs a last rounding.
template <class T>
using Wider = std::conditional_t<std::same_as<T, float>, double, long double>;

template <Complex T>
T exp2(const T& z) {
  return std::exp(z * std::numbers::ln2_v<Real<T>>);
}

template <Complex T>
T expm1(const T& z) {
  const Real<T> half_sine = std::sin(z.imag() / 2);
  return {std::expm1(z.real()) * std::cos(z.imag()) - 2 * half_sine * half_sine,
          std::exp(z.real()) * std::sin(z.imag())};
}

template <Complex T>
T log2(const T& z) {
  return std::log(z) * std::numbers::log2e_v<Real<T>>;
}

template <Complex T>
T log1p(const T& z) {
  return {std::log(std::hypot(z.real() + 1, z.imag())), std::atan2(z.imag(), z.real() + 1)};
}

/// The C library is much slower, for the sake of the extreme arguments that are left to it here.
template <class T>
  requires Floating<Real<T>>
T atanh(const T& z) {
  if constexpr (Complex<T>) {
    const Real<T> x = std::abs(z.real()), y = z.imag(), gap = 1 - x, distance = gap * gap + y * y;
    if (distance > Real<T>{1e-8F} && distance < Real<T>{1e8F} && x > Real<T>{1e-8F}) {
      return {std::copysign(std::log1p(4 * x / distance) / 4, z.real()), std::atan2(2 * y, gap * (1 + x) - y * y) / 2};
    }
  }
  return std::atanh(z);
}

template <class T>
  requires Floating<Real<T>>
T atan(const T& z) {
  if constexpr (Complex<T>) {
    const T turned = element::atanh(T(z.imag(), z.real()));
    return {turned.imag(), turned.real()};
  } else {
    return std::atan(z);
  }
}

/// glibc's lgamma writes a global variable, on which threads would race.
template <Floating T>
T lgamma(T x) {
#ifdef __GLIBC__
  int sign = 0;
  return static_cast<T>(std::same_as<T, float> ? ::lgamma_r(x, &sign) : ::lgammal_r(x, &sign));
#else
  return static_cast<T>(std::lgamma(Wider<T>{x}));
#endif
}

template <Floating T>
T i0(T x) {
  constexpr T overflows = 720;
  if (!(std::abs(x) < overflows)) return x - x + std::numeric_limits<T>::infinity();
  Wider<T> sum = 0;
  for (Wider<T> term = 1, k = 2; sum + term > sum; k += 2) {
    sum += term;
    term *= (x / k) * (x / k);
  }
  return static_cast<T>(sum);
}

template <Floating T>
T sinc(T x) {
  const Wider<T> rest = std::remainder(x, T(2)), pi = std::numbers::pi_v<Wider<T>>;
  const Wider<T> folded = std::abs(rest) > 0.5 ? std::copysign(Wider<T>{1}, rest) - rest : rest;
  return x == 0 ? 1 : folded == 0 ? 0 : static_cast<T>(std::sin(pi * folded) / pi / x);
}

template <Complex T>
T sinc(const T& z) {
  const T angle = z * std::numbers::pi_v<Real<T>>;
  return z == T{} ? T{1} : std::sin(angle) / angle;
}

template <Floating T>
T logaddexp(T a, T b) {
  const Wider<T> gap = a == b ? 0 : std::abs(Wider<T>{a} - b);
  return static_cast<T>(std::fmax(a, b) + std::log1p(std::exp(-gap)));
}

template <Floating T>
T logaddexp2(T a, T b) {
  const Wider<T> gap = a == b ? 0 : std::abs(Wider<T>{a} - b);
  return static_cast<T>(std::fmax(a, b) + std::log1p(std::exp2(-gap)) * std::numbers::log2e_v<Wider<T>>);
}

}  // namespace element
}  // namespace nd::detail::inline NDARRAY_TARGET

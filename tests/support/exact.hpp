// The real functions in long double: the C library's, and their definitions where it has none.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace nd::test {

inline constexpr long double pi = std::numbers::pi_v<long double>, root_two = std::numbers::sqrt2_v<long double>,
                             log_two = std::numbers::ln2_v<long double>;

namespace exact {

using std::acos, std::asin, std::atan, std::atan2, std::cos, std::sin, std::tan;
using std::acosh, std::asinh, std::atanh, std::cosh, std::sinh, std::tanh;
using std::cbrt, std::erf, std::erfc, std::fmod, std::hypot, std::lgamma;
using std::exp, std::exp2, std::expm1, std::log, std::log10, std::log1p, std::log2;

/// glibc's x87 powl gives infinity for (-infinity)^(-2^63). Infinite bases need no extra digits.
inline long double pow(long double x, long double y) {
  return std::isinf(x) ? std::pow(static_cast<double>(x), static_cast<double>(y)) : std::pow(x, y);
}

inline long double logaddexp(long double x, long double y) {
  return x == y ? x + log_two : std::max(x, y) + std::log1p(std::exp(-std::abs(x - y)));
}

inline long double logaddexp2(long double x, long double y) {
  return x == y ? x + 1 : std::max(x, y) + std::log1p(std::exp2(-std::abs(x - y))) / log_two;
}

inline long double sinc(long double x) {
  const long double whole = std::round(x), sine = std::sin(pi * (x - whole));
  if (sine == 0) return x == 0 ? 1 : 0;
  return (std::fmod(whole, 2) == 0 ? sine : -sine) / (pi * x);
}

/// The power series. NumPy gives NaN at infinity.
inline long double i0(long double x) {
  if (!std::isfinite(x)) return NAN;
  if (std::abs(x) > 800) return INFINITY;
  long double term = 1, sum = 1;
  for (int k = 1; term > sum * 0x1p-66L; ++k) sum += term = term * (x / 2 / k) * (x / 2 / k);
  return sum;
}

}  // namespace exact
}  // namespace nd::test

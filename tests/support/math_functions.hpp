// The math kernels beside their exact values, and the search for their worst errors.
#pragma once

#include <ndarray/engine/math/division.hpp>
#include <ndarray/engine/math/hyperbolic.hpp>
#include <ndarray/engine/math/special.hpp>
#include <ndarray/engine/math/trigonometric.hpp>

#include <numbers>
#include <vector>

#include "support/exact.hpp"
#include "support/ulp.hpp"

namespace nd::test {

namespace simd = detail::simd;
using detail::Batch;

/// A function of one operand ignores its second.
template <class T>
struct Function {
  const char* name;
  Batch<T> (*kernel)(Batch<T>, Batch<T>);
  long double (*exact)(long double, long double);
  bool binary;
  /// Magnitudes at which the kernel changes method, cancels, overflows or underflows.
  std::vector<long double> thresholds;
  /// It adds to its larger operand, and where that cancels, errors count in ULP of the operand.
  bool adds_to_larger = false;
};

#define UNARY(name)                                          \
  #name, [](Batch<T> x, Batch<T>) { return simd::name(x); }, \
      [](long double x, long double) { return exact::name(x); }, false
#define BINARY(name) #name, simd::name<T>, [](long double x, long double y) { return exact::name(x, y); }, true

template <class T>
std::vector<Function<T>> functions() {
  using Limits = std::numeric_limits<T>;
  const long double largest = Limits::max(), normal = Limits::min(), smallest = Limits::denorm_min();
  const long double saturated = simd::saturating_exponent<T>, reducible = simd::largest_reducible_angle<T>;
  return {
      {UNARY(exp), {log_two / 2, std::log(largest), std::log(normal), std::log(smallest), saturated}},
      {UNARY(exp2), {0.5, std::log2(largest), std::log2(normal), std::log2(smallest), saturated}},
      {UNARY(expm1), {log_two / 2, 17, 37, 40, std::log(largest), saturated}},
      {UNARY(log), {1, root_two, 1 / root_two, normal}},
      {UNARY(log2), {1, root_two, 1 / root_two, normal}},
      {UNARY(log10), {1, root_two, 1 / root_two, normal}},
      {UNARY(log1p), {1, root_two - 1, 1 - 1 / root_two, Limits::epsilon(), 2 / Limits::epsilon()}},
      {UNARY(sin), {pi / 2, pi, reducible}},
      {UNARY(cos), {pi / 2, pi, reducible}},
      {UNARY(tan), {pi / 4, pi / 2, reducible}},
      {UNARY(asin), {0.5, 1}},
      {UNARY(acos), {0.5, 1}},
      {UNARY(atan), {root_two - 1, 1, root_two + 1}},
      {UNARY(sinh), {log_two / 2, std::log(2 * largest), saturated}},
      {UNARY(cosh), {log_two / 2, std::log(2 * largest), saturated}},
      {UNARY(tanh), {log_two / 4, 9.1L, 19.1L}},
      {UNARY(asinh), {0.35L, simd::largest_squarable<T>}},
      {UNARY(acosh), {1, simd::largest_squarable<T>}},
      {UNARY(atanh), {0.17L, 1}},
      {UNARY(cbrt), {1, 2, 4, normal, normal * 0x1p60L, largest / 2}},
      {BINARY(atan2), {1, root_two + 1, normal, largest / 2}},
      {BINARY(hypot), {std::sqrt(normal / Limits::epsilon()), std::sqrt(largest / 2), normal, largest / 2}},
      {BINARY(pow), {1, root_two, 1 / root_two, normal}},
      {BINARY(fmod), {1, normal, largest / 2, simd::largest_exact_quotient<T>}},
      {BINARY(logaddexp), {log_two, std::log(normal), std::log(smallest), Limits::epsilon()}, true},
      {BINARY(logaddexp2), {1, std::log2(normal), std::log2(smallest), Limits::epsilon()}, true},
      {UNARY(sinc), {0.5, 1, 1.5, simd::integer_threshold<T>}},
      {UNARY(erf), {1, 4, 6, normal}},
      {UNARY(erfc), {0.5, 1, 1.5, std::sqrt(-std::log(normal)), std::sqrt(-std::log(smallest))}},
      {UNARY(lgamma), {0.5, 1, 2, 3, 4, normal, largest / std::log(largest)}},
      {UNARY(i0), {2, 3, 4, 8, std::log(largest)}},
  };
}

#undef BINARY
#undef UNARY

template <class T>
struct Operands {
  std::vector<T> x, y;

  void add(T first, T second = 0) {
    x.push_back(first);
    y.push_back(second);
  }
};

/// Pairs whose power is anywhere from underflow to overflow, where an error in the logarithm is magnified most.
template <class T>
void add_extreme_powers(Operands<T>& operands, Sampler<T>& sampler, int samples) {
  const long double reach = 1.01L * std::log(static_cast<long double>(std::numeric_limits<T>::denorm_min()));
  for (int i = 0; i < samples; ++i) {
    for (const T base :
         {sampler.near(1), sampler.uniform(0.9L, 1.1L), sampler.uniform(0.5, 2), std::abs(sampler.bit_pattern())}) {
      const T power = sampler.uniform(reach, -reach) / std::log(base);
      operands.add(base, power);
      operands.add(-base, std::round(power));
    }
  }
}

template <class T>
Operands<T> operands_for(const Function<T>& function, int samples) {
  Sampler<T> sampler(1);
  Operands<T> operands;
  const std::vector<T> special = special_values<T>();
  for (const T x : special) {
    for (const T y : special) operands.add(x, y);
  }
  for (int i = 0; i < samples; ++i) {
    operands.add(sampler.bit_pattern(), sampler.bit_pattern());
    operands.add(sampler.scattered(-30, 42), sampler.scattered(-30, 42));
    for (const int reach : {1, 4, 30, 800})
      operands.add(sampler.uniform(-reach, reach), sampler.uniform(-reach, reach));
    for (const T multiple : {static_cast<T>(i), std::round(sampler.scattered(0, 42))})
      operands.add(static_cast<T>(multiple * pi / 2), 1);
    for (const long double threshold : function.thresholds) {
      const T sign = i % 2 == 0 ? 1 : -1;
      operands.add(sign * sampler.near(threshold), sampler.near(i % 3 == 0 ? 1 : threshold));
    }
  }
  if (function.binary) add_extreme_powers(operands, sampler, samples);
  while (operands.x.size() % Batch<T>::size != 0) operands.add(0);
  return operands;
}

template <class T>
std::vector<T> evaluate(const Function<T>& function, const Operands<T>& operands) {
  std::vector<T> results(operands.x.size());
  for (std::size_t i = 0; i < results.size(); i += Batch<T>::size) {
    function.kernel(Batch<T>::load_unaligned(&operands.x[i]), Batch<T>::load_unaligned(&operands.y[i]))
        .store_unaligned(&results[i]);
  }
  return results;
}

struct WorstError {
  double ulps = 0;
  long double x = 0, y = 0;
};

template <class T>
WorstError worst_error(const Function<T>& function, int samples) {
  const auto operands = operands_for(function, samples);
  const auto results = evaluate(function, operands);
  WorstError worst;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const long double x = operands.x[i], y = operands.y[i], exact = function.exact(x, y), larger = std::max(x, y);
    const bool cancels = function.adds_to_larger && std::abs(larger) > std::abs(exact);
    const double error = cancels ? ulps_at<T>(larger, std::abs(results[i] - exact)) : ulp_error(results[i], exact);
    if (!(error <= worst.ulps) && !std::isnan(worst.ulps)) worst = {error, x, y};
  }
  return worst;
}

}  // namespace nd::test

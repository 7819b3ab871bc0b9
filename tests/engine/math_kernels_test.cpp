#include <ndarray/engine/math/exponential.hpp>
#include <ndarray/engine/math/hyperbolic.hpp>
#include <ndarray/engine/math/logarithm.hpp>
#include <ndarray/engine/math/power.hpp>
#include <ndarray/engine/math/trigonometric.hpp>

#include <bit>
#include <catch2/catch_template_test_macros.hpp>
#include <numbers>
#include <vector>

#include "../support/ulp.hpp"

// Define this larger for a long sweep.
#ifndef NDARRAY_MATH_SAMPLES
#define NDARRAY_MATH_SAMPLES 2000
#endif

namespace {

namespace simd = nd::detail::simd;
using nd::detail::Batch;
using nd::test::Sampler;

constexpr int samples = NDARRAY_MATH_SAMPLES;
constexpr long double pi = std::numbers::pi_v<long double>, root_two = std::numbers::sqrt2_v<long double>,
                      log_two = std::numbers::ln2_v<long double>;

/// A function of one operand ignores its second.
template <class T>
struct Function {
  const char* name;
  Batch<T> (*kernel)(Batch<T>, Batch<T>);
  long double (*exact)(long double, long double);
  bool binary;
  /// Magnitudes at which the kernel changes method, cancels, overflows or underflows.
  std::vector<long double> thresholds;
};

#define UNARY(name)                                                                                                   \
  #name, [](Batch<T> x, Batch<T>) { return simd::name(x); }, [](long double x, long double) { return std::name(x); }, \
      false
#define BINARY(name) #name, simd::name<T>, [](long double x, long double y) { return std::name(x, y); }, true

/// glibc's x87 powl gives infinity for (-infinity)^(-2^63). Infinite bases need no extra digits.
long double exact_power(long double x, long double y) {
  return std::isinf(x) ? std::pow(static_cast<double>(x), static_cast<double>(y)) : std::pow(x, y);
}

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
      {UNARY(cbrt), {root_two, 2 * root_two, 4 * root_two, normal}},
      {BINARY(atan2), {1, root_two + 1, normal, largest / 2}},
      {BINARY(hypot), {std::sqrt(normal / Limits::epsilon()), std::sqrt(largest / 2), normal, largest / 2}},
      {"pow", simd::pow<T>, exact_power, true, {1, root_two, 1 / root_two, normal}},
  };
}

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
void add_extreme_powers(Operands<T>& operands, Sampler<T>& sampler) {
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
Operands<T> operands_for(const Function<T>& function) {
  Sampler<T> sampler(1);
  Operands<T> operands;
  const std::vector<T> special = nd::test::special_values<T>();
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
  if (function.binary) add_extreme_powers(operands, sampler);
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

template <class T, class... Scalars>
T one_lane(Batch<T> (*kernel)(Batch<Scalars>...), Scalars... operands) {
  return kernel(Batch<T>(operands)...).get(0);
}

}  // namespace

TEMPLATE_TEST_CASE("math kernels are within 4 ULP", "[math]", float, double) {
  if (std::numeric_limits<long double>::digits <= std::numeric_limits<TestType>::digits)
    SKIP("no wider reference type");
  for (const auto& function : functions<TestType>()) {
    const auto operands = operands_for(function);
    const auto results = evaluate(function, operands);
    double worst = 0;
    std::size_t at = 0;
    for (std::size_t i = 0; i < results.size(); ++i) {
      const double error = nd::test::ulp_error(results[i], function.exact(operands.x[i], operands.y[i]));
      if (error > worst) worst = error, at = i;
    }
    INFO(function.name << std::hexfloat << '(' << operands.x[at] << ", " << operands.y[at] << ") = " << results[at]);
    CHECK(worst <= 4);
  }
}

TEMPLATE_TEST_CASE("a lane's result does not depend on the other lanes", "[math]", float, double) {
  for (const auto& function : functions<TestType>()) {
    const auto operands = operands_for(function);
    const auto results = evaluate(function, operands);
    int differences = 0;
    for (std::size_t i = 0; i < results.size(); ++i) {
      const TestType alone = function.kernel(operands.x[i], operands.y[i]).get(0);
      differences += std::bit_cast<simd::Word<TestType>>(alone) != std::bit_cast<simd::Word<TestType>>(results[i]);
    }
    INFO(function.name);
    CHECK(differences == 0);
  }
}

TEMPLATE_TEST_CASE("sines and cosines reach one and never pass it", "[math]", float, double) {
  using T = TestType;
  CHECK(one_lane(simd::cos<T>, T(0)) == 1);
  CHECK(one_lane(simd::cos<T>, T(pi)) == -1);
  CHECK(one_lane(simd::sin<T>, T(pi / 2)) == 1);
  CHECK(one_lane(simd::sin<T>, T(3 * pi / 2)) == -1);
  Sampler<T> sampler(2);
  T highest = 0;
  for (int i = 0; i < samples; ++i) {
    highest =
        std::max({highest, one_lane(simd::sin<T>, sampler.near(pi / 2)), -one_lane(simd::cos<T>, sampler.near(pi))});
  }
  CHECK(highest == 1);
}

TEMPLATE_TEST_CASE("math kernels give the round answers exactly", "[math]", float, double) {
  using T = TestType;
  constexpr T infinity = std::numeric_limits<T>::infinity();
  CHECK(one_lane(simd::exp<T>, T(0)) == 1);
  CHECK(one_lane(simd::cosh<T>, T(0)) == 1);
  CHECK(one_lane(simd::expm1<T>, -infinity) == -1);
  CHECK(one_lane(simd::tanh<T>, infinity) == 1);
  CHECK(one_lane(simd::asin<T>, T(1)) == T(pi / 2));
  CHECK(one_lane(simd::acos<T>, T(-1)) == T(pi));
  CHECK(one_lane(simd::atan<T>, T(1)) == T(pi / 4));
  CHECK(one_lane(simd::atan<T>, infinity) == T(pi / 2));
  CHECK(one_lane(simd::atan2<T>, T(0), T(-0.0)) == T(pi));
  CHECK(one_lane(simd::hypot<T>, T(3), T(4)) == 5);
  for (int n = -149; n < 128; ++n) {
    CAPTURE(n);
    CHECK(one_lane(simd::exp2<T>, T(n)) == std::ldexp(T(1), n));
    CHECK(one_lane(simd::log2<T>, std::ldexp(T(1), n)) == T(n));
    CHECK(one_lane(simd::cbrt<T>, T(n * n * n)) == T(n));
  }
  for (int base = 2; base <= 100; ++base) {
    std::int64_t power = 1;
    for (int n = 0; power < std::int64_t{1} << std::numeric_limits<T>::digits; ++n, power *= base) {
      CAPTURE(base, n);
      CHECK(one_lane(simd::pow<T>, T(base), T(n)) == T(power));
      if (base == 10) CHECK(one_lane(simd::log10<T>, T(power)) == T(n));
    }
  }
}

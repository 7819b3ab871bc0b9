#include <bit>
#include <catch2/catch_template_test_macros.hpp>

#include "support/math_functions.hpp"

using namespace nd::test;

namespace {

constexpr int samples = 2000;

template <class T, class... Scalars>
T one_lane(Batch<T> (*kernel)(Batch<Scalars>...), Scalars... operands) {
  return kernel(Batch<T>(operands)...).get(0);
}

}  // namespace

TEMPLATE_TEST_CASE("math kernels are within 4 ULP", "[math]", float, double) {
  if (std::numeric_limits<long double>::digits <= std::numeric_limits<TestType>::digits)
    SKIP("no wider reference type");
  for (const auto& function : functions<TestType>()) {
    const WorstError worst = worst_error(function, samples);
    INFO(function.name << std::hexfloat << '(' << worst.x << ", " << worst.y << ')');
    CHECK(worst.ulps <= 4);
  }
}

TEMPLATE_TEST_CASE("a lane's result does not depend on the other lanes", "[math]", float, double) {
  for (const auto& function : functions<TestType>()) {
    const auto operands = operands_for(function, samples);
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

// Reductions against NumPy: values and types, then axes, keywords, empty input and accuracy.
#include <catch2/catch_template_test_macros.hpp>

#include "support/answers.hpp"

#define CHECK_REDUCTION(name, ulps)                                           \
  check_answer(#name ":" + type + ":None", nd::array(nd::name(table)), ulps); \
  for (const int axis : {0, 2}) check_answer(#name ":" + type + ":" + std::to_string(axis), nd::name(table, axis), ulps)

TEMPLATE_TEST_CASE("each reduction", "", bool, std::int8_t, std::uint32_t, float, Complex128) {
  const std::string type = name_of<TestType>();
  const nd::NDArray table = numpy_values<TestType>("table:" + type).reshape({2, 3, 4});
  CHECK_REDUCTION(sum, 0);
  CHECK_REDUCTION(prod, 4);
  CHECK_REDUCTION(mean, 1);
  CHECK_REDUCTION(var, 4);
  CHECK_REDUCTION(std, 4);
  CHECK_REDUCTION(min, 0);
  CHECK_REDUCTION(max, 0);
  CHECK_REDUCTION(argmin, 0);
  CHECK_REDUCTION(argmax, 0);
  CHECK_REDUCTION(all, 0);
  CHECK_REDUCTION(any, 0);
  CHECK_REDUCTION(count_nonzero, 0);
}

TEST_CASE("each way to name axes and keywords") {
  const nd::NDArray<double> m{{1, 2, 3}, {4, 5, 9}};
  CHECK(is<double>(nd::sum(m, std::vector<std::size_t>{1, 0}), {}, {24}));
  CHECK(is<double>(nd::sum(m, std::vector<int>{}), {2, 3}, {1, 2, 3, 4, 5, 9}));
  CHECK(is<double>(m.sum(-1), {2}, {6, 18}));
  CHECK(is<double>(m.sum({.keepdims = true}), {1, 1}, {24}));
  CHECK(is<double>(m.var({.ddof = 1}), {}, {8}));
  CHECK(is<double>(m.var({.ddof = 1, .keepdims = true}), {1, 1}, {8}));
  CHECK(is<double>(nd::var(m, {0, 1}, {.ddof = 1, .keepdims = true}), {1, 1}, {8}));
  CHECK(is<double>((m * 2).std(0), {3}, {3, 3, 6}));
  CHECK(is<int64_t>(nd::argmax(m, {.keepdims = true}), {1, 1}, {5}));
  CHECK(is<int64_t>(nd::argmax(m.T()), {}, {5}));
  CHECK(is<int64_t>(nd::argmin(m(_, slice(_, _, -1))), {}, {2}));
  CHECK(is<std::int8_t>(nd::sum<std::int8_t>(m * 10), {}, {-16}));
  CHECK(is<float>(m.mean<float>(1), {2}, {2, 6}));
  CHECK(is<bool>(nd::sum<bool>(m > 3), {}, {true}));
  CHECK_THROWS_WITH(nd::sum(m, 2), "sum: axis 2 is out of bounds for an array with 2 axes");
  CHECK_THROWS_WITH(nd::max(m, {1, -1}), "max: axes (1, -1) repeat axis 1");
}

TEST_CASE("empty and 0-d input") {
  const auto none = nd::zeros({0, 2});
  CHECK(is<double>(nd::sum(none, 0), {2}, {0, 0}));
  CHECK(is<double>(nd::prod(none), {}, {1}));
  CHECK(is<double>(nd::mean(none, 0), {2}, {nd::nan, nd::nan}));
  CHECK(is<double>(nd::var(none), {}, {nd::nan}));
  CHECK(is<double>(nd::max(none, 1), {0}, {}));
  CHECK(nd::all(none));
  CHECK(!nd::any(none));
  CHECK_THROWS_AS(nd::argmax(none), nd::ValueError);
  CHECK_THROWS_AS(nd::min(nd::zeros({0, 0}), 0), nd::ValueError);
  CHECK(is<double>(nd::max(nd::array(2.5)), {}, {2.5}));
  CHECK(is<double>(nd::var(nd::NDArray<double>{1, 2}, {.ddof = 3}), {}, {nd::inf}));
}

// NumPy's own sums are not pairwise along an outer axis, so the expected values are its float64 ones.
TEST_CASE("float sums and variances stay accurate along every axis") {
  const auto tenths = nd::full<float>({300'000, 3}, 0.1F);
  CHECK(is<float>(nd::sum(tenths, 0), {3}, std::vector<float>(3, 30000.000447F), 4));
  CHECK(is<float>(nd::sum(tenths.reshape({3, -1}), 1), {3}, std::vector<float>(3, 30000.000447F), 4));
  CHECK(is<float>(nd::var(tenths, 0), {3}, {0, 0, 0}));
  const nd::NDArray<float> alternating = nd::broadcast_to((nd::arange(1000) % 2 + 8'000'000)(_, newaxis), {1000, 64});
  CHECK(is<float>(nd::var(alternating, 0), {64}, std::vector<float>(64, 0.25), 4));
  CHECK(is<float>(nd::var(alternating), {}, {0.25}, 4));
}

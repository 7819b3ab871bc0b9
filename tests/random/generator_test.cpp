// What only C++ can get wrong: overloads, result types, mixed signs, copies, and the state after an error.
#include <ndarray/random.hpp>

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/expect.hpp"

using nd::NDArray, nd::Shape;
using nd::random::Generator;

namespace {

template <class G>
concept TakesBracesForLoc = requires(G rng) { rng.normal({3}); };
template <class G>
concept TakesBracesForScale = requires(G rng) { rng.gamma(2, {3}); };
template <class G>
concept TakesEmptyBraces = requires(G rng) { rng.poisson({}); };

template <class G>
concept TakesFloatingSize = requires(G rng) { rng.choice(5, 2.5); };

static_assert(!TakesBracesForLoc<Generator> && !TakesBracesForScale<Generator> && !TakesEmptyBraces<Generator>);
static_assert(!TakesFloatingSize<Generator>);
static_assert(!std::is_copy_constructible_v<Generator> && !std::is_copy_assignable_v<Generator>);
static_assert(!std::is_convertible_v<int, Generator> && !std::is_constructible_v<Generator, double>);

}  // namespace

TEST_CASE("braces after the parameters are a size") {
  Generator rng(1);
  CHECK(is<double>(rng.normal(2, 0), {}, {2}));
  CHECK(is<double>(rng.normal(2, 0, {3}), {3}, {2, 2, 2}));
  CHECK(is<double>(rng.normal(2, 0, 2), {2}, {2, 2}));
  CHECK(rng.normal(0, 1, {}).shape() == Shape());
  CHECK(rng.normal(0, 1, {0}).shape() == Shape{0});
  CHECK(rng.random({0}).shape() == Shape{0});
  CHECK(is<int64_t>(rng.integers(4, 5, {1}), {1}, {4}));
  CHECK(is<int64_t>(rng.integers(0, 1, {0}), {0}, {}));
  CHECK(is<int64_t>(rng.choice(1, {2}), {2}, {0, 0}));
  CHECK(is<int64_t>(rng.choice({7}, {2}), {2}, {7, 7}));
  CHECK(is<double>(rng.choice({.5, 2.}, {.p = {0, 1}}), {}, {2}));
  CHECK(is<int64_t>(rng.choice(1, {0}), {0}, {}));
  CHECK(is<int64_t>(rng.choice(1, std::vector{1, 2}), {1, 2}, {0, 0}));
  static_assert(std::same_as<decltype(rng.standard_normal<float>()), float>);
  static_assert(std::same_as<decltype(rng.standard_gamma<float>(2)), float>);
  static_assert(std::same_as<decltype(rng.poisson()), int64_t>);
  static_assert(std::same_as<decltype(rng.choice(std::size_t{5})), int64_t>);
  static_assert(std::same_as<decltype(rng.integers<bool>(2)), bool>);
}

TEST_CASE("keywords are never a size") {
  Generator rng(1);
  const NDArray<int> column{{1}, {2}, {3}};
  CHECK(is<int64_t>(rng.integers(0, {.endpoint = true}), {}, {0}));
  CHECK(is<int64_t>(rng.integers(7, 7, {.endpoint = true}), {}, {7}));
  CHECK(is<int>(rng.choice(column, {.axis = 1}), {3}, {1, 2, 3}));
  CHECK(is<int>(rng.choice(column, {.p = {0, 0, 1}}), {1}, {3}));
  CHECK(is<int64_t>(rng.choice(3, {.p = std::vector<float>{0, 0.9999F, 0}}), {}, {1}));
}

TEST_CASE("parameters may be expressions of any real type") {
  Generator rng(1);
  const NDArray<int> a{1, 2};
  CHECK(is<double>(rng.normal(a * 2, 0), {2}, {2, 4}));
  CHECK(is<double>(rng.uniform(a, a, {2, 2}), {2, 2}, {1, 2, 1, 2}));
  CHECK(is<int64_t>(rng.binomial(a, 1), {2}, {1, 2}));
  CHECK(is<int64_t>(rng.multinomial(a, {0, 1}), {2, 2}, {0, 1, 0, 2}));
}

TEST_CASE("bounds are compared by value") {
  Generator rng(1);
  const auto mixed = rng.integers(-1, std::size_t{1}, {64});
  CHECK(std::set(mixed.begin(), mixed.end()) == std::set<int64_t>{-1, 0});
  CHECK(rng.integers<std::int16_t>(-1, 0U) == -1);
  CHECK(rng.integers(INT64_MAX, std::uint64_t{1} << 63U) == INT64_MAX);
  CHECK(rng.integers<std::uint64_t>(UINT64_MAX, UINT64_MAX, {.endpoint = true}) == UINT64_MAX);
  CHECK_THROWS_WITH(rng.integers(0U, -1), "integers: the range [0, -1) is empty");
  CHECK_THROWS_WITH(rng.integers<unsigned>(-1, 5U), "integers: the range [-1, 5) is out of bounds for uint32");
  CHECK_THROWS_AS(rng.integers(UINT64_MAX), nd::ValueError);
  CHECK_THROWS_AS(rng.binomial(UINT64_MAX, 0.5), nd::ValueError);
  CHECK_THROWS_AS(rng.choice(UINT64_MAX), nd::ValueError);
  CHECK_THROWS_AS(rng.choice(UINT64_MAX, {2}), nd::ValueError);
}

TEST_CASE("an error names its cause and takes no draw") {
  Generator rng(1);
  const auto before = rng.state();
  CHECK_THROWS_WITH(rng.normal(0, -1.5), "normal: scale is -1.5, and must not be negative");
  CHECK_THROWS_WITH(rng.normal(nd::zeros({2}), 1, {3}), "normal: shape (2,) does not broadcast to (3,)");
  CHECK_THROWS_WITH(rng.choice(2, {3}, {.p = {0.5, 0.25}}), "choice: p sums to 0.75, and not to 1");
  CHECK_THROWS_AS(rng.choice(2, {2}, {.replace = false, .p = {0, 1}}), nd::ValueError);
  CHECK_THROWS_AS(rng.integers(3, 3), nd::ValueError);
  CHECK_THROWS_AS(rng.random({-1}), nd::ShapeError);
  CHECK_THROWS_AS(rng.permutation(nd::zeros({2}), 1), nd::AxisError);
  CHECK_THROWS_AS(rng.spawn(-1), nd::ValueError);
  CHECK(rng.state() == before);
  CHECK_THROWS_AS(Generator(-1), nd::ValueError);
}

TEST_CASE("only a saved state repeats a stream") {
  Generator rng(1);
  std::set<double> seen{rng.random(), Generator().random(), Generator().random()};
  Generator twin(rng.state());
  for (int round = 0; round < 2; ++round) {
    for (Generator& child : rng.spawn(2)) seen.insert({child.random(), child.spawn(1)[0].random()});
  }
  Generator moved(std::move(rng));
  CHECK(moved.random() == twin.random());
  twin = Generator(moved.state());
  seen.insert({rng.random(), rng.random(), moved.random()});  // NOLINT(bugprone-use-after-move)
  CHECK(seen.size() == 14);
  CHECK(seen.contains(twin.random()));
}

TEST_CASE("a draw does not depend on the sizes of earlier ones") {
  Generator a(1), b(1);
  CHECK(a.random({1000})(0) == b.random());
  CHECK(a.integers(1 << 30) == b.integers(0, 1 << 30, {100})(0));
  CHECK(a.state() == b.state());
}

TEST_CASE("elements of any type can be shuffled") {
  NDArray<std::string> words{{"a", "b"}, {"c", "d"}, {"e", "f"}, {"g", "h"}};
  const NDArray<std::string> expected = Generator(2).permutation(words);
  CHECK(!std::ranges::equal(words, expected));
  Generator(2).shuffle(words);
  CHECK(std::ranges::equal(words, expected));
}

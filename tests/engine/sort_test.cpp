// Sorts of every kind of element, length and pattern, against std::stable_sort.
#include <ndarray/ops/lexsort.hpp>
#include <ndarray/ops/quantile.hpp>
#include <ndarray/ops/search.hpp>
#include <ndarray/ops/sets.hpp>
#include <ndarray/ops/sort.hpp>

#include <catch2/catch_template_test_macros.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "support/expect.hpp"

namespace {

enum class Pattern { any_bits, rising, falling, constant, few, close, organ_pipe, nearly_sorted };

template <class T>
bool before(T a, T b, bool descending) {
  return a == a && (b != b || (descending ? b < a : a < b));
}

template <class T>
nd::NDArray<T> patterned(Pattern pattern, int64_t length) {
  std::mt19937_64 random(static_cast<std::uint64_t>(length));
  const auto from_bits = [](std::uint64_t bits) {
    return std::same_as<T, bool> ? T(bits % 2 == 1) : std::bit_cast<T>(nd::detail::Unsigned<sizeof(T)>(bits));
  };
  using Limits = std::numeric_limits<T>;
  const T few[]{T(0), T(-0.0), T(1), Limits::max(), Limits::lowest(), Limits::quiet_NaN(), from_bits(~0ULL)};
  auto result = nd::empty<T>({length});
  T* data = result.data();
  for (int64_t i = 0; i < length; ++i) {
    data[i] = pattern == Pattern::constant     ? few[3]
              : pattern == Pattern::few        ? few[random() % std::size(few)]
              : pattern == Pattern::close      ? from_bits(random() % 3 << 61U | random() % 300)
              : pattern == Pattern::organ_pipe ? from_bits(static_cast<std::uint64_t>(std::min(i, length - i)))
                                               : from_bits(random());
    if (i > 0 && random() % 16 == 0) data[i] = data[i - 1];
  }
  if (pattern == Pattern::rising || pattern == Pattern::falling || pattern == Pattern::nearly_sorted) {
    std::stable_sort(data, data + length, [&](T a, T b) { return before(a, b, pattern == Pattern::falling); });
  }
  if (pattern == Pattern::nearly_sorted) std::swap(data[length - 1], data[length / 2]);
  return result;
}

template <class T>
bool same_bits(const nd::NDArray<T>& a, const nd::NDArray<T>& b) {
  return std::memcmp(a.data(), b.data(), static_cast<std::size_t>(a.nbytes())) == 0;
}

template <class T>
nd::NDArray<T> picked(const nd::NDArray<T>& x, const nd::NDArray<int64_t>& positions) {
  nd::NDArray<T> result = x;
  for (int64_t i = 0; i < x.size(); ++i) result.data()[i] = x.data()[positions.data()[i]];
  return result;
}

/// The same for every order of the elements.
template <class T>
std::vector<std::uint64_t> bit_patterns(const nd::NDArray<T>& x) {
  std::vector<std::uint64_t> bits(static_cast<std::size_t>(x.size()));
  for (std::size_t i = 0; i < bits.size(); ++i) std::memcpy(&bits[i], x.data() + i, sizeof(T));
  std::sort(bits.begin(), bits.end());
  return bits;
}

template <class T>
bool is_partitioned(const nd::NDArray<T>& x, const nd::NDArray<T>& sorted, const std::vector<int64_t>& ranks) {
  return bit_patterns(x) == bit_patterns(sorted) && std::ranges::all_of(ranks, [&](int64_t rank) {
           const T pivot = sorted(rank);
           return std::none_of(x.data(), x.data() + rank + 1, [&](T a) { return before(pivot, a, false); }) &&
                  std::none_of(x.data() + rank, x.data() + x.size(), [&](T a) { return before(a, pivot, false); });
         });
}

template <class T>
void check_sorts(const nd::NDArray<T>& x, bool descending) {
  const int64_t length = x.size();
  auto order = nd::empty<int64_t>({length});
  std::iota(order.data(), order.data() + length, 0);
  std::stable_sort(order.data(), order.data() + length,
                   [&, data = x.data()](int64_t a, int64_t b) { return before(data[a], data[b], descending); });
  const nd::NDArray<T> sorted = picked(x, order);
  REQUIRE(same_bits(nd::argsort(x, {.descending = descending}), order));
  REQUIRE(same_bits(nd::sort(x, {.stable = true, .descending = descending}), sorted));
  const nd::NDArray<T> unstable = nd::sort(x, {.descending = descending});
  REQUIRE(std::equal(sorted.data(), sorted.data() + length, unstable.data(), [](T a, T b) { return agrees(a, b); }));
  if (descending) return;
  const std::vector<int64_t> ranks{length / 2, length / 7, length - 1};
  REQUIRE(is_partitioned(nd::partition(x, ranks), sorted, ranks));
  REQUIRE(is_partitioned(picked(x, nd::argpartition(x, ranks)), sorted, ranks));
}

}  // namespace

TEMPLATE_TEST_CASE("sorts agree with std::stable_sort", "", bool, std::int8_t, std::uint16_t, std::uint32_t, int64_t,
                   float, double) {
  for (int64_t length = 1; length < 5000; length += length < 140 ? 1 : length / 7) {
    for (int pattern = 0; pattern <= static_cast<int>(Pattern::nearly_sorted); ++pattern) {
      CAPTURE(length, pattern);
      check_sorts(patterned<TestType>(Pattern{pattern}, length), (length + pattern) % 3 == 0);
    }
  }
}

TEMPLATE_TEST_CASE("the thread count changes no sort or partition", "", std::uint16_t, double) {
  for (const Pattern pattern : {Pattern::any_bits, Pattern::few, Pattern::close}) {
    const auto x = patterned<TestType>(pattern, 270'003);
    const auto rows = x.reshape({3, -1});
    const Threads one(1);
    const auto partitioned = nd::partition(x, {5, 100'000});
    const auto positions = nd::argpartition(x, {5, 100'000});
    const auto sorted_rows = nd::sort(rows);
    const Threads several(pattern == Pattern::few ? 2 : 5);
    check_sorts(x, false);
    CHECK(same_bits(nd::partition(x, {5, 100'000}), partitioned));
    CHECK(same_bits(nd::argpartition(x, {5, 100'000}), positions));
    CHECK(same_bits(nd::sort(rows), sorted_rows));
  }
}

TEST_CASE("a quicksort whose samples have run out still sorts") {
  using namespace nd::detail::cpu;
  for (const Pattern pattern : {Pattern::any_bits, Pattern::few, Pattern::close, Pattern::constant}) {
    auto keys = patterned<int64_t>(pattern, 3000);
    const auto expected = nd::sort(keys);
    Quicksort<int64_t>{keys.data(), 0}.run({.end = keys.size(), .ranks = {}, .samples_left = 0});
    CHECK(same_bits(keys, expected));
  }
}

TEST_CASE("sorting gives NumPy's answers") {
  nd::NDArray<double> q{2, nd::nan, -1, 0};
  CHECK(is<double>(nd::sort(q), {4}, {-1, 0, 2, nd::nan}));
  q.sort();
  CHECK(is<double>(q, {4}, {-1, 0, 2, nd::nan}));
  nd::NDArray<double> column{{3, 9}, {1, 8}, {2, 7}};
  column(_, 0).partition(1);
  CHECK(is<double>(column, {3, 2}, {1, 9, 2, 8, 3, 7}));
  const nd::NDArray<double> m = nd::arange<double>(12).reshape({3, 4});
  CHECK(is<double>(nd::percentile(m, 25, 1, {.method = nd::Quantile::weibull}), {3}, {0.25, 4.25, 8.25}));
  CHECK(is<double>(nd::quantile(m, 0.5), {}, {5.5}));
  CHECK(is<double>(nd::quantile(m, {0, 0.5}, {.keepdims = true}), {2, 1, 1}, {0, 5.5}));
  const nd::NDArray<int64_t> i{2, 0, 2};
  CHECK(is<int64_t>(nd::unique_counts(i * i).counts, {2}, {1, 2}));
  CHECK(is<bool>(nd::isin(i, {2.0, 0.5}), {3}, {true, false, true}));
}

TEST_CASE("strings sort by their operator<") {
  const nd::NDArray<std::string> words{"pear", "fig", "pear", "apple"};
  CHECK(is<std::string>(nd::unique(words), {3}, {"apple", "fig", "pear"}));
  CHECK(is<int64_t>(nd::lexsort({nd::NDArray<int64_t>{2, 0, 1, 0}, words}), {4}, {3, 1, 2, 0}));
  CHECK(nd::searchsorted(nd::sort(words), "grape") == 2);
  CHECK(is<bool>(nd::isin(words, words(slice(1, 3))), {4}, {true, true, true, false}));
}

TEST_CASE("sorting errors give the function, the values and the rule") {
  const nd::NDArray<double> x{3, 1, 2};
  CHECK_THROWS_WITH(nd::sort(x, 1), "sort: axis 1 is out of bounds for an array with 1 axes");
  CHECK_THROWS_WITH(nd::partition(x, {0, -4}), "partition: kth -4 is out of bounds for an axis of length 3");
  CHECK_THROWS_WITH(nd::percentile(x, {5, 101}), "percentile: element 1 of q is not from 0 to 100");
  CHECK_THROWS_WITH(nd::quantile(x, 0.5, {.weights = x}), "quantile: only the method inverted_cdf takes weights");
  CHECK_THROWS_AS(nd::searchsorted(x, 1, {.sorter = {0, 1, 3}}), nd::ValueError);
}

#include <algorithm>
#include <iterator>
#include <numeric>
#include <ranges>

#include "support/expect.hpp"

using Rows = nd::Subarrays<double>;
static_assert(std::ranges::random_access_range<Rows> && std::ranges::sized_range<Rows>);
static_assert(!std::permutable<Rows::iterator> && !std::indirectly_swappable<Rows::iterator>);
static_assert(!std::permutable<nd::Subarrays<const double>::iterator>);

TEST_CASE("vectors and tensors run through the other axes in C order") {
  const nd::NDArray a = nd::arange(24).reshape({2, 3, 4});
  const auto vectors = nd::vectors_along(a, 1);
  CHECK(vectors.size() == 8);
  CHECK(is<int64_t>(vectors[5], {3}, {13, 17, 21}));
  CHECK(is<int64_t>(vectors[-1], {3}, {15, 19, 23}));
  CHECK(is<int64_t>(nd::tensors_along(a, {-1, 0})[1], {2, 4}, {4, 5, 6, 7, 16, 17, 18, 19}));
  CHECK(is<int64_t>(nd::vectors_along(nd::flip(a), 0)[1], {2}, {22, 10}));
  CHECK(is<int64_t>(nd::tensors_along(a, {})[7], {}, {7}));
  CHECK(nd::tensors_along(a, {0, 1, 2}).size() == 1);
  CHECK(nd::vectors_along(nd::zeros({0, 3}), 1).empty());
  CHECK(nd::vectors_along(nd::zeros({0, 3}), 0)[2].shape() == nd::Shape{0});
  CHECK_THROWS_WITH(vectors[8], "index: 8 is out of bounds for 8 sub-arrays");
  CHECK_THROWS_AS(nd::vectors_along(a, 3), nd::AxisError);
  CHECK_THROWS_AS(nd::tensors_along(a, {1, -2}), nd::AxisError);
}

TEST_CASE("sub-arrays write through, and keep a temporary alive") {
  nd::NDArray<double> m{{1, 3}, {2, 6}};
  for (auto row : nd::vectors_along(m, 1)) row /= nd::sum(row);
  nd::vectors_along(m, 0)[1] += 1;
  CHECK(is<double>(m, {2, 2}, {0.25, 1.75, 0.25, 1.75}));
  double total = 0;
  for (const auto& column : nd::vectors_along(m * 4, 0)) total = total * 10 + column(0);
  CHECK(total == 17);
}

TEST_CASE("the standard algorithms read sub-arrays") {
  nd::NDArray<double> m{{1, 9}, {2, 3}, {4, 5}};
  const auto rows = nd::vectors_along(m, 1);
  const auto sum = [](const nd::View<double>& row) { return nd::sum(row); };
  CHECK(std::ranges::min_element(rows, {}, sum) - rows.begin() == 1);
  CHECK(std::ranges::lower_bound(rows, 3., {}, [](const auto& row) { return row(0); }) == rows.begin() + 2);
  CHECK(std::transform_reduce(rows.begin(), rows.end(), 0., std::plus(), sum) == 24);
  CHECK(is<double>(*std::make_reverse_iterator(rows.end()), {2}, {4, 5}));
  CHECK(is<double>(nd::stack(rows, 1), {2, 3}, {1, 2, 4, 9, 3, 5}));
  std::vector<nd::NDArray<double>> copies(rows.begin(), rows.end());
  std::ranges::sort(copies, {}, [](const auto& row) { return row(1); });
  CHECK(is<double>(nd::stack(copies), {3, 2}, {2, 3, 4, 5, 1, 9}));
}

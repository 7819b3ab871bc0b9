#include <algorithm>
#include <numeric>
#include <ranges>

#include "support/expect.hpp"
#include "support/layouts.hpp"

TEST_CASE("slices clamp as Python's do") {
  const auto v = nd::arange(5);
  constexpr auto limits = nd::iinfo<int64_t>();
  CHECK(is<int64_t>(v(slice(2)), {2}, {0, 1}));
  CHECK(is<int64_t>(v(slice(-99, 99, 3)), {2}, {0, 3}));
  CHECK(is<int64_t>(v(slice(99, -99, -2)), {3}, {4, 2, 0}));
  CHECK(is<int64_t>(v(slice(-2, 0, -1)), {3}, {3, 2, 1}));
  CHECK(is<int64_t>(v(slice(1, 3, -1)), {0}, {}));
  CHECK_THROWS_AS(slice(_, std::size_t{0} - 2), nd::IndexError);
  CHECK(is<int64_t>(v(slice(limits.min, limits.max, limits.max)), {1}, {0}));
  CHECK(is<int64_t>(v(slice(_, _, limits.min)), {1}, {4}));
  CHECK(is<int64_t>(nd::arange(0)(slice(_, _, -1)), {0}, {}));
}

TEST_CASE("integers give an element, and anything else a view") {
  nd::NDArray<int> m{{1, 2, 3}, {4, 5, 6}};
  m(std::size_t{1}, static_cast<short>(-1)) = 9;
  m(1, _)[0] = 8;
  CHECK(is<int>(m[slice(1, _)], {1, 3}, {8, 5, 9}));
  CHECK(is<int>(m(0, 1, ellipsis), {}, {2}));
  CHECK(m(newaxis, ellipsis, newaxis, 0).shape() == nd::Shape{1, 2, 1});
  CHECK((m * 2)(1, 1) == 10);
  CHECK(nd::array(3)() == 3);
  CHECK(m(slice(1), slice(1)).item() == 1);
  CHECK(m.T().flat()[-2] == 3);
}

TEST_CASE("bad indices throw") {
  const auto m = nd::zeros({2, 3});
  CHECK_THROWS_WITH(m(0, -4), "index: -4 is out of bounds for axis 1 with size 3");
  CHECK_THROWS_WITH(m(1), Catch::Matchers::ContainsSubstring("m(1, _)"));
  CHECK_THROWS_AS(m(std::size_t{0} - 1, 0), nd::IndexError);
  CHECK_THROWS_AS(m(0, 0, 0), nd::IndexError);
  CHECK_THROWS_AS(m(_, _, _), nd::IndexError);
  CHECK_THROWS_AS(m(2, _), nd::IndexError);
  CHECK_THROWS_AS(m(ellipsis, ellipsis), nd::IndexError);
  CHECK_THROWS_AS(m.item(), nd::ShapeError);
  CHECK_THROWS_AS(m.flat()[6], nd::IndexError);
  CHECK_THROWS_AS(m.shape()[2], nd::AxisError);
  CHECK_THROWS_AS(m.span<1>(), nd::ShapeError);
}

TEST_CASE("a span has a static rank") {
  nd::NDArray<int> m{{1, 2, 3}, {4, 5, 6}};
  const auto turned = m.T();
  const auto fast = turned.span<2>();
  fast(2, std::size_t{0}) = 7;
  CHECK((m(0, 2) == 7 && fast.extent(0) == 3));
  STATIC_CHECK(std::same_as<decltype(std::as_const(m).span<2>()(0, 0)), const int&>);
}

TEST_CASE("iterators work with the standard algorithms") {
  STATIC_CHECK(std::ranges::random_access_range<nd::View<int>> && std::ranges::sized_range<const nd::NDArray<int>>);
  STATIC_CHECK(std::sortable<nd::Iterator<int>>);
  auto m = nd::empty<int>({2, 3}, {.order = nd::Order::F});
  std::iota(m.begin(), m.end(), 0);
  CHECK(m(1, 0) == 3);
  std::ranges::sort(m(_, slice(1, _)), std::greater());
  CHECK(is<int>(m, {2, 3}, {0, 5, 4, 3, 2, 1}));
  CHECK(is<int>(nd::array(m | std::views::reverse | std::views::take(2)), {2}, {1, 2}));
  const nd::NDArray<int>::const_iterator first = m.begin();
  CHECK(first[4] == 2);
}

TEST_CASE("iteration is in C order, in any layout and either direction") {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const auto x = draw_view<int>(random, draw_shape(random, 200));
    const nd::NDArray copy = x;
    INFO(describe(x));
    REQUIRE(std::equal(x.begin(), x.end(), copy.data(), copy.data() + copy.size()));
    REQUIRE(std::ranges::equal(x | std::views::reverse, copy | std::views::reverse));
  }
}

// Advanced indexing, and the primitives under it against the reference engine. The oracle has the rules in full.
#include <catch2/catch_template_test_macros.hpp>

#include <random>
#include <string>

#include "support/expect.hpp"

using Catch::Matchers::ContainsSubstring;

TEST_CASE("nothing is written unless every index and shape is right") {
  nd::NDArray<int> v{1, 2, 3};
  CHECK_THROWS_WITH(v(nd::array({0, 3})) = 9, "index: 3 is out of bounds for axis 0 with size 3");
  CHECK_THROWS_WITH(v(nd::array({true, false})) = 9, ContainsSubstring("mask of shape (2,)"));
  CHECK_THROWS_AS(v(nd::array({0, 1})) += nd::array({1, 2, 3}), nd::ShapeError);
  CHECK_THROWS_AS(nd::put(v, {0, -4}, 9), nd::IndexError);
  CHECK_THROWS_AS(nd::add.at(v, {0, 7}, 1), nd::IndexError);
  CHECK_THROWS_AS(v(nd::array({std::numeric_limits<int64_t>::min()})), nd::IndexError);
  CHECK(is<int>(v, {3}, {1, 2, 3}));
}

TEST_CASE("a selection keeps its array alive, and its indices as they were") {
  const auto from_locals = [] {
    const nd::NDArray<int> v{4, 5, 6};
    return v(v > 4);
  };
  CHECK(is<int>(from_locals(), {2}, {5, 6}));

  nd::NDArray<bool> mask{true, false, true};
  auto chosen = nd::arange(3)(mask);
  mask.fill(true);
  CHECK(is<int64_t>(nd::lazy(chosen), {2}, {0, 2}));
  mask(mask) = false;
  CHECK(!nd::any(mask));
}

TEST_CASE("elements that are no numbers") {
  nd::NDArray<std::string> words{"a", "b", "c"};
  CHECK(is<std::string>(words(words != "b"), {2}, {"a", "c"}));
  words(std::vector{2, 0}) = words(slice(2));
  CHECK(is<std::string>(nd::concatenate({words, nd::roll(words, 1)}), {6}, {"b", "b", "a", "a", "b", "b"}));
}

TEMPLATE_TEST_CASE("masks of every length and density", "", std::uint8_t, float, double) {
  std::mt19937 random(1);
  for (int size = 0; size < 300; size += 1 + size / 20) {
    for (const unsigned percent : {0U, 5U, 50U, 100U}) {
      const auto values = nd::eval(nd::arange(size).astype<TestType>());
      auto mask = nd::zeros<bool>(size);
      std::vector<TestType> kept;
      std::vector<int64_t> positions;
      for (int i = 0; i < size; ++i) {
        mask(i) = random() % 100 < percent;
        if (!mask(i)) continue;
        kept.push_back(values(i));
        positions.push_back(i);
      }
      REQUIRE(is<TestType>(values(mask), kept.size(), kept));
      REQUIRE(is<int64_t>(nd::flatnonzero(mask), positions.size(), positions));
    }
  }
}

TEST_CASE("gathers, scans and filters across threads, against the reference engine") {
  using namespace nd::detail;
  const Threads threads(3);
  for (const int64_t columns : {1, 3, 37, 1500}) {
    const int64_t rows = 150'001 / columns;
    const nd::NDArray m = nd::arange(rows * columns).reshape({rows, columns}) % 7;
    CHECK(nd::array_equal(nd::take(m, nd::arange(rows - 1, -1, -1), 0), nd::flipud(m)));
    CHECK(nd::array_equal(nd::take(m.T(), nd::arange(columns - 1, -1, -1), 0), nd::fliplr(m).T()));
    auto expected = nd::empty_like(m);
    for (const int axis : {0, 1}) {
      ArrayEx::scan<ReferenceEngine>(Add(), m.data(), expected.data(), scan_shape(m.shape(), axis, false));
      CHECK(nd::array_equal(nd::cumsum(m, axis), expected));
    }
  }
  const nd::NDArray signal = nd::arange(5001.) % 7;
  for (const int64_t width : {1, 5, 130}) {
    auto expected = nd::empty(5002 - width);
    ArrayEx::filter<ReferenceEngine, double>({signal.data(), signal.data(), width, 1}, expected.data(), 5002 - width);
    CHECK(nd::array_equal(nd::correlate(signal, signal(slice(width))), expected));
  }
}

TEST_CASE("sizes past the limits are refused at once") {
  constexpr int64_t huge = std::numeric_limits<int64_t>::max();
  const nd::NDArray<int> v{1, 2, 3};
  CHECK_THROWS_AS(nd::repeat(v, {huge, huge, 2}), nd::ShapeError);
  CHECK_THROWS_AS(nd::tile(v, {huge, huge}), nd::ShapeError);
  CHECK_THROWS_AS(nd::pad(v, huge), nd::ShapeError);
  CHECK_THROWS_AS(nd::diag(v, -huge - 1), nd::ShapeError);
  CHECK_THROWS_AS(nd::array_split(v, huge), nd::ShapeError);
  CHECK_THROWS_AS(nd::bincount(nd::array({huge})), nd::ShapeError);
  CHECK_THROWS_AS(nd::as_strided(v, {2, 2}, {huge, -huge}), nd::IndexError);
  CHECK_THROWS_AS(nd::as_strided(v, 2, 3), nd::IndexError);
  CHECK(is<int>(nd::roll(v, -huge - 1), {3}, {3, 1, 2}));
}

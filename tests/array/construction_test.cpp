#include <array>
#include <list>
#include <ranges>
#include <string>

#include "support/expect.hpp"

TEST_CASE("braces are values") {
  CHECK(is<int>(nd::NDArray<int>{5}, {1}, {5}));
  CHECK(is<int>(nd::NDArray<int>{{1, 2}}, {1, 2}, {1, 2}));
  CHECK(is<int>(nd::NDArray<int>{{{{{1}}}}, {{{{2}}}}}, {2, 1, 1, 1, 1}, {1, 2}));
  CHECK(is<int>(nd::NDArray<int>{{}, {}}, {2, 0}, {}));
  CHECK(is<int>(nd::NDArray<int>{}, {0}, {}));
  CHECK(is<bool>(nd::NDArray<bool>{1, 0, true}, {3}, {true, false, true}));
  CHECK(is<std::complex<float>>(nd::NDArray<std::complex<float>>{{1, 2}}, {1, 2}, {1, 2}));
  CHECK(is<int>(nd::array({{1}, {2}}), {2, 1}, {1, 2}));
  CHECK(is<float>(nd::array<float>({{1}, {2.5}}), {2, 1}, {1, 2.5}));
  CHECK(is<double>(nd::array({{{1., 2.}}}), {1, 1, 2}, {1, 2}));
  CHECK_THROWS_WITH(nd::NDArray<std::uint8_t>{256}, "array: the integer 256 is out of bounds for uint8");
}

TEST_CASE("any nested range") {
  const int grid[2][2] = {{1, 2}, {3, 4}};
  CHECK(is<int>(nd::array(grid), {2, 2}, {1, 2, 3, 4}));
  CHECK(is<float>(nd::array<float>(std::list<std::array<int, 2>>{{1, 2}}), {1, 2}, {1, 2}));
  CHECK(is<bool>(nd::array(std::vector<bool>{true, false}), {2}, {true, false}));
  CHECK(is<int>(nd::array(std::views::iota(0, 3)), {3}, {0, 1, 2}));
  CHECK(is<int>(nd::array(std::vector<std::vector<int>>(2)), {2, 0}, {}));
  CHECK(is<short>(nd::array(short{3}), {}, {3}));
  CHECK(is<std::string>(nd::array(std::vector<std::string>{"ab", "c"}), {2}, {"ab", "c"}));
  CHECK(is<std::string>(nd::array({"ab", "c"}), {2}, {"ab", "c"}));
  CHECK(is<int>(nd::array(std::vector(2, nd::array(grid))), {2, 2, 2}, {1, 2, 3, 4, 1, 2, 3, 4}));
}

TEST_CASE("ragged input is refused with the depth and both lengths") {
  using Lists = std::vector<std::vector<std::vector<int>>>;
  CHECK_THROWS_WITH(nd::array(Lists{{{1, 2}}, {{1, 2, 3}}}),
                    "array: ragged input: at depth 2 one list has length 2 and another has length 3");
  CHECK_THROWS_AS(nd::array(Lists{{}, {{1}}}), nd::ShapeError);
  CHECK_THROWS_WITH((nd::NDArray<int>{1, {2, 3}}),
                    "array: ragged input: at depth 1 there is both a value and a list of length 2");
  CHECK_THROWS_AS((nd::NDArray<int>{{2, 3}, 1}), nd::ShapeError);
  CHECK_THROWS_AS((nd::NDArray<int>{{}, 1}), nd::ShapeError);
  CHECK_THROWS_AS(nd::array(std::vector{nd::zeros({2, 3}), nd::zeros({3, 2})}), nd::ShapeError);
  CHECK_THROWS_AS(nd::array(std::vector{nd::zeros({0}), nd::zeros({0, 2})}), nd::ShapeError);
}

TEST_CASE("any regular type can be stored, sliced and compared") {
  const std::string tall(100, 'x');
  nd::NDArray<std::string> words{{"a", "b"}, {tall, "d"}};
  const nd::NDArray copy = words;
  words(_, slice(_, _, -1)) = words;
  words(0, _) = "z";
  CHECK(is<std::string>(words, {2, 2}, {"z", "z", "d", tall}));
  CHECK(is<bool>(copy == "b", {2, 2}, {false, true, false, false}));
  CHECK(is<bool>(copy < words, {2, 2}, {true, true, false, true}));
  CHECK(is<std::string>(nd::where(copy != tall, copy, "-").T().ravel(), {4}, {"a", "-", "b", "d"}));
  CHECK(is<std::string>(nd::zeros<std::string>({1}), {1}, {""}));

  struct Point {
    int x = 0;
    int y = 0;
    bool operator==(const Point&) const = default;
  };
  const nd::NDArray<Point> points{Point{1, 2}, Point{3, 4}};
  CHECK(is<bool>(points(slice(_, _, -1)) == Point{1, 2}, {2}, {false, true}));
  CHECK(nd::array_equal(points, points));
}

#include "support/expect.hpp"
#include "support/layouts.hpp"

TEST_CASE("reshape is a view where strides allow") {
  nd::NDArray a = nd::arange(24).reshape({2, 3, 4});
  const auto stepped = a(ellipsis, slice(_, _, 2));
  CHECK(stepped.reshape({-1}, {.copy = false}).strides() == nd::Shape{2});
  CHECK(a.transpose({2, 0, 1}).reshape({2, 2, 6}, {.copy = false}).strides() == nd::Shape{2, 1, 4});
  CHECK(a.T().reshape({4, 6}, {.order = nd::Order::F, .copy = false}).data() == a.data());
  CHECK(a.reshape({-1}, {.copy = true}).data() != a.data());
  CHECK_THROWS_AS(a.T().reshape({-1}, {.copy = false}), nd::ValueError);
  CHECK(
      is<int64_t>(nd::arange(6).reshape({2, 3}).reshape({3, 2}, {.order = nd::Order::F}), {3, 2}, {0, 4, 3, 2, 1, 5}));
  CHECK(a.ravel().data() == a.data());
  CHECK(stepped.ravel().strides() == nd::Shape{1});
  CHECK(a.flatten().data() != a.data());
  CHECK(is<int64_t>((a(0, slice(2), slice(2)) + 1).flatten({.order = nd::Order::F}), {4}, {1, 5, 2, 6}));
  CHECK(nd::zeros({0, 3}).reshape({3, 0, 7}).shape() == nd::Shape{3, 0, 7});
  CHECK(nd::ones({1}).reshape({}).ndim() == 0);
}

TEST_CASE("reshape keeps the order of the elements, in any layout") {
  Random random(5);
  for (int round = 0; round < 500; ++round) {
    const auto x = draw_view<int>(random, draw_shape(random, 300));
    nd::Shape shape;
    for (int64_t left = x.size(), tries = 0; tries < 5; ++tries) {
      const int64_t factor = draw(random, 1, 4);
      if (left % factor != 0) continue;
      shape.push_back(factor);
      left /= factor;
    }
    shape.push_back(-1);
    INFO(describe(x) << shape);
    REQUIRE(std::ranges::equal(x.reshape(shape), x));
    REQUIRE(std::ranges::equal(x.reshape(shape, {.order = nd::Order::F}).T(), x.T()));
  }
}

TEST_CASE("a shape that does not fit is refused") {
  const auto m = nd::zeros({3, 4});
  CHECK_THROWS_WITH(m.reshape({5, -1}), "reshape: the 12 elements of shape (3, 4) do not fill shape (5, -1)");
  CHECK_THROWS_AS(m.reshape({-1, -1}), nd::ShapeError);
  CHECK_THROWS_AS(m.reshape({-2, 6}), nd::ShapeError);
  CHECK_THROWS_AS(nd::zeros({0}).reshape({0, -1}), nd::ShapeError);
}

TEST_CASE("views that change the axes") {
  const nd::NDArray a = nd::arange(24).reshape({2, 3, 4});
  CHECK(nd::transpose(a, {-1, 0, 1}).strides() == nd::Shape{1, 12, 4});
  CHECK(a.swapaxes(0, -1).shape() == nd::Shape{4, 3, 2});
  CHECK(a.swapaxes(1, -2).shape() == nd::Shape{2, 3, 4});
  CHECK(nd::moveaxis(a, {0, 1}, {-1, 0}).strides() == nd::Shape{4, 1, 12});
  CHECK(nd::expand_dims(a, {0, -1}).shape() == nd::Shape{1, 2, 3, 4, 1});
  CHECK(nd::zeros({1, 2, 1}).squeeze().shape() == nd::Shape{2});
  CHECK(nd::zeros({1, 2, 1}).squeeze(-1).shape() == nd::Shape{1, 2});
  CHECK_THROWS_AS(a.transpose({0, 1}), nd::AxisError);
  CHECK_THROWS_AS(a.transpose({0, 1, 1}), nd::AxisError);
  CHECK_THROWS_AS(a.squeeze(0), nd::ShapeError);
  CHECK_THROWS_AS(nd::expand_dims(a, 4), nd::AxisError);
}

TEST_CASE("broadcasting") {
  const nd::NDArray<int> column{{1}, {2}};
  CHECK(is<int>(nd::broadcast_to(column, {1, 2, 2}), {1, 2, 2}, {1, 1, 2, 2}));
  CHECK(nd::broadcast_shapes({{2, 1}, {0}, {}}) == nd::Shape{2, 0});
  CHECK(is<int>(column + nd::zeros<int>({0}), {2, 0}, {}));
  CHECK_THROWS_AS(nd::broadcast_to(column, {2}), nd::ShapeError);
  CHECK_THROWS_AS(nd::broadcast_shapes({{2}, {3}}), nd::ShapeError);
  CHECK_THROWS_WITH(nd::zeros({3, 1}) * nd::zeros({4}) + nd::zeros({5}),
                    "add: shapes (3, 4) and (5,) do not broadcast");
  const auto huge = nd::broadcast_to(column(0, _), {1LL << 40});
  CHECK_THROWS_AS(huge + huge(_, newaxis), nd::ShapeError);
}

#include "support/expect.hpp"
#include "support/layouts.hpp"

TEST_CASE("assignment broadcasts its source") {
  auto m = nd::zeros<float>({2, 2});
  m.assign(nd::NDArray<double>{{{1, 2}}});
  CHECK(is<float>(m, {2, 2}, {1, 2, 1, 2}));
  m(_, 0) = {5, 6};
  m(0, _) /= 2;
  CHECK(is<float>(m, {2, 2}, {2.5, 1, 6, 2}));
  m.fill(3);
  m *= nd::arange(2);
  CHECK(is<float>(m, {2, 2}, {0, 3, 0, 3}));
  m(slice(0), _) = nd::ones({2});
  m(0, _) = m(1, _) = 4;
  CHECK(is<float>(m, {2, 2}, {4, 4, 4, 4}));
}

TEST_CASE("a refused assignment writes nothing") {
  nd::NDArray<std::uint8_t> u{1, 2};
  CHECK_THROWS_WITH(u.assign(nd::zeros<std::uint8_t>({3})), "assign: shape (3,) does not broadcast to (2,)");
  CHECK_THROWS_WITH((u += nd::zeros<std::uint8_t>({1, 2})), "add: shape (1, 2) does not broadcast to (2,)");
  CHECK_THROWS_AS(u(_) = 256, nd::ValueError);
  CHECK_THROWS_AS(u -= -1, nd::ValueError);
  CHECK(is<std::uint8_t>(u, {2}, {1, 2}));
}

TEST_CASE("aliasing never changes a result") {
  Random random(9);
  for (int round = 0; round < 600; ++round) {
    const nd::Shape shape = draw_shape(random, 3000);
    const Placement to = draw_placement(random, shape, false);
    const Placement from = draw_placement(random, shape, true);
    auto actual = draw_values<int>(random, std::max(to.buffer_size, from.buffer_size));
    auto expected = actual;
    auto untouched = actual;
    place(actual, to) -= place(actual, from);
    place(expected, to) = place(untouched, to) - place(untouched, from);
    INFO(describe(place(actual, to)) << describe(place(actual, from)));
    REQUIRE(nd::array_equal(actual, expected));
  }
}

TEST_CASE("aliasing is seen through borrowed memory and across element types") {
  int memory[] = {1, 2, 3, 4};
  nd::borrow(memory + 1, {3}) = nd::borrow(memory, {3}) * 10;
  CHECK(is<int>(nd::borrow(memory, {4}), {4}, {1, 10, 20, 30}));
  nd::NDArray<std::complex<double>> z = nd::arange(100);
  z.assign(z(slice(_, _, -1)).real());
  CHECK(nd::array_equal(z, 99 - nd::arange(100)));
}

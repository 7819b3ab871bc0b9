#include "support/expect.hpp"

TEST_CASE("arrays of one value") {
  CHECK(is<double>(nd::zeros({2, 1}), {2, 1}, {0, 0}));
  CHECK(is<double>(nd::zeros({}), {}, {0}));
  CHECK(is<bool>(nd::ones<bool>(std::size_t{2}), {2}, {true, true}));
  CHECK(is<int64_t>(nd::full({2}, 7), {2}, {7, 7}));
  CHECK(is<float>(nd::full({2, 2}, nd::NDArray<float>{1, 2}), {2, 2}, {1, 2, 1, 2}));
  CHECK(is<std::string>(nd::full({1}, "a"), {1}, {"a"}));
  CHECK(nd::empty<int>(std::vector{2, 3}, {.order = nd::Order::F}).strides() == nd::Shape{1, 2});
  const nd::NDArray<int> m{{1, 2}};
  CHECK(is<int>(nd::zeros_like(m + m), {1, 2}, {0, 0}));
  CHECK(is<float>(nd::ones_like<float>(m), {1, 2}, {1, 1}));
  CHECK(is<int>(nd::full_like(m.T(), 3), {2, 1}, {3, 3}));
  CHECK(nd::empty_like(m).shape() == nd::Shape{1, 2});
  CHECK_THROWS_WITH(nd::full<std::uint8_t>({1}, -1), "full: the integer -1 is out of bounds for uint8");
}

TEST_CASE("impossible shapes are refused") {
  CHECK_THROWS_WITH(nd::zeros({2, -1}), "zeros: shape (2, -1) has a negative extent");
  CHECK_THROWS_AS(nd::zeros({1LL << 32, 1LL << 32}), nd::ShapeError);
  CHECK_THROWS_AS(nd::zeros({0, 1LL << 62, 1LL << 62}), nd::ShapeError);
  CHECK_THROWS_AS(nd::zeros(std::size_t{0} - 1), nd::ShapeError);
  CHECK_THROWS_AS(nd::zeros({1LL << 55}), nd::MemoryError);
  CHECK_THROWS_AS(nd::zeros(std::vector(65, 1)), nd::ShapeError);
  const auto deepest = nd::ones(std::vector(64, 1));
  CHECK(nd::eval(deepest + deepest.T()).ndim() == 64);
  CHECK(nd::sum(deepest, 63).item() == 1);
}

TEST_CASE("eye") {
  CHECK(is<double>(nd::identity(2), {2, 2}, {1, 0, 0, 1}));
  CHECK(is<int>(nd::eye<int>(2, 3, {.k = 1}), {2, 3}, {0, 1, 0, 0, 0, 1}));
  CHECK(is<int>(nd::eye<int>(2, {.k = -1}), {2, 2}, {0, 0, 1, 0}));
  CHECK(is<int>(nd::eye<int>(1, {.k = nd::iinfo<int64_t>().min}), {1, 1}, {0}));
}

TEST_CASE("arange") {
  CHECK(is<int64_t>(nd::arange(2, 9, 3), {3}, {2, 5, 8}));
  CHECK(is<int64_t>(nd::arange(3, 1), {0}, {}));
  CHECK(is<std::uint8_t>(nd::arange<std::uint8_t>(255, 0, -127), {3}, {255, 128, 1}));
  CHECK(is<double>(nd::arange(0.1, 1, 0.3), {3}, {0.1, 0.4, 0.7000000000000001}));
  CHECK(is<float>(nd::arange<float>(1, 0, -0.3), {4},
                  {1, 0.699999988079071F, 0.3999999761581421F, 0.09999996423721313F}));
  CHECK(is<int>(nd::arange<int>(0.5, 4, 1.5), {3}, {0, 2, 4}));
  constexpr auto limits = nd::iinfo<int64_t>();
  CHECK(is<int64_t>(nd::arange(limits.min, limits.max, limits.max), {3}, {limits.min, -1, limits.max - 1}));
  CHECK(nd::sum(nd::arange(1000)) == 499500);
  CHECK_THROWS_AS(nd::arange(0, 1, 0), nd::ValueError);
  CHECK_THROWS_AS(nd::arange(nd::nan), nd::ValueError);
  CHECK_THROWS_AS(nd::arange(limits.min, limits.max), nd::ShapeError);
  CHECK_THROWS_AS(nd::arange<std::int8_t>(200), nd::ValueError);
}

TEST_CASE("linspace and logspace") {
  CHECK(is<double>(nd::linspace(0, 1, 4), {4}, {0, 0.3333333333333333, 0.6666666666666666, 1}));
  CHECK(is<double>(nd::linspace(0, 1, 3, {.endpoint = false}), {3}, {0, 0.3333333333333333, 0.6666666666666666}));
  CHECK(is<int>(nd::linspace<int>(-1, 1, 4), {4}, {-1, -1, 0, 1}));
  CHECK(is<float>(nd::linspace(2.F, 3.F, 1), {1}, {2}));
  CHECK(is<double>(nd::linspace(0, 5e-324, 4), {4}, {0, 0, 5e-324, 5e-324}));
  CHECK(is<double>(nd::linspace(0, 1, 0), {0}, {}));
  CHECK(is<double>(nd::logspace(0, 3, 4), {4}, {1, 10, 100, 1000}));
  CHECK(is<double>(nd::logspace(1, 3, 2, {.base = 2}), {2}, {2, 8}));
  CHECK_THROWS_AS(nd::linspace(0, 1, -1), nd::ValueError);
}

TEST_CASE("finfo and iinfo") {
  constexpr auto single = nd::finfo<std::complex<float>>();
  STATIC_CHECK((single.bits == 32 && single.nmant == 23 && single.nexp == 8 && single.precision == 6));
  STATIC_CHECK((single.eps == 1.1920929e-07F && single.min == -3.4028235e+38F && single.tiny == 1.1754944e-38F));
  constexpr auto wide = nd::finfo<double>();
  STATIC_CHECK((wide.minexp == -1022 && wide.maxexp == 1024 && wide.negep == -53 && wide.smallest_subnormal == 5e-324));
  STATIC_CHECK((nd::iinfo<std::int8_t>().min == -128 && nd::iinfo<std::uint16_t>().max == 65535));
}

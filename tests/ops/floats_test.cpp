// Elementwise functions at their edges, each with NumPy 2.5's answer.
#include "support/expect.hpp"

using nd::inf;
using Doubles = nd::NDArray<double>;

TEST_CASE("the ends of a domain") {
  CHECK(is<double>(nd::acosh(Doubles{-1e300, 0.5, 1, 1e300}), {4}, {nd::nan, nd::nan, 0, 691.4686750787737}, 4));
  CHECK(is<double>(nd::pow(Doubles{0, 0, -2, -inf}, Doubles{-1, 0, 3, 7.25}), {4}, {inf, 1, -8, inf}));
  CHECK(is<float>(nd::exp2(nd::NDArray<float>{127.5F, -140.F}), {2}, {2.4061594e+38F, 7.1746481e-43F}, 4));
  CHECK(is<double>(nd::logaddexp(Doubles{-inf, inf, 1000}, Doubles{-inf, inf, 0}), {3}, {-inf, inf, 1000}));
  CHECK(is<double>(nd::lgamma(Doubles{0, 1, 2, -3}), {4}, {inf, 0, 0, inf}));
}

TEST_CASE("rounding to decimal places") {
  CHECK(is<float>(nd::round(nd::NDArray<float>{0.5, -1.5, 2.5}), {3}, {0, -2, 2}));
  CHECK(is<double>(nd::round(Doubles{1.234, -0.125}, 2), {2}, {1.23, -0.12}));
  CHECK(is<int>(nd::around(nd::NDArray<int>{15, 25, 127}, -1), {3}, {20, 20, 130}));
}

TEST_CASE("several results are named fields") {
  const auto division = nd::divmod(nd::NDArray<int>{7, -7, 1 << 30}, 2);
  CHECK(is<int>(division.quotient, {3}, {3, -4, 1 << 29}));
  CHECK(is<int>(division.remainder, {3}, {1, 1, 0}));
  const auto parts = nd::frexp(Doubles{-4, 0, 5e-324} * 2);
  CHECK(is<double>(parts.mantissa, {3}, {-0.5, 0, 0.5}));
  CHECK(is<int>(parts.exponent, {3}, {4, 0, -1072}));
  CHECK(is<double>(nd::ldexp(parts.mantissa, parts.exponent), {3}, {-8, 0, 1e-323}));
  CHECK(is<double>(nd::modf(-2.5).fractional, {}, {-0.5}));
  CHECK(is<double>(nd::divmod(-7.5, 2).quotient, {}, {-4}));
}

TEST_CASE("tolerances and replacements") {
  const Doubles x{1, nd::nan, inf, -inf};
  CHECK(is<bool>(nd::isclose(x, x * (1 + 1e-6)), {4}, {true, false, true, true}));
  CHECK(nd::allclose(x, x, {.equal_nan = true}));
  CHECK(nd::array_equal(x, x, {.equal_nan = true}));
  CHECK_FALSE(nd::isclose(1, 1.1, {.atol = 0.01}));
  CHECK(is<double>(nd::nan_to_num(x, {.nan = 2, .neginf = -inf}), {4}, {1, 2, 1.7976931348623157e308, -inf}));
}

TEST_CASE("bits") {
  using Bytes = nd::NDArray<std::uint8_t>;
  CHECK(is<std::uint8_t>(nd::packbits(nd::NDArray<int>{{1, 0, 7}, {0, 0, 1}}, 1), {2, 1}, {160, 32}));
  CHECK(is<std::uint8_t>(nd::unpackbits(Bytes{6}, {.count = 3, .bitorder = nd::BitOrder::little}), {3}, {0, 1, 1}));
  CHECK_THROWS_WITH(nd::unpackbits(Bytes{6}, {.count = -9}), "unpackbits: count -9 drops more than 8 bits");
  CHECK(is<std::uint8_t>(nd::bitwise_count(nd::NDArray<std::int8_t>{-128, -3, 127}), {3}, {1, 2, 7}));
  CHECK(is<int64_t>(nd::lcm(nd::NDArray<int64_t>{0, -12}, 20), {2}, {0, 60}));
}

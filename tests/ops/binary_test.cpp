// Each function of two arguments against NumPy, on every pair of special values: one row for each.
#include "support/answers.hpp"

#define CHECK_BINARY(name, ...) check_binary(#name, nd::name, __VA_ARGS__)

namespace {

constexpr Types<bool, std::int8_t, std::uint16_t, int64_t, std::uint64_t, float, double, Complex128> numbers;
constexpr Types<bool, std::int8_t, std::uint16_t, std::int32_t, std::uint32_t, int64_t, std::uint64_t, float, double>
    reals;
constexpr Types<bool, std::int8_t, std::uint32_t, int64_t> bits;
constexpr Types<bool, std::uint32_t, int64_t, float, Complex128> ordered;
constexpr Types<std::int8_t, float, double> inexact;
constexpr Types<bool, float> truths;

}  // namespace

TEST_CASE("arithmetic") {
  CHECK_BINARY(add, numbers);
  CHECK_BINARY(subtract, Types<std::int8_t, std::uint32_t, int64_t, float, Complex128>());
  CHECK_BINARY(multiply, numbers);
  CHECK_BINARY(divide, numbers);
  CHECK_BINARY(floor_divide, reals);
  CHECK_BINARY(remainder, reals);
  CHECK_BINARY(fmod, Types<std::int32_t, int64_t, double>());
  CHECK_BINARY(copysign, inexact);
  CHECK_BINARY(atan2, inexact, 4);
  CHECK_BINARY(hypot, inexact, 4);
  // Which zero is the larger depends on the processor, in NumPy too.
  CHECK_BINARY(maximum, numbers, 0, Zeros::either_sign);
  CHECK_BINARY(minimum, numbers, 0, Zeros::either_sign);
}

TEST_CASE("comparisons") {
  CHECK_BINARY(equal, ordered);
  CHECK_BINARY(not_equal, ordered);
  CHECK_BINARY(less, numbers);
  CHECK_BINARY(less_equal, numbers);
  CHECK_BINARY(greater, truths);
  CHECK_BINARY(greater_equal, truths);
}

TEST_CASE("bits and logic") {
  CHECK_BINARY(bitwise_and, bits);
  CHECK_BINARY(bitwise_or, bits);
  CHECK_BINARY(bitwise_xor, bits);
  CHECK_BINARY(left_shift, bits);
  CHECK_BINARY(right_shift, bits);
  CHECK_BINARY(logical_and, truths);
  CHECK_BINARY(logical_or, truths);
  CHECK_BINARY(logical_xor, truths);
}

TEST_CASE("powers") {
  const auto power = []<class T>(const nd::View<const T>& x, const nd::NDArray<T>& y) {
    if constexpr (nd::Integer<T>) {
      return nd::pow(x, nd::where((y < 0) || (y > 70), 70, y));
    } else {
      return nd::pow(x, y);
    }
  };
  check_binary("pow", power, Types<bool, std::int8_t, int64_t>());
  check_binary("pow", power, Types<float, double>(), 4);
  check_binary("pow", power, Types<Complex128>(), 16);  // The error of a logarithm, magnified by the exponent.

  const nd::NDArray<double> x{-2, 0.25, -nd::inf};
  CHECK(is<double>(nd::pow(x, 2), {3}, {4, 0.0625, nd::inf}));
  CHECK(is<double>(nd::pow(x, 3), {3}, {-8, 0.015625, -nd::inf}));
  CHECK(is<double>(nd::pow(x, 0), {3}, {1, 1, 1}));
  CHECK(is<double>(nd::pow(x, -1), {3}, {-0.5, 4, 0}));
  CHECK(is<double>(nd::pow(x, 0.5), {3}, {nd::nan, 0.5, nd::nan}));
  CHECK(is<double>(nd::pow(x, 1.5), {3}, {nd::nan, 0.125, nd::inf}, 4));
  CHECK(is<double>(nd::pow(2, x), {3}, {0.25, 1.189207115002721, 0}, 4));

  nd::NDArray<int> i{2, -3};
  CHECK(is<int>(nd::pow(i, 5), {2}, {32, -243}));
  CHECK_THROWS_AS(nd::pow(i, -1), nd::ValueError);
  CHECK_THROWS_AS(i.assign(nd::pow(2, i)), nd::ValueError);
  CHECK(is<int>(i, {2}, {2, -3}));
}

TEST_CASE("integers compare exactly") {
  const nd::NDArray<std::uint8_t> u{0, 44, 255};
  CHECK(is<bool>(u == 300, {3}, {false, false, false}));
  CHECK(is<bool>(u > -1, {3}, {true, true, true}));
  CHECK(is<bool>(-212 >= u, {3}, {false, false, false}));
  CHECK(is<bool>(44 < u, {3}, {false, false, true}));
  const nd::NDArray<int64_t> negative{-1, 9007199254740993};
  const nd::NDArray<std::uint64_t> large{18446744073709551615U, 9007199254740992};
  CHECK(is<bool>(negative < large, {2}, {true, false}));
  CHECK(is<bool>(negative == large, {2}, {false, false}));
  CHECK(is<bool>(negative < 18446744073709551615U, {2}, {true, true}));
}

TEST_CASE("clip") {
  const nd::NDArray<double> x{-2, 0.5, 9, nd::nan};
  CHECK(is<double>(nd::clip(x, 0, 1), {4}, {0, 0.5, 1, nd::nan}));
  CHECK(is<double>(x.clip(_, 1), {4}, {-2, 0.5, 1, nd::nan}));
  CHECK(is<double>(nd::clip(x, 5, 1), {4}, {1, 1, 1, nd::nan}));
  const nd::NDArray<std::uint8_t> u{1, 200};
  CHECK(is<std::uint8_t>(nd::clip(u, -5, 300), {2}, {1, 200}));
  CHECK_THROWS_AS(nd::clip(u, 300, 400), nd::ValueError);
}

TEST_CASE("each operator is its function") {
  const nd::NDArray<int> a{6, -7};
  CHECK(is<int>(((a << 2) >> 1) ^ ((~a & 12) | 1), {2}, {5, -9}));
  CHECK(is<int>(-a - +a % 4, {2}, {-8, 6}));
  CHECK(is<bool>(!(a <= -7) && a != 0, {2}, {true, false}));
  nd::NDArray<int> b = a;
  ((((b <<= 2) >>= 1) ^= 5) |= 2) &= 27;
  (b -= 1) %= 7;
  CHECK(is<int>(b, {2}, {3, 4}));
}

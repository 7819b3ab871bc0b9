// Each function of one argument against NumPy, on special values: one row for each.
#include "support/answers.hpp"

#define CHECK_UNARY(name, ...) check_unary(#name, [](const auto& x) { return nd::name(x); }, __VA_ARGS__)

namespace {

constexpr Types<std::int8_t, std::uint16_t, std::int32_t, int64_t, float, double, Complex64> quantities;
constexpr Types<bool, std::uint8_t, int64_t, float, double, Complex128> numbers;
constexpr Types<bool, std::int32_t, float, double> reals;
constexpr Types<float, double> floats;
constexpr Types<float, double, Complex128> inexact;

}  // namespace

TEST_CASE("signs and squares") {
  CHECK_UNARY(negative, quantities);
  CHECK_UNARY(positive, floats);
  CHECK_UNARY(abs, AllTypes(), 1);
  CHECK_UNARY(sign, quantities, 1);
  CHECK_UNARY(square, numbers);
  CHECK_UNARY(sqrt, numbers, 1);
  CHECK_UNARY(signbit, reals);
}

TEST_CASE("rounding") {
  CHECK_UNARY(floor, reals);
  CHECK_UNARY(ceil, reals);
  CHECK_UNARY(trunc, reals);
  CHECK_UNARY(rint, numbers);
  CHECK_UNARY(round, numbers);
}

TEST_CASE("logic") {
  CHECK_UNARY(invert, Types<bool, std::int8_t, std::uint64_t>());
  CHECK_UNARY(logical_not, numbers);
  CHECK_UNARY(isnan, numbers);
  CHECK_UNARY(isinf, numbers);
  CHECK_UNARY(isfinite, numbers);
}

TEST_CASE("complex parts") {
  CHECK_UNARY(conj, numbers);
  CHECK_UNARY(real, numbers);
  CHECK_UNARY(imag, numbers);
  CHECK_UNARY(angle, inexact, 4);

  nd::NDArray<Complex128> z{Complex128(1, 2), Complex128(3, 4)};
  z.imag() = z.real() * 10;
  CHECK(is<Complex128>(z, {2}, {{1, 10}, {3, 30}}));
  CHECK(is<Complex128>(nd::conj(z) + 1, {2}, {{2, -10}, {4, -30}}));
}

TEST_CASE("exponentials and logarithms") {
  CHECK_UNARY(exp, numbers, 4);
  CHECK_UNARY(exp2, floats, 4);
  CHECK_UNARY(expm1, floats, 4);
  CHECK_UNARY(log, inexact, 4);
  CHECK_UNARY(log2, floats, 4);
  CHECK_UNARY(log10, inexact, 4);
  CHECK_UNARY(log1p, floats, 4);
  CHECK_UNARY(cbrt, floats, 4);
}

TEST_CASE("trigonometric and hyperbolic functions") {
  CHECK_UNARY(sin, inexact, 4);
  CHECK_UNARY(cos, inexact, 4);
  CHECK_UNARY(tan, inexact, 4);
  CHECK_UNARY(asin, inexact, 4);
  CHECK_UNARY(acos, inexact, 4);
  CHECK_UNARY(atan, floats, 4);
  CHECK_UNARY(sinh, inexact, 4);
  CHECK_UNARY(cosh, inexact, 4);
  CHECK_UNARY(tanh, inexact, 4);
  CHECK_UNARY(asinh, inexact, 4);
  CHECK_UNARY(acosh, inexact, 4);
  CHECK_UNARY(atanh, inexact, 4);
  CHECK_UNARY(deg2rad, floats);
  CHECK_UNARY(rad2deg, floats);
}

TEST_CASE("scalars alone give a scalar") {
  CHECK(is<double>(nd::sqrt(4), {}, {2}));
  CHECK(is<float>(nd::sqrt(6.25F), {}, {2.5}));
  CHECK(is<int64_t>(nd::abs(-3), {}, {3}));
  CHECK(is<double>(nd::divide(1, 2), {}, {0.5}));
  CHECK(is<bool>(nd::less(-1, 1U), {}, {true}));
  CHECK(is<int64_t>(nd::where(false, 1, 2), {}, {2}));
}

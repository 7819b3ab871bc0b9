// float16 and bfloat16, each with the answer of NumPy 2.5 or of ml_dtypes.
#include <catch2/catch_template_test_macros.hpp>
#include <ndarray/half.hpp>

#include <bit>
#include <sstream>

#include "support/expect.hpp"

using nd::bfloat16, nd::float16;

namespace {

/// Whether the vector `x` has elements T with these values.
template <class T, nd::ArrayLike X>
bool holds(X&& x, const std::vector<double>& values) {
  static_assert(std::same_as<nd::ElementOf<X>, T>);
  return is<double>(nd::astype<double>(std::forward<X>(x)), {values.size()}, values);
}

template <class A, class B>
using Sum = nd::ElementOf<decltype(std::declval<A>() + std::declval<B>())>;

}  // namespace

TEMPLATE_TEST_CASE("halves promote as in NumPy", "[half]", float16, bfloat16) {
  using Halves = nd::NDArray<TestType>;
  STATIC_CHECK(std::same_as<Sum<Halves, double>, TestType>);
  STATIC_CHECK(std::same_as<Sum<Halves, nd::NDArray<std::uint8_t>>, TestType>);
  STATIC_CHECK(std::same_as<Sum<Halves, nd::NDArray<std::int16_t>>, float>);
  STATIC_CHECK(std::same_as<Sum<Halves, nd::NDArray<int>>, double>);
  STATIC_CHECK(std::same_as<Sum<Halves, std::complex<double>>, std::complex<float>>);
  STATIC_CHECK(std::same_as<Sum<nd::NDArray<float16>, nd::NDArray<bfloat16>>, float>);
}

TEMPLATE_TEST_CASE("every half survives a conversion to float and back", "[half]", float16, bfloat16) {
  auto all = nd::empty<TestType>({65536});
  for (int i = 0; i < 65536; ++i) all(i) = std::bit_cast<TestType>(static_cast<std::uint16_t>(i));
  const nd::NDArray wide = nd::astype<float>(all);
  const nd::NDArray back = nd::astype<TestType>(wide);
  int wrong = 0;
  for (int i = 0; i < 65536; ++i) {
    const auto value = static_cast<float>(all(i));
    wrong += !agrees(wide(i), value) || !agrees(static_cast<float>(back(i)), value);
  }
  CHECK(wrong == 0);
}

TEST_CASE("a double rounds to a half once") {
  CHECK(holds<float16>(nd::astype<float16>(nd::NDArray<double>{2049, 2049.00001, 65519.9999, 65520}),
                       {2048, 2050, 65504, nd::inf}));
  CHECK(holds<bfloat16>(nd::NDArray<bfloat16>{257, 257.0000001}, {256, 258}));
}

TEST_CASE("each operation on halves rounds") {
  nd::NDArray<float16> x{2048, 1, 0.1};
  CHECK(holds<float16>(x + 1 + 1, {2048, 3, 2.099609375}));
  CHECK(holds<float16>(nd::pow(x, 2), {nd::inf, 1, 0.0099945068359375}));
  CHECK(holds<float16>(nd::clip(x, 0.5, _), {2048, 1, 0.5}));
  CHECK(is<bool>(x == 0.1, {3}, {false, false, true}));
  x(slice(1, _)) += x(slice(_, -1));
  CHECK(holds<float16>(x, {2048, 2048, 1.099609375}));
  CHECK(holds<bfloat16>(nd::ldexp(nd::NDArray<bfloat16>{0x1p-133}, 257), {0x1p124}));
}

TEMPLATE_TEST_CASE("factories and reductions of halves", "[half]", float16, bfloat16) {
  using T = TestType;
  CHECK(holds<T>(nd::arange<T>(3), {0, 1, 2}));
  CHECK(holds<T>(nd::linspace<T>(0, 1, 3), {0, 0.5, 1}));
  CHECK(holds<T>(nd::zeros<T>({2}) + nd::full<T>({2}, 1.5) + nd::eye<T>(2)(0, _), {2.5, 1.5}));
  CHECK(holds<T>(nd::sum(nd::ones<T>({8192, 2}), 0), {8192, 8192}));
  const nd::NDArray<T> x{1, 5, 1, 5};
  CHECK(nd::std(x) == T(2.0F));
  CHECK(nd::max(x) == T(5.0F));
}

// The values are NumPy's for the same elements as float32, which both half types hold exactly.
TEMPLATE_TEST_CASE("means of halves neither add up nor count in the half type", "[half]", float16, bfloat16) {
  using T = TestType;
  auto x = nd::full<T>({70003}, 1);
  x(slice(_, _, 2)) = 5;
  x(0) = T(nd::nan);
  const auto numbers = x(slice(1, _));
  CHECK(nd::nanmean(x) == T(3.0F));
  CHECK(nd::nanvar(x) == T(4.0F));
  CHECK(nd::nanstd(x) == T(2.0F));
  CHECK(nd::average(numbers, {.weights = nd::ones_like(numbers)}) == T(3.0F));
  CHECK(holds<T>(nd::nanmean(x(newaxis), 1), {3}));
  CHECK(holds<T>(nd::nanstd(x(newaxis), 1), {2}));
  CHECK(holds<T>(nd::average(nd::NDArray<T>{{512, 1024}}, 1, {.weights = {300000, 100000}}), {640}));
}

TEST_CASE("halves print their shortest digits") {
  CHECK((std::ostringstream() << nd::NDArray<float16>{0.1, 3.14159}).str() == "[0.1  3.14]");
  CHECK((std::ostringstream() << nd::NDArray<float16>{65504, 1}).str() == "[6.55e+04 1.00e+00]");
}

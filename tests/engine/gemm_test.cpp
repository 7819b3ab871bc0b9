// The fast products against plain loops, over the shapes and layouts that choose their paths.
#include <catch2/catch_template_test_macros.hpp>
#include <ndarray/linalg/matmul.hpp>

#include <complex>
#include <cstdint>
#include <random>

#include "support/expect.hpp"

namespace {

/// Small integers unless scaled. The layouts are C order, F order, reversed rows and stepped columns.
template <class T>
nd::View<const T> drawn(std::mt19937& random, int64_t rows, int64_t columns, unsigned layout, double scale = 1) {
  auto values =
      nd::empty<T>(layout == 1 ? nd::Shape{columns, rows} : nd::Shape{rows, layout == 3 ? 2 * columns : columns});
  const auto draw = [&] { return static_cast<nd::detail::Real<T>>((static_cast<int>(random() % 9) - 4) * scale); };
  for (T& value : values) {
    value = draw();
    if constexpr (nd::Complex<T>) value.imag(draw());
  }
  if (layout == 1) return values.transpose();
  return values(slice(_, _, layout == 2 ? -1 : 1), slice(_, _, layout == 3 ? 2 : 1));
}

template <class T>
nd::NDArray<T> plain_product(const nd::View<const T>& a, const nd::View<const T>& b) {
  using namespace nd::detail;
  auto c = nd::empty<T>({a.shape()[0], b.shape()[1]});
  ArrayEx::gemm<ReferenceEngine>(stack_of(a, {}).first, stack_of(b, {}).first, stack_of(c, {}).first);
  return c;
}

}  // namespace

TEMPLATE_TEST_CASE("products of every shape and layout are exact on integers", "", float, int64_t,
                   std::complex<double>) {
  constexpr int64_t sides[]{1, 1, 2, 3, 4, 5, 8, 11, 16, 25, 50, 97, 140, 300, 530, 17000};
  std::mt19937 random(1);
  for (int done = 0; done < 250;) {
    const auto side = [&] { return sides[random() % std::size(sides)]; };
    const int64_t m = side();
    const int64_t k = side();
    const int64_t n = side();
    if (m * k * n > (done % 25 == 0 ? 2'000'000 : 150'000)) continue;
    const Threads threads(1 + ++done % 3);
    const auto a = drawn<TestType>(random, m, k, random() % 4);
    const auto b = drawn<TestType>(random, k, n, random() % 4);
    CAPTURE(m, k, n, a.strides(), b.strides());
    REQUIRE(nd::array_equal(nd::matmul(a, b), plain_product(a, b)));
  }
}

TEMPLATE_TEST_CASE("the thread count changes no product", "", float, std::complex<double>) {
  std::mt19937 random(2);
  for (const nd::Shape& sides : {nd::Shape{210, 280, 230}, {3, 100'000, 2}, {1, 900, 700}, {700, 900, 1}}) {
    const auto a = drawn<TestType>(random, sides[0], sides[1], 0, 0.1);
    const auto b = drawn<TestType>(random, sides[1], sides[2], 0, 0.7);
    const auto on = [&](int count) {
      const Threads threads(count);
      return nd::matmul(a, b);
    };
    const auto alone = on(1);
    for (const int count : {2, 3}) CHECK(nd::array_equal(on(count), alone));
  }
}

TEST_CASE("a matrix times its transpose is symmetric") {
  std::mt19937 random(3);
  const auto whole = drawn<float>(random, 150, 100, 1);
  CHECK(nd::array_equal(nd::matmul(whole, whole.transpose()), plain_product(whole, whole.transpose())));
  const auto a = drawn<float>(random, 150, 100, 0, 0.1);
  const nd::NDArray product = nd::matmul(a, a.transpose());
  CHECK(nd::array_equal(product, product.transpose()));
}

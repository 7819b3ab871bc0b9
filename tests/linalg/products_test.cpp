#include <ndarray/linalg.hpp>

#include <complex>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "support/expect.hpp"

using Catch::Matchers::ContainsSubstring;

namespace {

struct Inputs {
  nd::NDArray<int64_t> a = nd::arange(24).reshape({2, 3, 4});
  nd::NDArray<double> m = nd::arange(12.).reshape({3, 4});
};

}  // namespace

TEST_CASE_METHOD(Inputs, "products of views, and into one") {
  CHECK(is<double>(nd::dot(m(_, 0), m(slice(_, _, -1), 1)), {}, {28}));
  CHECK(is<double>(nd::matmul(a, m.transpose()), {2, 3, 3},
                   {14, 38, 62, 38, 126, 214, 62, 214, 366, 86, 302, 518, 110, 390, 670, 134, 478, 822}));
  CHECK(is<double>(nd::einsum("bij,ij->b", a, m), {2}, {506, 1298}));
  CHECK(is<double>(nd::vdot(m + 1, m), {}, {572}));
  CHECK(is<double>(nd::dot(2, m(0, _)), {4}, {0, 2, 4, 6}));
  CHECK(is<double>(nd::linalg::multi_dot({m(_, 0), m * 2, m.transpose(), a(0, _, 0)}), {}, {78272}));
  m(_, slice(_, 3)) = nd::matmul(m(_, slice(_, 3)), m(_, slice(1, _)));
  CHECK(is<double>(m, {3, 4}, {23, 26, 29, 3, 83, 98, 113, 7, 143, 170, 197, 11}));
}

TEST_CASE_METHOD(Inputs, "a product that does not fit says why") {
  CHECK_THROWS_WITH(nd::matmul(m, m),
                    "matmul: shapes (3, 4) and (3, 4) do not align: the summed axes have lengths 4 and 3");
  CHECK_THROWS_AS(nd::matmul(m, nd::ones({})), nd::ShapeError);
  CHECK_THROWS_WITH(nd::einsum("ij,ij", m), ContainsSubstring("2 terms for 1 operand"));
  CHECK_THROWS_WITH(nd::einsum("ii", m), ContainsSubstring("'i' the lengths 3 and 4"));
  CHECK_THROWS_WITH(nd::einsum("ij->k", m), ContainsSubstring("'k' in the output and in no operand"));
  CHECK_THROWS_WITH(nd::einsum(std::string(64, ','), std::vector(65, nd::ones({}))), ContainsSubstring("at most 64"));
  static_assert(!std::is_convertible_v<double, decltype(nd::CovarianceOptions::ddof)>);
  const auto vast = nd::broadcast_to(nd::ones(1), {int64_t{1} << 40, 1});
  CHECK_THROWS_WITH(nd::matmul(vast, vast.transpose()), ContainsSubstring("too large"));
  CHECK_THROWS_WITH(nd::einsum("ia,ja", vast, vast), ContainsSubstring("too large"));
}

TEST_CASE("einsum takes a long chain in a cheap order") {
  // Taken all at once, this would be 10^27 terms. NumPy: matrix_power(full((10, 10), 0.1), 26) is full of 0.1.
  const std::vector<nd::NDArray<double>> factors(26, nd::full({10, 10}, 0.1));
  std::string subscripts = "Aa";
  for (char letter = 'a'; letter < 'z'; ++letter) subscripts += {',', letter, static_cast<char>(letter + 1)};
  CHECK(nd::allclose(nd::einsum(subscripts, factors), nd::full({10, 10}, 0.1)));
}

TEST_CASE_METHOD(Inputs, "norms with no axis are scalars") {
  CHECK(is<double>(nd::linalg::norm(m - 1), {}, {19.6468827043885}, 2));
  CHECK(is<double>(nd::linalg::vector_norm(m, {.ord = nd::inf}), {}, {11}));
  CHECK(is<double>(nd::linalg::vector_norm(m, {.keepdims = true, .ord = 1}), {1, 1}, {66}));
  CHECK(is<double>(nd::linalg::norm(m, 1, {.ord = 1}), {3}, {6, 22, 38}));
}

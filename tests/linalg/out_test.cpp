// The forms of nd::out that tests/oracle/test_out.py leaves out.
#include <ndarray/linalg.hpp>

#include "support/expect.hpp"

// A call writes to a target with gaps what it would have returned. The arguments follow the function.
#define CHECK_OUT(function, ...)                                                              \
  do {                                                                                        \
    const nd::NDArray expected = nd::array(function(__VA_ARGS__));                            \
    nd::NDArray memory = nd::stack({nd::zeros_like(expected), nd::zeros_like(expected)}, -1); \
    const auto target = memory(ellipsis, 1);                                                  \
    CHECK(function(__VA_ARGS__, nd::out(target)).data() == target.data());                    \
    CHECK((nd::array_equal(target, expected) && !nd::any(memory(ellipsis, 0))));              \
  } while (false)

namespace {

struct Arrays {
  nd::NDArray<double> m{{1, 2, 4}, {3, 5, 9}, {8, 7, 6}};
  nd::NDArray<double> v{1, 3, 2};
};

}  // namespace

TEST_CASE_METHOD(Arrays, "every form of a reduction takes out") {
  CHECK_OUT(nd::sum, m);
  CHECK_OUT(nd::sum, m * 2, {0, 1});
  CHECK_OUT(nd::var, m, {.ddof = 1, .keepdims = true});
  CHECK_OUT(nd::argmax, m, 0);
  CHECK_OUT(nd::median, m, 1, {.keepdims = true});
  CHECK_OUT(nd::distance1, m, v, 1);
  CHECK_OUT(nd::average, m, 1, {.weights = v});
  CHECK_OUT(nd::average, v, {.weights = v});
  CHECK_OUT(nd::percentile, m, 30);
  CHECK_OUT(nd::quantile, m, {0.1, 0.9}, 1);
  CHECK_OUT(nd::trace, m, {.offset = 1});
  CHECK_OUT(nd::add.reduce, m, 1);
  CHECK_OUT(nd::add.accumulate, m, 1);
  CHECK_OUT(nd::nancumsum, m, 0);
  CHECK_OUT(nd::cumulative_sum, m, 0, {.include_initial = true});
  CHECK_OUT(nd::cumulative_prod, v, {.include_initial = true});
  CHECK_OUT(nd::add.accumulate, v);
  CHECK_OUT(nd::linalg::norm, m, 1);
  CHECK_OUT(nd::linalg::matrix_norm, m);
  CHECK_OUT(nd::linalg::vector_norm, m, {0, 1});
}

TEST_CASE_METHOD(Arrays, "every product takes out") {
  CHECK_OUT(nd::matvec, m, v);
  CHECK_OUT(nd::vecmat, v, m);
  CHECK_OUT(nd::vecdot, m, v, 0);
  CHECK_OUT(nd::inner, m, m);
  CHECK_OUT(nd::kron, m, v);
  CHECK_OUT(nd::cross, m, v);
  CHECK_OUT(nd::cross, v, {0, 0, 1});
  CHECK_OUT(nd::tensordot, m, m, {1}, {0});
  CHECK_OUT(nd::tensordot, m, m, 1);
  CHECK_OUT(nd::einsum, "ij,j->i", m * 2, v);
  CHECK_OUT(nd::linalg::multi_dot, {m, m, v});
}

TEST_CASE_METHOD(Arrays, "out converts, and is left alone on an error") {
  auto floats = nd::zeros<float>({3});
  nd::argmax(m, 1, nd::out(floats));
  CHECK_THROWS_WITH(nd::sum(m, nd::out(floats)), "sum: the result has shape (), but out has shape (3,)");
  const auto picky = nd::vectorize([](double x) { return x < 9 ? static_cast<float>(x) : throw nd::ValueError("9"); });
  CHECK_THROWS_AS(nd::sum(picky(m), 1, nd::out(floats)), nd::ValueError);
  CHECK(is<float>(floats, {3}, {2, 2, 0}));
}

TEST_CASE("a contiguous target needs no second array") {
  nd::NDArray<double> x = nd::ones({5000, 2});
  const auto weights = nd::eye(2);
  auto sums = nd::empty({5000});
  auto product = nd::empty({5000, 2});
  const auto peak = [](auto action) {
    nd::Workspace workspace;
    const nd::WorkspaceScope scope(workspace);
    action();
    return workspace.peak_bytes();
  };
  CHECK(peak([&] { nd::sum(x, 1, nd::out(sums)); }) + 39'000 < peak([&] { sums = nd::sum(x, 1); }));
  CHECK(peak([&] { nd::matmul(x, weights, nd::out(product)); }) + 79'000 <
        peak([&] { product = nd::matmul(x, weights); }));
  CHECK(peak([&] { nd::cumsum(x, 0, nd::out(x)); }) < 10'000);
  CHECK(x(-1, 1) == 5000);
}

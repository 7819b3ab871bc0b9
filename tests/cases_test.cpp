// Inputs of the kinds that users of other array libraries report as wrong, each with NumPy 2.5's answer.
#include "support/expect.hpp"

namespace {

struct Inputs {
  nd::NDArray<int64_t> a = nd::arange(24).reshape({2, 3, 4});
  nd::NDArray<double> m = nd::arange(12.).reshape({3, 4});
  nd::NDArray<int64_t> v = nd::arange(5);
  nd::NDArray<std::uint8_t> u{200, 100, 3};
  nd::NDArray<int> i{7, -7, 0};
  nd::NDArray<float> f{0.5, -1.5, 2.5};
  nd::NDArray<double> q{2, nd::nan, -1, 0};
  nd::NDArray<double> e = nd::zeros({0, 3});
};

}  // namespace

TEST_CASE_METHOD(Inputs, "construction") {
  CHECK(is<int>(nd::NDArray<int>{{1}, {2}}, {2, 1}, {1, 2}));
  CHECK(is<int>(nd::NDArray<int>{2, 3}, {2}, {2, 3}));
  CHECK_THROWS_AS((nd::NDArray<int>{{1, 2}, {3}}), nd::Error);
  CHECK(is<double>(nd::array(std::vector<std::vector<std::vector<double>>>{{{1, 2}}, {{3, 4}}}), {2, 1, 2},
                   {1, 2, 3, 4}));
  CHECK_THROWS_AS(nd::array(std::vector<std::vector<double>>{{1, 2}, {3}}), nd::Error);
  CHECK(is<int64_t>(nd::arange(3), {3}, {0, 1, 2}));
  CHECK(is<int64_t>(nd::arange<std::int64_t>(3, 0, -1), {3}, {3, 2, 1}));
}

TEST_CASE_METHOD(Inputs, "indexing and reshaping") {
  CHECK(is<double>(m(slice(_, _, -1), slice(1, _, 2)), {3, 2}, {9, 11, 5, 7, 1, 3}));
  CHECK(is<int64_t>(a(ellipsis, -1, newaxis), {2, 3, 1}, {3, 7, 11, 15, 19, 23}));
  CHECK(is<int64_t>(a(1, _), {3, 4}, {12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23}));
  CHECK(is<int64_t>(v[-2], {}, {3}));
  CHECK(is<double>(m(-1, 2), {}, {10}));
  CHECK_THROWS_AS(m(3, 0), nd::Error);
  CHECK(is<double>(m(slice(1, 99), slice(5, 2)), {2, 0}, {}));
  CHECK_THROWS_AS(m(slice(_, _, 0)), nd::Error);
  CHECK(is<double>(nd::ones({1, 5})(_, slice(_, _, 2)), {1, 3}, {1, 1, 1}));
  CHECK_THROWS_AS(m.reshape({5, -1}), nd::Error);
  CHECK(is<double>(m.transpose().reshape({2, 6}), {2, 6}, {0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11}));
  CHECK(is<double>(nd::ravel(nd::asfortranarray(m)), {12}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}));
}

TEST_CASE_METHOD(Inputs, "a shifted copy") {
  v(slice(1, _)) = v(slice(_, -1));
  CHECK(is<int64_t>(v, {5}, {0, 0, 1, 2, 3}));
}

TEST_CASE_METHOD(Inputs, "adding the reverse in place") {
  v += v(slice(_, _, -1));
  CHECK(is<int64_t>(v, {5}, {4, 4, 4, 4, 4}));
}

TEST_CASE_METHOD(Inputs, "transposing in place") {
  auto s = m(_, slice(_, 3));
  s.assign(s.transpose());
  CHECK(is<double>(m, {3, 4}, {0, 4, 8, 3, 1, 5, 9, 7, 2, 6, 10, 11}));
}

TEST_CASE_METHOD(Inputs, "writing through views") {
  auto w = v(slice(1, 3));
  w *= 10;
  CHECK(is<int64_t>(v, {5}, {0, 10, 20, 3, 4}));
  m(_, 0) = 3;
  CHECK(is<double>(m, {3, 4}, {3, 1, 2, 3, 3, 5, 6, 7, 3, 9, 10, 11}));
}

TEST_CASE_METHOD(Inputs, "an expression that outlives its locals") {
  const auto twice = [&] {
    nd::NDArray t = m / 2;
    return t + t;
  };
  CHECK(is<double>(twice(), {3, 4}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}));
  const auto difference = [&] {
    nd::NDArray t = m / 7;
    nd::NDArray s = t;
    return nd::sqrt(t * t - t * s);
  };
  CHECK(is<double>(difference(), {3, 4}, std::vector<double>(12, 0)));
}

TEST_CASE_METHOD(Inputs, "arithmetic and promotion") {
  CHECK_THROWS_AS(m + v, nd::Error);
  CHECK(is<std::uint8_t>(u + u, {3}, {144, 200, 6}));
  CHECK_THROWS_AS(u + 300, nd::Error);
  CHECK(is<bool>(u < 300, {3}, {true, true, true}));
  CHECK(is<double>(u / 3, {3}, {66.66666666666667, 33.333333333333336, 1}));
  CHECK(is<std::int16_t>(u + nd::astype<std::int8_t>(u), {3}, {144, 200, 6}));
  CHECK(is<float>(f * 2.0, {3}, {1, -3, 5}));
  CHECK(is<double>(f + i, {3}, {7.5, -8.5, 2.5}));
  CHECK(is<int>(i % 3, {3}, {1, 2, 0}));
  CHECK(is<int>(nd::floor_divide(i, 0), {3}, {0, 0, 0}));
  CHECK(is<double>(nd::maximum(q, q(slice(_, _, -1))), {4}, {2, nd::nan, nd::nan, 2}));
  CHECK(is<int>(nd::where(nd::linspace(0., 1., 19) < 0.5, 1, nd::full<int>({19}, 7)), {19},
                {1, 1, 1, 1, 1, 1, 1, 1, 1, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7}));
}

TEST_CASE("functions at the ends of their ranges") {
  CHECK(is<float>(nd::exp(nd::NDArray<float>{88.6F, -88.4F, -100.F, -INFINITY}), {4},
                  {3.009473e+38F, 4.058515e-39F, 3.783506e-44F, 0}, 4));
  CHECK(is<double>(nd::log(nd::NDArray<double>{2e-308, 5e-324, 0, -1}), {4},
                   {-708.5030614616061, -744.4400719213812, -nd::inf, nd::nan}, 4));
}

TEST_CASE_METHOD(Inputs, "reductions") {
  CHECK(is<double>(nd::sum(m, {.keepdims = true}), {1, 1}, {66}));
  CHECK(is<std::uint64_t>(nd::sum(u), {}, {303}));
  CHECK(is<float>(nd::sum(nd::ones<float>({20000000})), {}, {2e7F}));
  CHECK(is<int64_t>(nd::sum(a, {0, -1}, {.keepdims = true}), {1, 3, 1}, {60, 92, 124}));
  CHECK_THROWS_AS(nd::sum(a, {0, 0}), nd::Error);
  CHECK(is<double>(m / m.max(1, {.keepdims = true}), {3, 4},
                   {0, 0.3333333333333333, 0.6666666666666666, 1, 0.5714285714285714, 0.7142857142857143,
                    0.8571428571428571, 1, 0.7272727272727273, 0.8181818181818182, 0.9090909090909091, 1}));
  CHECK(is<double>(nd::var(m, {.ddof = 1}), {}, {13}));
  CHECK(is<double>(nd::var(m + 1e9, {0}), {4}, std::vector<double>(4, 10.666666666666666)));
  CHECK(is<double>(nd::mean(e, 1), {0}, {}));
  CHECK_THROWS_AS(nd::max(e, 0), nd::Error);
  CHECK(is<double>(nd::max(q), {}, {nd::nan}));
  CHECK(is<int64_t>(nd::argmin(q), {}, {1}));
}

TEST_CASE_METHOD(Inputs, "masks and index arrays") {
  CHECK(is<double>(m(m > 8), {3}, {9, 10, 11}));
  CHECK(is<int64_t>(a(nd::array({0, 1}), _, nd::array({3, 0})), {2, 3}, {3, 7, 11, 12, 16, 20}));
  CHECK_THROWS_AS(v(nd::array({0, 5})), nd::Error);
  SECTION("a mask writes") {
    const nd::NDArray old = m(m > 8);
    m(m > 8) = 0;
    CHECK(is<double>(old, {3}, {9, 10, 11}));
    CHECK(is<double>(m, {3, 4}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0}));
  }
  SECTION("a permutation of the target") {
    v.assign(v(nd::array({4, 0, 1, 2, 3})));
    CHECK(is<int64_t>(v, {5}, {4, 0, 1, 2, 3}));
  }
  SECTION("a repeated index adds once") {
    v(nd::array({0, 0, 1})) += 5;
    CHECK(is<int64_t>(v, {5}, {5, 6, 2, 3, 4}));
  }
}

TEST_CASE_METHOD(Inputs, "joining, padding and counting") {
  CHECK(is<double>(nd::concatenate({m, m * 2}, 1), {3, 8},
                   {0, 1, 2, 3, 0, 2, 4, 6, 4, 5, 6, 7, 8, 10, 12, 14, 8, 9, 10, 11, 16, 18, 20, 22}));
  CHECK(is<int64_t>(nd::stack(std::vector(7, v)), {7, 5}, {0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2,
                                                           3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4}));
  CHECK(is<int64_t>(nd::pad(v, 2, {.mode = nd::Pad::reflect}), {9}, {2, 1, 0, 1, 2, 3, 4, 3, 2}));
  auto [counts, edges] = nd::histogram(m, 3);
  CHECK(is<int64_t>(counts, {3}, {4, 4, 4}));
  q.sort();
  CHECK(is<double>(q, {4}, {-1, 0, 2, nd::nan}));
}

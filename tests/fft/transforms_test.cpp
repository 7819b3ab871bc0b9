// The spellings, result types, edge cases and errors of the transforms. The values are NumPy 2.5's.
#include <ndarray/fft.hpp>

#include "support/expect.hpp"

namespace {

namespace fft = nd::fft;
using C = std::complex<double>;
using CF = std::complex<float>;
using Catch::Matchers::Equals;
using fft::Norm;

template <auto& Transform, class T>
using Result = nd::ElementOf<decltype(Transform(std::declval<const nd::NDArray<T>&>()))>;

}  // namespace

TEST_CASE("the spectrum of integers") {
  const nd::NDArray<int64_t> v = nd::arange(5);
  CHECK(is<C>(nd::fft::rfft(v), {3}, {{10, 0}, {-2.5, 3.4409548011779334}, {-2.5, 0.8122992405822659}}, 2));
}

TEST_CASE("result types") {
  STATIC_CHECK(std::same_as<Result<fft::fft, bool>, C>);
  STATIC_CHECK(std::same_as<Result<fft::rfft, std::int8_t>, C>);
  STATIC_CHECK(std::same_as<Result<fft::ifftn, float>, CF>);
  STATIC_CHECK(std::same_as<Result<fft::irfft2, CF>, float>);
  STATIC_CHECK(std::same_as<Result<fft::hfft, int>, double>);
}

TEST_CASE("axes, lengths and norms") {
  const nd::NDArray<double> m{{1, 2}, {3, 5}};
  CHECK(is<C>(fft::fft(m), {2, 2}, {3, -1, 8, -2}));
  CHECK(is<C>(fft::fft(m + 1, 0), {2, 2}, {6, 9, -2, -3}));
  CHECK(is<C>(fft::fft(m, {.n = 1}), {2, 1}, {1, 3}));
  CHECK(is<C>(fft::ifft(m(0, _), {.n = 4, .norm = Norm::ortho}), {4}, {1.5, {0.5, 1}, -0.5, {0.5, -1}}));
  CHECK(is<C>(fft::ihfft(m(0, _), {.n = 4}), {3}, {0.75, {0.25, 0.5}, -0.25}));
  CHECK(is<C>(fft::fft2(m, {.norm = Norm::forward}), {2, 2}, {2.75, -0.75, -1.25, 0.25}));
  CHECK(is<C>(fft::fftn(m, {0}), {2, 2}, {4, 7, -2, -3}));
  CHECK(is<C>(fft::fftn(m, {0, 0}), {2, 2}, {2, 4, 6, 10}));
  CHECK(is<C>(fft::fftn(m, {1, 0}, {.s = {1, -1}}), {2, 1}, {4, -2}));
  CHECK(is<C>(fft::fftn(m, {.s = {1}}), {2, 1}, {1, 3}));
  CHECK(is<C>(fft::fftn(m, nd::Shape()), {2, 2}, {1, 2, 3, 5}));
  CHECK(is<double>(fft::irfftn(fft::rfftn(m)), {2, 2}, {1, 2, 3, 5}));
}

TEST_CASE("the terms that must be real have their imaginary parts ignored") {
  for (const int n : {1, 2, 4, 5, 262, 1000, 1001}) {
    CAPTURE(n);
    nd::NDArray<C> terms = nd::zeros<C>(n / 2 + 1);
    if (n % 2 == 0) terms(-1) = C(0, nd::inf);
    terms(0) = C(n, nd::nan);
    CHECK(nd::max(nd::abs(fft::irfft(terms, {.n = n}) - 1)) < 1e-14);
  }
}

TEST_CASE("a NaN stays in its own line") {
  nd::NDArray<double> m = nd::ones({3, 7});
  m(1, 2) = nd::nan;
  CHECK(is<bool>(nd::any(nd::isnan(fft::rfft(m)), 1), {3}, {false, true, false}));
}

TEST_CASE("empty axes") {
  const nd::NDArray<double> e = nd::zeros({0, 2});
  CHECK(is<C>(fft::fft(e), {0, 2}, {}));
  CHECK(is<C>(fft::rfft(e, 0, {.n = 2}), {2, 2}, {0, 0, 0, 0}));
  CHECK(is<double>(fft::irfft(e, 0, {.n = 1}), {1, 2}, {0, 0}));
  CHECK(fft::fft(e, {.n = int64_t{1} << 40}).shape() == nd::Shape{0, int64_t{1} << 40});
}

TEST_CASE("frequencies and shifts") {
  CHECK(is<double>(fft::fftfreq(4), {4}, {0, 0.25, -0.5, -0.25}));
  CHECK(is<float>(fft::fftfreq<float>(5, {.d = 0.1}), {5}, {0, 2, 4, -4, -2}));
  CHECK(is<double>(fft::rfftfreq(5, {.d = 0.1}), {3}, {0, 2, 4}));
  const nd::NDArray<double> m{{0, 1, 2}, {3, 4, 5}};
  CHECK(is<double>(fft::fftshift(m), {2, 3}, {5, 3, 4, 2, 0, 1}));
  CHECK(is<double>(fft::ifftshift(m, 1), {2, 3}, {1, 2, 0, 4, 5, 3}));
}

TEST_CASE("errors") {
  const nd::NDArray<double> m = nd::ones({3, 1});
  CHECK_THROWS_WITH(fft::fft(m, {.n = 0}), Equals("fft: the length along axis 1 is 0, and not positive"));
  CHECK_THROWS_WITH(fft::fftn(m, {0}, {.s = {2, 2}}), Equals("fftn: s (2, 2) and axes (0,) differ in length"));
  CHECK_THROWS_AS(fft::rfft(m, {.n = -1}), nd::ValueError);
  CHECK_THROWS_AS(fft::irfft(m), nd::ValueError);
  CHECK_THROWS_AS(fft::ifft(nd::zeros(0)), nd::ValueError);
  CHECK_THROWS_AS(fft::fft2(m, {.s = {2, -2}}), nd::ValueError);
  CHECK_THROWS_AS(fft::fft(m, 2), nd::AxisError);
  CHECK_THROWS_AS(fft::fft(nd::zeros({})), nd::AxisError);
  CHECK_THROWS_AS(fft::fft2(m(0, _)), nd::AxisError);
  CHECK_THROWS_AS(fft::rfftn(m, nd::Shape()), nd::AxisError);
  CHECK_THROWS_AS(fft::fftshift(m, -3), nd::AxisError);
  CHECK_THROWS_AS(fft::fft(m, {.n = std::numeric_limits<int64_t>::max()}), nd::ShapeError);
  CHECK_THROWS_AS(fft::fftfreq(0), nd::ValueError);
  CHECK_THROWS_AS(fft::rfftfreq(4, {.d = 0}), nd::ValueError);
}

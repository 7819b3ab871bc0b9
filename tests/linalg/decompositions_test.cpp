#include <ndarray/linalg.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <numbers>

#include "support/expect.hpp"

namespace la = nd::linalg;
using Catch::Matchers::ContainsSubstring;
using Array = nd::NDArray<double>;
using Z = std::complex<double>;

namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Elements from -1 to 1 that follow no pattern.
template <class T = double>
nd::NDArray<T> scrambled(const nd::Shape& shape) {
  auto a = nd::empty<T>(shape);
  auto* parts = reinterpret_cast<double*>(a.data());
  for (int64_t i = 0; i < a.nbytes() / 8; ++i) parts[i] = std::sin(static_cast<double>(i * i + 1));
  return a;
}

template <class T, class Element>
nd::NDArray<T> matrix_of(int64_t rows, int64_t columns, const Element& element) {
  auto a = nd::empty<T>({rows, columns});
  for (int64_t i = 0; i < a.size(); ++i) a.data()[i] = element(i / columns, i % columns);
  return a;
}

template <class T>
nd::NDArray<T> adjoint(const nd::NDArray<T>& a) {
  return matrix_of<T>(a.shape()[1], a.shape()[0],
                      [&](int64_t i, int64_t j) { return nd::detail::dense::conjugate(a(j, i)); });
}

template <class T, class Value>
nd::NDArray<T> diagonal(const nd::NDArray<Value>& values, int64_t rows, int64_t columns) {
  return matrix_of<T>(rows, columns, [&](int64_t i, int64_t j) { return i == j ? values(i) : Value{}; });
}

/// By plain sums, so that no check leans on the kernel that the decompositions use.
template <class T>
nd::NDArray<T> times(const nd::NDArray<T>& a, const nd::NDArray<T>& b) {
  const int64_t depth = a.shape()[1];
  const int64_t columns = b.shape()[1];
  return matrix_of<T>(a.shape()[0], columns, [&, left = a.data(), right = b.data()](int64_t i, int64_t j) {
    T sum{};
    for (int64_t k = 0; k < depth; ++k) sum += left[i * depth + k] * right[k * columns + j];
    return sum;
  });
}

/// Within 16 ULPs of the largest element for each row.
template <class T>
bool near(const nd::NDArray<T>& a, const nd::NDArray<T>& b) {
  double largest = 0;
  for (const T& x : b) largest = std::max(largest, std::abs(x));
  const double allowed = largest * 16 * static_cast<double>(b.shape()[0]) * std::numeric_limits<double>::epsilon();
  return a.shape() == b.shape() &&
         std::equal(a.begin(), a.end(), b.begin(), [&](const T& x, const T& y) { return std::abs(x - y) <= allowed; });
}

template <class T>
bool orthonormal(const nd::NDArray<T>& q) {
  const int64_t n = q.shape()[1];
  return near(times(adjoint(q), q), matrix_of<T>(n, n, [](int64_t i, int64_t j) { return i == j ? 1.0 : 0.0; }));
}

bool same_bits(const Array& a, const Array& b) {
  return a.shape() == b.shape() && std::memcmp(a.data(), b.data(), static_cast<std::size_t>(a.nbytes())) == 0;
}

template <class T>
void check_svd(const nd::NDArray<T>& a) {
  const auto [u, s, vh] = la::svd(a);
  CHECK((orthonormal(u) && orthonormal(vh)));
  CHECK(std::is_sorted(s.begin(), s.end(), std::greater<>()));
  CHECK(near(times(times(u, diagonal<T>(s, a.shape()[0], a.shape()[1])), vh), a));
  CHECK(near(la::svdvals(a), s));
}

template <class T>
void check_eigh(const nd::NDArray<T>& a) {
  const auto [w, v] = la::eigh(a);
  CHECK(orthonormal(v));
  CHECK(std::is_sorted(w.begin(), w.end()));
  CHECK(near(times(times(v, diagonal<T>(w, w.size(), w.size())), adjoint(v)), a));
  CHECK(near(la::eigvalsh(a, {.UPLO = 'U'}), w));
}

template <class T>
void check_eig(const nd::NDArray<T>& a) {
  const auto [w, v] = la::eig(a);
  const int64_t n = w.size();
  // The shift keeps the scale of `a` in the comparison, even if all its eigenvalues are zero.
  const double shift = la::svdvals(a)(0);
  const auto shifted = matrix_of<Z>(n, n, [&](int64_t i, int64_t j) { return a(i, j) + (i == j ? shift : 0); });
  CHECK(near(times(shifted, v),
             matrix_of<Z>(n, n, [&, &w = w, &v = v](int64_t i, int64_t j) { return v(i, j) * (w(j) + shift); })));
}

template <class T>
void check_all(int64_t n, double scale) {
  CAPTURE(n, scale);
  const auto scaled = [&](nd::NDArray<T> x) {
    for (T& element : x) element *= scale;
    return x;
  };
  const auto plain = scrambled<T>({n + 3, n});
  const auto tall = scaled(plain);
  const auto square = scaled(scrambled<T>({n, n}));
  const auto definite = scaled(times(adjoint(plain), plain));
  const auto lower = la::cholesky(definite);
  CHECK(near(times(lower, adjoint(lower)), definite));
  const auto right = times(square, scrambled<T>({n, 9}));
  CHECK(near(times(square, la::solve(square, right)), right));
  const auto [q, r] = la::qr(tall);
  CHECK((orthonormal(q) && near(times(q, r), tall)));
  CHECK(near(times(tall, la::lstsq(tall, tall).x), tall));
  check_svd(tall);
  check_svd(adjoint(tall));
  check_eigh(definite);
  check_eig(square);
}

}  // namespace

TEST_CASE("inverses, systems and determinants") {
  CHECK(is<double>(nd::linalg::inv(nd::NDArray<double>{{0, 2}, {4, 0}}), {2, 2}, {0, 0.25, 0.5, 0}));
  CHECK_THROWS_AS(nd::linalg::solve(nd::NDArray<double>{{1, 2}, {2, 4}}, nd::NDArray<double>{1, 1}), nd::LinAlgError);
  const Array a{{1, 2}, {3, 4}};
  CHECK(is<double>(la::solve(a.transpose() * 2, Array{14, 20}), {2}, {1, 2}, 8));
  CHECK(is<double>(la::solve(a, {5, 11}), {2}, {1, 2}, 8));
  CHECK(is<double>(la::det(nd::NDArray<int>{{1, 2}, {3, 4}}), {}, {-2}, 2));
  CHECK(is<double>(la::det(nd::NDArray<bool>{{false, true}, {true, true}}), {}, {-1}));
  CHECK(is<float>(la::inv(nd::NDArray<float>{{4}}), {1, 1}, {0.25F}));
  CHECK(is<double>(la::det(Array{{1e300, 0, 0}, {0, 1e300, 0}, {0, 0, -1e-300}}), {}, {-1e300}, 2));
  const auto [sign, logarithm] = la::slogdet(Array{{0, 1e300}, {1e300, 0}});
  CHECK((is<double>(sign, {}, {-1}) && is<double>(logarithm, {}, {600 * std::numbers::ln10}, 2)));
  CHECK(is<double>(la::matrix_power(a, -2), {2, 2}, {5.5, -2.5, -3.75, 1.75}, 8));
  CHECK(is<double>(la::matrix_power(Array{{-1}}, std::numeric_limits<int64_t>::min()), {1, 1}, {1}));
  CHECK(is<double>(la::cond(Array{{1, 2}, {2, 4}}, {.p = 1}), {}, {infinity}));
}

TEST_CASE("keywords choose the type of the result") {
  const Array a{{3, 0}, {4, 5}};
  CHECK(is<double>(la::qr(a).Q, {2, 2}, {-0.6, -0.8, -0.8, 0.6}, 4));
  CHECK(is<double>(la::qr(a, {.mode = la::QRMode::r}), {2, 2}, {-5, -4, 0, 3}, 4));
  CHECK(is<double>(la::qr(a, {.mode = la::QRMode::raw}).tau, {2}, {1.6, 0}, 4));
  CHECK(is<double>(la::svd(a, {.compute_uv = false}), {2}, {std::sqrt(45.), std::sqrt(5.)}, 4));
  const Array x{0, 1, 2, 3};
  const Array y{0, 1, 1, 4};
  CHECK(is<double>(nd::polyfit(x, y, 1), {2}, {1.2, -0.3}, 32));
  CHECK(is<double>(nd::polyfit(x, y, 1, {.full = true}).residuals, {1}, {1.8}, 32));
  CHECK(is<double>(nd::polyfit(x, y, 1, {.cov = true}).V, {2, 2}, {0.18, -0.27, -0.27, 0.63}, 32));
  CHECK(is<Z>(nd::roots({0, 1, 0, 4, 0}), {3}, {Z(0, 2), Z(0, -2), 0}, 4));
}

TEST_CASE("factors multiply back, at each size and scale") {
  for (const int64_t n : {1, 4, 8, 13, 17, 53}) check_all<double>(n, 1), check_all<Z>(n, 1);
  for (const double scale : {1e300, 1e-300}) {
    for (const int64_t n : {3, 27}) check_all<double>(n, scale), check_all<Z>(n, scale);
  }
  check_svd(scrambled({70, 11}));
}

TEST_CASE("matrices on which iterations deflate, stall or cycle") {
  for (const int64_t n : {4, 7, 54}) {
    CAPTURE(n);
    const auto of = [&](auto element) { return matrix_of<double>(n, n, element); };
    const Array zeros = nd::zeros({n, n});
    const Array ones = nd::ones({n, n});
    const Array hilbert = of([](int64_t i, int64_t j) { return 1 / static_cast<double>(i + j + 1); });
    const Array wilkinson = of(
        [&](int64_t i, int64_t j) { return static_cast<double>(i == j ? std::abs(i - n / 2) : std::abs(i - j) == 1); });
    for (const Array& a : {zeros, ones, hilbert, wilkinson}) check_eigh(a), check_svd(a), check_eig(a);
    const Array cycle = of([&](int64_t i, int64_t j) { return i == (j + 1) % n; });
    const Array jordan = of([](int64_t i, int64_t j) { return i == j + 1; });
    for (const Array& a : {cycle, jordan, la::qr(scrambled({n, n})).Q}) check_svd(a), check_eig(a);
    CHECK(std::ranges::count(la::eigvals(jordan), Z{}) == n);
  }
}

TEST_CASE("balancing keeps small roots accurate") {
  // (x - 1e-8) (x - 1) (x - 1e8), on which NumPy is 5434 ULPs off.
  auto found = nd::roots({1., -(1e8 + 1 + 1e-8), 1e8 + 1 + 1e-8, -1.});
  std::sort(found.data(), found.data() + 3, [](const Z& a, const Z& b) { return a.real() < b.real(); });
  CHECK(is<Z>(found, {3}, {1e-8, 1, 1e8}, 5500));
}

TEST_CASE("a result depends on neither the matrix's place nor the threads") {
  const auto results = [](const nd::View<const double>& a, int which) {
    return which == 0 ? la::inv(a) : which == 1 ? la::qr(a).Q : which == 2 ? la::eigh(a).eigenvectors : la::svd(a).Vh;
  };
  for (const auto& shape : {nd::Shape{1027, 8, 8}, nd::Shape{21, 3, 3}, nd::Shape{11, 30, 30}}) {
    Array stack = scrambled(shape);
    stack(5, _, _) = nd::eye(shape[1]);
    for (int which = 0; which < 4; ++which) {
      const Threads one(1);
      const Array all = results(stack, which);
      for (const int64_t i : {0, 5, 10}) CHECK(same_bits(all(i, _, _), results(stack(i, _, _), which)));
      const Threads three(3);
      CHECK(same_bits(all, results(stack, which)));
    }
  }
}

TEST_CASE("empty matrices and stacks") {
  CHECK(is<double>(la::det(nd::zeros({2, 0, 0})), {2}, {1, 1}));
  CHECK(is<double>(la::inv(nd::zeros({0, 3, 3})), {0, 3, 3}, {}));
  CHECK(is<double>(la::svd(nd::zeros({2, 0})).U, {2, 2}, {1, 0, 0, 1}));
  CHECK(is<double>(la::qr(nd::zeros({2, 0}), {.mode = la::QRMode::complete}).Q, {2, 2}, {1, 0, 0, 1}));
  CHECK(is<double>(la::lstsq(nd::zeros({3, 0}), Array{2, 1, 1}).residuals, {1}, {6}));
  CHECK(is<double>(la::lstsq(scrambled({3, 2}), nd::zeros({3, 0})).x, {2, 0}, {}));
  CHECK(is<double>(la::pinv(nd::zeros({0, 3})), {3, 0}, {}));
  CHECK(is<int64_t>(la::matrix_rank(nd::zeros({0, 3})), {}, {0}));
}

TEST_CASE("infinity and NaN throw or spread, as in NumPy") {
  for (const int64_t n : {3, 30}) {
    Array a = nd::eye(n);
    a(0, 1) = missing;
    CHECK(std::ranges::count(la::eigvalsh(a), 1.0) == n);
    CHECK(same_bits(la::cholesky(a), nd::eye(n)));
    CHECK(std::isnan(la::cholesky(a, {.upper = true})(-1, -1)));
    CHECK(std::isnan(la::inv(a)(0, 1)));
    CHECK(std::isnan(la::cond(a).item()));
    CHECK_THROWS_AS(la::eigvalsh(a, {.UPLO = 'U'}), nd::LinAlgError);
    CHECK_THROWS_AS(la::eigvals(a), nd::LinAlgError);
    a(0, 1) = infinity;
    CHECK_THROWS_AS(la::svdvals(a), nd::LinAlgError);
    CHECK_THROWS_AS(la::lstsq(a, a), nd::LinAlgError);
    CHECK(is<double>(la::cond(a), {}, {infinity}));
  }
  CHECK_THROWS_AS(la::matrix_rank(Array{{1, missing}, {missing, 1}}, {.hermitian = true}), nd::LinAlgError);
  CHECK(is<double>(la::eigvalsh(Array{{{1, 0}, {missing, 1}}, {{2, 0}, {0, 1}}}), {2, 2}, {missing, missing, 1, 2}));
}

TEST_CASE("errors name the function and the rule") {
  const Array wide = nd::ones({2, 3});
  const Array square = nd::eye(2);
  CHECK_THROWS_WITH(la::inv(wide), "inv: the last two axes of shape (2, 3) must be equal");
  CHECK_THROWS_WITH(la::qr(Array{1}), "qr: shape (1,) must have at least 2 axes");
  CHECK_THROWS_WITH(la::cholesky(Array{{1, 2}, {2, 1}}), "cholesky: the matrix is not positive definite");
  CHECK_THROWS_AS(la::cholesky(nd::zeros({20, 20})), nd::LinAlgError);
  CHECK_THROWS_AS(la::inv(nd::ones({20, 20})), nd::LinAlgError);
  CHECK_THROWS_AS(la::solve(square, Array{1, 2, 3}), nd::ShapeError);
  CHECK_THROWS_WITH(la::eigh(square, {.UPLO = 'X'}), ContainsSubstring("UPLO 'X'"));
  CHECK_THROWS_WITH(la::pinv(square, {.rcond = 0.1, .rtol = 0.1}), ContainsSubstring("both"));
  CHECK_THROWS_WITH(la::matrix_rank(square, {.tol = 0.1, .rtol = 0.1}), ContainsSubstring("both"));
  CHECK_THROWS_WITH(la::matrix_power(nd::NDArray<int64_t>{{2}}, -1), ContainsSubstring("astype"));
  CHECK_THROWS_AS(nd::polyfit(Array{1, 2}, Array{1, 2}, std::numeric_limits<int64_t>::max()), nd::ShapeError);
}

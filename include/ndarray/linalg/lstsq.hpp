// Least squares.
#pragma once

#include <ndarray/core/keyword.hpp>
#include <ndarray/linalg/working.hpp>
#include <ndarray/ops/creation.hpp>

#include <complex>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd {

namespace linalg {

struct LstsqOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// Singular values up to this part of the largest count as zero. By default, epsilon times the longer side.
  detail::Keyword<double> rcond = detail::Keyword<double>();
};

template <class T>
struct LstsqResult {
  NDArray<T> x;
  /// The sum of squares for each column of b. It is empty unless `a` is tall and of full rank.
  NDArray<detail::Real<T>> residuals;
  std::int64_t rank = 0;
  NDArray<detail::Real<T>> s;
};

}  // namespace linalg

namespace detail::inline NDARRAY_TARGET {

template <class T>
linalg::LstsqResult<T> least_squares(const char* function, const View<const T>& a, const View<const T>& b,
                                     Keyword<double> rcond) {
  if (a.ndim() != 2 || b.ndim() < 1 || b.ndim() > 2 || a.shape()[0] != b.shape()[0]) {
    fail<LinAlgError>({function, ": shapes ", a.shape(), " and ", b.shape(), " must be (m, n), and (m,) or (m, k)"});
  }
  require_finite(function, a);
  const std::int64_t m = a.shape()[0];
  const std::int64_t n = a.shape()[1];
  const std::int64_t count = b.ndim() == 1 ? 1 : b.shape()[1];
  const Matrix<const T> right{b.data(), m, count, layout_of(b).stride(0), layout_of(b).stride(b.ndim() - 1)};
  linalg::LstsqResult<T> result{nd::zeros<T>(b.ndim() == 1 ? Shape(n) : Shape{n, count}), nd::zeros<Real<T>>(count), 0,
                                new_array<Real<T>>(function, lesser(m, n))};
  double* residuals = result.residuals.data();
  if (a.size() == 0) {
    dense::for_each(right, [&](const T& x, std::int64_t /*row*/, std::int64_t j) { residuals[j] += std::norm(x); });
  } else {
    constexpr double epsilon = std::numeric_limits<double>::epsilon();
    const double cutoff = rcond.value_or(epsilon * static_cast<double>(larger(m, n)));
    // As in LAPACK, a cutoff that is not between 0 and 1 stands for the precision of the type.
    converge(function, LeastSquares<T>{stack_of(a, {}), right, cutoff > 0 && cutoff < 1 ? cutoff : epsilon / 2,
                                       row_major(result.x.data(), n, count), residuals, &result.rank, result.s.data()});
  }
  if (result.rank != n || m <= n) result.residuals = NDArray<Real<T>>();
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// The shortest x among those that bring `matmul(a, x)` nearest to b. `a` is one matrix.
template <detail::Decomposable A, detail::Decomposable B, class T = detail::Decomposed<A, B>>
[[nodiscard]] LstsqResult<T> lstsq(A&& a, B&& b, const LstsqOptions& options = {}) {
  using namespace detail;
  auto [x, residuals, rank, s] =
      least_squares("lstsq", widened<T>(std::forward<A>(a)), widened<T>(std::forward<B>(b)), options.rcond);
  return {narrowed<T>(std::move(x)), narrowed<Real<T>>(std::move(residuals)), rank, narrowed<Real<T>>(std::move(s))};
}

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

// Polynomials fitted to samples. The highest power comes first.
#pragma once

#include <ndarray/linalg/lstsq.hpp>
#include <ndarray/linalg/matmul.hpp>
#include <ndarray/linalg/solve.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd {

struct PolyfitOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// As in lstsq. By default, epsilon times the number of points.
  detail::Keyword<double> rcond = detail::Keyword<double>();
  /// A weight for each residual before it is squared.
  detail::Values<double> w = {};
};

/// `full = true` selects the overload that returns a PolyfitResult.
struct PolyfitFullOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Keyword<double> rcond = detail::Keyword<double>();
  detail::Literally<true> full;
  detail::Values<double> w = {};
};

/// NumPy's `cov=True` and `cov="unscaled"`.
struct PolyfitCov {
  enum Unscaled : std::uint8_t { unscaled };
  consteval PolyfitCov(bool wanted) : scaled(wanted) { detail::Literally<true>{wanted}; }
  constexpr PolyfitCov(Unscaled /*rule*/) : scaled(false) {}
  bool scaled;
};

/// `cov` selects the overload that returns a PolyfitCovResult.
struct PolyfitCovOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Keyword<double> rcond = detail::Keyword<double>();
  detail::Values<double> w = {};
  PolyfitCov cov;
};

template <class T>
struct PolyfitResult {
  NDArray<T> p;
  NDArray<detail::Real<T>> residuals;
  std::int64_t rank = 0;
  NDArray<detail::Real<T>> singular_values;
  double rcond = 0;
};

template <class T>
struct PolyfitCovResult {
  NDArray<T> p;
  NDArray<T> V;
};

namespace detail::inline NDARRAY_TARGET {

/// NumPy's matrix of powers is always in double precision.
template <class X, class Y>
using Fitted = Working<Decomposed<X, Y>>;

template <class T>
struct Fit {
  template <class X, class Y, class Options>
  Fit(X&& x, Y&& y, std::int64_t degree, const Options& options) {
    const double epsilon = std::numeric_limits<Real<Decomposed<X>>>::epsilon();
    result.rcond = options.rcond.value_or(static_cast<double>(x.size()) * epsilon);
    solve(packed_as<T>(std::forward<X>(x)), evaluate<T>(std::forward<Y>(y)), degree, options.w);
  }

  void solve(const View<const T>& x, NDArray<T> y, std::int64_t degree, const Values<Real<T>>& weights) {
    const std::int64_t m = x.size();
    if (degree < 0) fail<ValueError>({"polyfit: the degree ", degree, " is negative"});
    if (x.ndim() != 1 || m == 0 || y.ndim() < 1 || y.ndim() > 2 || y.shape()[0] != m) {
      fail<ShapeError>(
          {"polyfit: shapes ", x.shape(), " and ", y.shape(), " must be (m,), and (m,) or (m, k), with m > 0"});
    }
    if (weights.given() && weights.shape() != x.shape()) {
      fail<ShapeError>({"polyfit: the weights have shape ", weights.shape(), " and not ", x.shape()});
    }
    const std::int64_t order = add_extents(degree, 1);
    const std::int64_t count = y.size() / m;
    powers = new_array<T>("polyfit", {order, m});
    lengths = new_array<T>("polyfit", order);
    T* row = powers.data() + degree * m;
    for (std::int64_t i = 0; i < m; ++i) row[i] = weights.given() ? weights.data()[i * weights.layout().stride(0)] : 1;
    if (weights.given())
      dense::for_each(row_major(y.data(), m, count),
                      [&](T& value, std::int64_t i, std::int64_t /*j*/) { value *= std::real(row[i]); });
    for (std::int64_t j = degree; j >= 0; --j) {
      row = powers.data() + j * m;
      if (j > 0) std::transform(row, row + m, x.data(), row - m, lane::multiply<T>);
      T sum{};
      for (std::int64_t i = 0; i < m; ++i) sum += lane::multiply(row[i], row[i]);
      const T factor = 1.0 / (lengths.data()[j] = std::sqrt(sum));
      for (std::int64_t i = 0; i < m; ++i) row[i] = lane::multiply(row[i], factor);
    }
    auto [p, residuals, rank, values] = least_squares<T>("polyfit", nd::transpose(powers), y, result.rcond);
    for (std::int64_t i = 0; i < p.size(); ++i) p.data()[i] /= lengths.data()[i / count];
    result = {std::move(p), std::move(residuals), rank, std::move(values), result.rcond};
  }

  /// With a last axis for the columns of y, if it has any.
  [[nodiscard]] NDArray<T> covariance(bool scaled) const {
    const std::int64_t order = lengths.size();
    const std::int64_t freedom = powers.shape()[1] - order;
    const NDArray<T> inverse = inverted<T>("polyfit", nd::matmul(powers, nd::transpose(powers)));
    if (scaled && (freedom <= 0 || result.rank != order)) {
      fail<ValueError>({"polyfit: a scaled covariance needs more than ", order, " points, and a fit of full rank"});
    }
    const std::int64_t count = scaled ? result.residuals.size() : 1;
    auto matrix = new_array<T>("polyfit", result.p.ndim() == 1 ? Shape{order, order} : Shape{order, order, count});
    for (std::int64_t i = 0; i < matrix.size(); ++i) {
      const std::int64_t cell = i / count;
      const double factor = scaled ? result.residuals.data()[i % count] / static_cast<double>(freedom) : 1;
      matrix.data()[i] = inverse.data()[cell] / (lengths.data()[cell / order] * lengths.data()[cell % order]) * factor;
    }
    return matrix;
  }

  NDArray<T> powers;   // A row for each, weighted, and divided by its length.
  NDArray<T> lengths;  // As in NumPy, the root of the sum of squares, with no conjugate.
  PolyfitResult<T> result;
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// The polynomial of that degree which is nearest to the points. Each column of a matrix y has its own.
template <detail::Decomposable X, detail::Decomposable Y, class T = detail::Fitted<X, Y>>
[[nodiscard]] NDArray<T> polyfit(X&& x, Y&& y, Int deg, const PolyfitOptions& options = {}) {
  return detail::Fit<T>(std::forward<X>(x), std::forward<Y>(y), deg, options).result.p;
}

template <detail::Decomposable X, detail::Decomposable Y, class T = detail::Fitted<X, Y>>
[[nodiscard]] PolyfitResult<T> polyfit(X&& x, Y&& y, Int deg, const PolyfitFullOptions& options) {
  return detail::Fit<T>(std::forward<X>(x), std::forward<Y>(y), deg, options).result;
}

template <detail::Decomposable X, detail::Decomposable Y, class T = detail::Fitted<X, Y>>
[[nodiscard]] PolyfitCovResult<T> polyfit(X&& x, Y&& y, Int deg, const PolyfitCovOptions& options) {
  detail::Fit<T> fit(std::forward<X>(x), std::forward<Y>(y), deg, options);
  NDArray<T> covariance = fit.covariance(options.cov.scaled);
  return {std::move(fit.result.p), std::move(covariance)};
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

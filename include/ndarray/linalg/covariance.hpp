// Covariances and correlation coefficients.
#pragma once

#include <ndarray/array/borrow.hpp>
#include <ndarray/core/keyword.hpp>
#include <ndarray/linalg/products.hpp>
#include <ndarray/ops/join.hpp>
#include <ndarray/ops/rounding.hpp>
#include <ndarray/ops/truth.hpp>

#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd {

struct CorrelationOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// Whether each row is a variable, and each column an observation.
  bool rowvar = true;
};

inline namespace NDARRAY_TARGET {

struct CovarianceOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool rowvar = true;
  bool bias = false;
  /// By default 1, or 0 with `bias`.
  detail::Keyword<std::int64_t> ddof = detail::Keyword<std::int64_t>();
  /// How many times each observation was made.
  detail::Values<double> fweights = detail::Values<double>();
  /// How much each observation counts.
  detail::Values<double> aweights = detail::Values<double>();
};

}  // namespace NDARRAY_TARGET

namespace detail::inline NDARRAY_TARGET {

template <class DType, class... X>
using CovarianceType = Chosen<DType, Promote<ProductOf<X...>, double>>;

/// With a row for each variable.
template <class T, class X>
View<const T> variables(const char* function, X&& x, bool rowvar, bool second = false) {
  static_assert(Floating<T> || Complex<T>, "the dtype of a covariance is float, double or complex");
  require_rank(function, x.shape(), 0, 2);
  const bool vector = x.ndim() == 1 || (second && x.ndim() == 2 && x.shape()[0] == 1);
  const auto matrix = with_rank(view_as<T>(std::forward<X>(x)), 2);
  return rowvar || vector ? matrix : matrix.transpose();
}

template <class T, class X, class Y>
View<const T> both_variables(const char* function, X&& x, Y&& y, bool rowvar) {
  const auto first = variables<T>(function, std::forward<X>(x), rowvar);
  const auto second = variables<T>(function, std::forward<Y>(y), rowvar, true);
  if (first.shape()[0] == 0) return first;
  if (first.shape()[1] != second.shape()[1]) {
    fail<ShapeError>({function, ": the arrays have ", first.shape()[1], " and ", second.shape()[1], " observations"});
  }
  return View<const T>(nd::concatenate({first, second}));
}

template <class R>
NDArray<R> observation_weights(const CovarianceOptions& options, std::int64_t count) {
  auto weights = nd::ones<R>(count);
  for (const Values<Deferred<double, R>>* given : {&options.fweights, &options.aweights}) {
    if (!given->given()) continue;
    const bool counts = given == &options.fweights;
    const char* name = counts ? "fweights" : "aweights";
    const auto values = given->view();
    if (values.shape() != Shape(count))
      fail<ShapeError>({"cov: ", name, " of shape ", values.shape(), " do not fit ", count, " observations"});
    for (const double weight : values) {
      if (weight < 0 || (counts && weight != std::floor(weight))) {
        fail<ValueError>(
            {"cov: ", name, counts ? " must be whole numbers, and not negative" : " must not be negative"});
      }
    }
    weights *= values;
  }
  return weights;
}

template <class T>
NDArray<T> covariance(const View<const T>& x, const CovarianceOptions& options) {
  using R = Real<T>;
  const std::int64_t size = x.shape()[0];
  if (size == 0) return nd::zeros<T>({0, 0});
  const auto ddof = static_cast<double>(options.ddof.value_or(options.bias ? 0 : 1));
  // The deviations keep the order that the data have in memory.
  const OrderOptions order{.order = magnitude(x.strides()[0]) < magnitude(x.strides()[1]) ? Order::F : Order::C};
  NDArray<T> result;
  double freedom = static_cast<double>(x.shape()[1]) - ddof;
  if (options.fweights.given() || options.aweights.given()) {
    const NDArray<R> weights = observation_weights<R>(options, x.shape()[1]);
    const double total = nd::sum(weights);
    if (total == 0) fail<ValueError>({"cov: the weights add up to zero"});
    const Values<Deferred<double, T>>& aweights = options.aweights;
    freedom = total - ddof * (aweights.given() ? nd::vdot(weights, aweights.view()) / total : 1);
    const NDArray<T> deviations = nd::copy(x - (nd::matmul(x, weights) / total)(_, newaxis), order);
    result = nd::matmul(deviations, nd::copy(conjugated(deviations) * weights, order).transpose());
  } else {
    const NDArray<T> deviations = nd::copy(x - nd::mean(x, 1, {.keepdims = true}), order);
    result = nd::matmul(deviations, conjugated(deviations.transpose()));
  }
  result *= freedom <= 0 ? std::numeric_limits<double>::infinity() : 1 / freedom;
  if (size == 1) return with_shape(std::move(result), {});
  return result;
}

template <class T>
NDArray<T> correlation(const View<const T>& x) {
  NDArray<T> c = covariance(x, {});
  if (c.ndim() == 0) return c / c;
  const NDArray<Real<T>> deviations = nd::sqrt(nd::real(c.diagonal()));
  c.assign(c / deviations(_, newaxis) / deviations);
  const auto parts = nd::borrow(reinterpret_cast<Real<T>*>(c.data()), c.size() * (Complex<T> ? 2 : 1));
  parts.assign(nd::clip(parts, -1, 1));
  return c;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// The matrix of covariances, in double unless a dtype is given. For one variable it has no axes.
template <class DType = Inferred, detail::NumericArray X, class T = detail::CovarianceType<DType, X>>
[[nodiscard]] NDArray<T> cov(X&& x, const CovarianceOptions& options = {}) {
  return detail::covariance(detail::variables<T>("cov", std::forward<X>(x), options.rowvar), options);
}

/// Of the variables of both arrays.
template <class DType = Inferred, detail::NumericArray X, detail::NumericArray Y,
          class T = detail::CovarianceType<DType, X, Y>>
[[nodiscard]] NDArray<T> cov(X&& x, Y&& y, const CovarianceOptions& options = {}) {
  return detail::covariance(detail::both_variables<T>("cov", std::forward<X>(x), std::forward<Y>(y), options.rowvar),
                            options);
}

/// Pearson's coefficients.
template <class DType = Inferred, detail::NumericArray X, class T = detail::CovarianceType<DType, X>>
[[nodiscard]] NDArray<T> corrcoef(X&& x, const CorrelationOptions& options = {}) {
  return detail::correlation(detail::variables<T>("corrcoef", std::forward<X>(x), options.rowvar));
}

template <class DType = Inferred, detail::NumericArray X, detail::NumericArray Y,
          class T = detail::CovarianceType<DType, X, Y>>
[[nodiscard]] NDArray<T> corrcoef(X&& x, Y&& y, const CorrelationOptions& options = {}) {
  return detail::correlation(
      detail::both_variables<T>("corrcoef", std::forward<X>(x), std::forward<Y>(y), options.rowvar));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

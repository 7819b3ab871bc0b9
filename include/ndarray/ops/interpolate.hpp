// Functions given by samples or by coefficients: interp and polyval.
#pragma once

#include <ndarray/ops/differences.hpp>
#include <ndarray/ops/search.hpp>
#include <ndarray/ops/sort.hpp>
#include <ndarray/ops/take.hpp>

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace nd {

inline namespace NDARRAY_TARGET {

template <class T>
struct InterpOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// The values outside the samples. By default, the first and the last.
  detail::Values<T> left = detail::Values<T>();
  detail::Values<T> right = detail::Values<T>();
  /// With a period, the positions need not be in order, and nothing is outside.
  detail::Values<double> period = detail::Values<double>();
};

}  // namespace NDARRAY_TARGET

namespace detail::inline NDARRAY_TARGET {

/// The value at x, given how many of the positions are at or below it.
template <class T>
struct Interpolate : Operation {
  static constexpr const char* name = "interp";
  static constexpr int cost = 7;

  T operator()(double x, std::int64_t below) const {
    if (std::isnan(x) && count > 1) return x;
    if (below == 0) return left;
    const std::int64_t i = below - 1;
    if (below == count) return x > positions[i] ? right : values[i];
    if (x == positions[i]) return values[i];
    const auto between = [&](double from, double to) {
      const double slope = (to - from) / (positions[below] - positions[i]);
      double y = lane::multiply(slope, x - positions[i]) + from;
      if (std::isnan(y)) y = lane::multiply(slope, x - positions[below]) + to;
      return std::isnan(y) && from == to ? from : y;
    };
    if constexpr (Complex<T>) {
      return {between(values[i].real(), values[below].real()), between(values[i].imag(), values[below].imag())};
    } else {
      return between(values[i], values[below]);
    }
  }

  const double* positions;
  const T* values;
  std::int64_t count;
  T left;
  T right;
};

template <class T, class R>
NDArray<T> interpolated(View<const R> x, View<const R> positions, View<const T> values,
                        const InterpOptions<T>& options) {
  if (positions.ndim() != 1 || (positions.size() == 0 && x.size() > 0) || positions.shape() != values.shape()) {
    fail<ShapeError>(
        {"interp: shapes ", positions.shape(), " and ", values.shape(), " must be one length, which is not zero"});
  }
  const Values<R>& given = options.period;
  const R period = given.given() ? std::abs(given.view().item()) : 1;
  if (period == 0) fail<ValueError>({"interp: the period cannot be zero"});
  if (x.size() == 0) return new_array<T>("interp", x.shape());
  if (given.given()) {
    x = nd::eval(x % period);
    const NDArray<R> wrapped = positions % period;
    const auto order = nd::argsort(wrapped, {.stable = true});
    const auto round = joined<Deferred<std::int64_t, T>>("interp", {order(slice(-1, _)), order, order(slice(1))}, 0);
    NDArray<R> extended = wrapped(round);
    extended(0) -= period;
    extended(-1) += period;
    positions = extended;
    values = nd::eval(values(round));
  }
  positions = packed(positions);
  values = packed(values);
  const Interpolate<T> op{{},
                          positions.data(),
                          values.data(),
                          values.size(),
                          options.left.given() ? options.left.view().item() : values(0),
                          options.right.given() ? options.right.view().item() : values(-1)};
  return make_expression<R, std::int64_t>(op, x, nd::searchsorted(positions, x, {.side = Side::right}));
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// Linear interpolation between samples at increasing positions. A scalar gives a scalar.
template <ArrayOrNumber X, class Samples = detail::Values<double>,
          class T = std::conditional_t<Complex<detail::TypeIn<Samples>>, std::complex<double>, double>>
[[nodiscard]] auto interp(X&& x, const detail::Values<double>& positions, Samples&& samples,
                          const InterpOptions<std::type_identity_t<T>>& options = {}) {
  using R = detail::Deferred<double, X>;
  NDArray<T> result = detail::interpolated<T, R>(detail::view_as<R>(std::forward<X>(x)), positions.view(),
                                                 detail::Values<T>(std::forward<Samples>(samples)).view(), options);
  if constexpr (ArrayLike<X>)
    return result;
  else
    return result.item();
}

/// The polynomial with these coefficients, the highest power first, by Horner's rule. A scalar gives a scalar.
template <ArrayLike P, ArrayOrNumber X, class T = typename detail::Common<P, X>::type>
[[nodiscard]] auto polyval(P&& p, X&& x) {
  const View<const T> coefficients = detail::view_as<T>(std::forward<P>(p));
  detail::require_rank("polyval", coefficients.shape(), 1, 1);
  if constexpr (ArrayLike<X>) {
    const View<const T> points = detail::view_as<T>(std::forward<X>(x));
    auto result = nd::zeros<T>(points.shape());
    for (const T& coefficient : coefficients) result.assign(result * points + coefficient);
    return result;
  } else {
    const T point = detail::element_from<T>("polyval", x);
    T result{};
    for (const T& coefficient : coefficients)
      result = detail::lane::add(detail::lane::multiply(result, point), coefficient);
    return result;
  }
}

template <ArrayOrNumber X, Number C>
[[nodiscard]] auto polyval(std::initializer_list<C> p, X&& x) {
  return nd::polyval(nd::array<detail::DefaultType<C>>(p), std::forward<X>(x));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Medians, quantiles and percentiles. A NaN makes the result NaN, unless the function's name starts with `nan`.
#pragma once

#include <ndarray/ops/order_statistics.hpp>
#include <ndarray/ops/quantile_weights.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {
inline namespace NDARRAY_TARGET {

/// With no axis and a scalar q, the options that lack `keepdims` select the overload that returns a scalar.
struct ScalarQuantileOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Quantile method = Quantile::linear;
  detail::Values<double> weights = detail::Values<double>();
};

struct QuantileOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Quantile method = Quantile::linear;
  bool keepdims = false;
  detail::Values<double> weights = detail::Values<double>();
};

}  // namespace NDARRAY_TARGET

namespace detail::inline NDARRAY_TARGET {

struct QuantileRule {
  [[nodiscard]] std::int64_t size() const { return count; }
  [[nodiscard]] Placement place(std::size_t statistic, std::int64_t elements) const {
    return place_quantile(method, q[statistic], elements);
  }
  template <class R, class T>
  static R blend(T low, T high, double fraction) {
    return interpolate<R>(low, high, fraction);
  }

  Quantile method;
  const double* q;
  std::int64_t count;
};

/// Fractions from 0 to 1, or for percentiles, from 0 to 100.
template <class F>
NDArray<F> checked_fractions(const char* function, const View<const F>& q, int whole) {
  if (q.ndim() > 2) fail<ShapeError>({function, ": q has shape ", q.shape(), ", and may have at most two axes"});
  auto fractions = new_array<F>(function, q.shape());
  F* next = fractions.data();
  for (const F value : q) {
    if (!(value >= 0 && value <= whole)) {
      fail<ValueError>({function, ": element ", next - fractions.data(), " of q is not from 0 to ", whole});
    }
    *next++ = value / whole;
  }
  return fractions;
}

template <class R, class T, class F>
NDArray<R> quantiles(const View<const T>& x, const Values<F>& q, int whole, const ToArray& to, Quantile method,
                     const Values<F>& weights, bool skip_nan) {
  const NDArray<F> fractions = checked_fractions(to.function, q.view(), whole);
  const Samples samples(x.shape(), to, q.shape());
  if (samples.length == 0 && !skip_nan) {
    fail<ValueError>({to.function, ": shape ", x.shape(), " has no elements along the reduced axes to choose from"});
  }
  if (!weights.given()) {
    return order_statistics<R>(to.function, x, samples, QuantileRule{method, fractions.data(), q.size()}, skip_nan);
  }
  if (method != Quantile::inverted_cdf) fail<ValueError>({to.function, ": only the method inverted_cdf takes weights"});
  return weighted_quantiles<R>(x, samples, run_of(fractions), weights.view(), to, skip_nan);
}

template <class X>
concept RealArray = ArrayLike<X> && (Integer<ElementOf<X>> || kind_of<ElementOf<X>> == Kind::floating);

/// A scalar, braces, a range or an array.
template <class Q>
concept Fractions = std::convertible_to<Q, Values<double>>;

/// A scalar q is weak, and any other counts as double unless it is an array of floats.
template <class T, class Q>
using QuantileType = std::conditional_t<Number<std::remove_cvref_t<Q>>, Quotient<T>,
                                        std::conditional_t<std::same_as<TypeIn<Q>, float>, Promote<T, float>, double>>;

/// The axes of q come first in the result. The overloads follow those of a reduction.
struct QuantileFunction {
  template <RealArray X, Fractions Q = Values<double>>
  [[nodiscard]] auto operator()(X&& x, Q&& q, const ScalarQuantileOptions& options = {}) const {
    auto result = run(std::forward<X>(x), std::forward<Q>(q), {name, nullptr, false}, options);
    if constexpr (Number<std::remove_cvref_t<Q>>) {
      return *result.data();
    } else {
      return result;
    }
  }

  template <RealArray X, Fractions Q = Values<double>, std::same_as<QuantileOptions> O = QuantileOptions>
  [[nodiscard]] auto operator()(X&& x, Q&& q, const O& options) const {
    return run(std::forward<X>(x), std::forward<Q>(q), {name, nullptr, options.keepdims}, options);
  }

  template <RealArray X, Fractions Q = Values<double>, AxisList A = Axes>
  [[nodiscard]] auto operator()(X&& x, Q&& q, const A& axes, const QuantileOptions& options = {}) const {
    const Shape list = axis_list(axes);
    return run(std::forward<X>(x), std::forward<Q>(q), {name, &list, options.keepdims}, options);
  }

  template <RealArray X, Fractions Q = Values<double>, class T>
  View<T> operator()(X&& x, Q&& q, const QuantileOptions& options, const Out<T>& out) const {
    return deliver(name, (*this)(std::forward<X>(x), std::forward<Q>(q), options), out);
  }

  template <RealArray X, Fractions Q = Values<double>, class T>
  View<T> operator()(X&& x, Q&& q, const Out<T>& out) const {
    return (*this)(std::forward<X>(x), std::forward<Q>(q), QuantileOptions(), out);
  }

  template <RealArray X, Fractions Q = Values<double>, AxisList A = Axes, class T>
  View<T> operator()(X&& x, Q&& q, const A& axes, const QuantileOptions& options, const Out<T>& out) const {
    return deliver(name, (*this)(std::forward<X>(x), std::forward<Q>(q), axes, options), out);
  }

  template <RealArray X, Fractions Q = Values<double>, AxisList A = Axes, class T>
  View<T> operator()(X&& x, Q&& q, const A& axes, const Out<T>& out) const {
    return (*this)(std::forward<X>(x), std::forward<Q>(q), axes, QuantileOptions(), out);
  }

  const char* name;
  int whole;
  bool skip_nan;

 private:
  template <class X, class Q, class Options>
  [[nodiscard]] auto run(X&& x, Q&& q, const ToArray& to, const Options& options) const {
    return quantiles<QuantileType<ElementOf<X>, Q>>(reading(std::forward<X>(x)), Values<double>(std::forward<Q>(q)),
                                                    whole, to, options.method, options.weights, skip_nan);
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_REDUCTION(median, Median<false>)
NDARRAY_REDUCTION(nanmedian, Median<true>)

inline constexpr detail::QuantileFunction quantile{.name = "quantile", .whole = 1, .skip_nan = false};
inline constexpr detail::QuantileFunction percentile{.name = "percentile", .whole = 100, .skip_nan = false};
inline constexpr detail::QuantileFunction nanquantile{.name = "nanquantile", .whole = 1, .skip_nan = true};
inline constexpr detail::QuantileFunction nanpercentile{.name = "nanpercentile", .whole = 100, .skip_nan = true};

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Weighted means, and the range of values.
#pragma once

#include <ndarray/ops/extrema.hpp>
#include <ndarray/ops/parts.hpp>
#include <ndarray/ops/sum.hpp>
#include <ndarray/ops/truth.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

struct PeakToPeak {
  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    const auto array = reading(std::forward<X>(x));
    auto range = Pick<Fold<Maximum>>::run<DType>(array, to);
    const auto least = Pick<Fold<Minimum>>::run<DType>(array, to);
    if constexpr (std::same_as<To, ToScalar>) {
      return Subtract()(range, least);
    } else {
      return std::move(range -= least);
    }
  }
};

template <class T, ArrayLike X, class To>
auto weighted_mean(X&& x, const Values<T>& given, const To& to) {
  if (!given.given()) return Mean::run<T>(std::forward<X>(x), to);
  const Shape shape = x.shape();
  View<const T> weights = given.view();
  if (weights.shape() != shape) {
    Shape axes;
    if constexpr (std::same_as<To, ToArray>) axes = *to.axes;
    checked_axes("average", axes, shape.size());
    Shape expected;
    for (const std::int64_t axis : axes) expected.push_back(shape[axis]);
    if (std::same_as<To, ToScalar> || weights.shape() != expected) {
      fail<ShapeError>(
          {"average: weights of shape ", weights.shape(), " fit neither shape ", shape, " nor its axes ", axes});
    }
    const Shape last = other_axes(shape.size(), (AxisSet{1} << static_cast<unsigned>(shape.size() - axes.size())) - 1);
    weights = nd::moveaxis(with_rank(weights, shape.size()), last, axes);
  }
  const auto total = Sum::run<T>(weights, to);
  if (!nd::all(nd::array(total))) fail<ValueError>({"average: the weights add up to zero"});
  auto sum = Sum::run<T>(std::forward<X>(x) * weights, to);
  sum /= total;
  return sum;
}

/// Halves are weighed in float, and the result is rounded once.
template <class X>
using Weight = Carrier<Quotient<ElementOf<X>>>;

template <ArrayLike X, class To>
auto averaged(X&& x, const Values<Weight<X>>& weights, const To& to) {
  if constexpr (Half<ElementOf<X>>) {
    return computed(cast_to<ElementOf<X>>(weighted_mean(std::forward<X>(x), weights, to)));
  } else {
    return weighted_mean(std::forward<X>(x), weights, to);
  }
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// The weights have the shape of the array, or its extents along the axes.
template <class T>
struct AverageOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Values<T> weights = detail::Values<T>();
  bool keepdims = false;
};

template <class T>
struct ScalarAverageOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Values<T> weights = detail::Values<T>();
};

template <ArrayLike X>
[[nodiscard]] auto average(X&& x, const ScalarAverageOptions<detail::Weight<X>>& options = {}) {
  return detail::averaged(std::forward<X>(x), options.weights, detail::ToScalar{"average"});
}

template <ArrayLike X, AxisList A = Axes>
[[nodiscard]] auto average(X&& x, const A& axes, const AverageOptions<detail::Weight<X>>& options = {}) {
  const Shape list = detail::axis_list(axes);
  return detail::averaged(std::forward<X>(x), options.weights, detail::ToArray{"average", &list, options.keepdims});
}

NDARRAY_WITH_OUT(average, (ArrayLike X), (X && x), nd::average(std::forward<X>(x)))
NDARRAY_WITH_OUT(average, (ArrayLike X), (X && x, const ScalarAverageOptions<detail::Weight<X>>& options),
                 nd::average(std::forward<X>(x), options))
NDARRAY_WITH_OUT(average, (ArrayLike X, AxisList A = Axes), (X && x, const A& axes),
                 nd::average(std::forward<X>(x), axes))
NDARRAY_WITH_OUT(average, (ArrayLike X, AxisList A = Axes),
                 (X && x, const A& axes, const AverageOptions<detail::Weight<X>>& options),
                 nd::average(std::forward<X>(x), axes, options))

/// The largest element less the smallest.
NDARRAY_REDUCTION(ptp, PeakToPeak)

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Histograms of points with several coordinates.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/ops/histogram.hpp>

#include <cstddef>
#include <initializer_list>
#include <ranges>
#include <type_traits>
#include <utility>

namespace nd {

template <class T>
struct Histogram2d {
  NDArray<T> hist;
  NDArray<T> xedges;
  NDArray<T> yedges;
};

template <class T>
struct HistogramDd {
  NDArray<T> hist;
  ArrayList<NDArray<T>> edges;
};

namespace detail::inline NDARRAY_TARGET {

/// A count or a list of edges: one for all the axes, or one for each.
template <class R>
struct GridBins {
  GridBins(std::initializer_list<Values<R>> items) : each(items) {}

  template <class Bins>
    requires(Integer<std::remove_cvref_t<Bins>> || ArrayLike<Bins>)
  GridBins(Bins&& bins) : shared(true) {
    each.emplace_back(std::forward<Bins>(bins));
  }

  template <std::ranges::forward_range Bins>
    requires(!ArrayLike<Bins>)
  GridBins(const Bins& bins) : each(std::ranges::begin(bins), std::ranges::end(bins)) {}

  Vector<Values<R>> each;
  bool shared = false;
};

template <class T, class R>
HistogramDd<R> histogram_of_points(const char* function, const Views<T>& points, const GridBins<R>& bins,
                                   const WeightedHistogramOptions& options) {
  const Values<R>& ranges = options.range;
  if (points.empty() || (!bins.shared && bins.each.size() != points.size())) {
    fail<ValueError>({function, ": there are bins for ", bins.each.size(), " axes, and points with ", points.size()});
  }
  if (ranges.given() && ranges.shape() != Shape{points.size(), 2}) {
    fail<ShapeError>({function, ": the range has shape ", ranges.shape(), ", and needs two numbers for each axis"});
  }
  HistogramDd<R> result;
  for (std::size_t axis = 0; axis < points.size(); ++axis) {
    const Values<R> range = ranges.given() ? Values<R>(ranges.view()(axis, _)) : ranges;
    result.edges.push_back(bin_edges<R>(function, points[axis], bins.each[bins.shared ? 0 : axis], range));
  }
  result.hist = count_points<R>(function, points, result.edges, options.weights, options.density);
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// Each row is a point. `bins` is a count or an array of edges for all the axes, or a list with one of those for each.
template <ArrayLike X, class Bins = detail::GridBins<detail::Deferred<double, X>>>
[[nodiscard]] auto histogramdd(X&& x, Bins&& bins, const WeightedHistogramOptions& options = {}) {
  const auto points = detail::reading(std::forward<X>(x));
  detail::require_rank("histogramdd", points.shape(), 1, 2);
  const auto axes = nd::vectors_along(points.ndim() == 1 ? points(_, newaxis) : points, 0);
  return detail::histogram_of_points<ElementOf<X>, double>("histogramdd", {axes.begin(), axes.end()},
                                                           std::forward<Bins>(bins), options);
}

template <ArrayLike X>
[[nodiscard]] auto histogramdd(X&& x, const WeightedHistogramOptions& options = {}) {
  return nd::histogramdd(std::forward<X>(x), 10, options);
}

template <ArrayLike X, ArrayLike Y, class Bins = detail::GridBins<detail::Deferred<double, X>>>
[[nodiscard]] auto histogram2d(X&& x, Y&& y, Bins&& bins, const WeightedHistogramOptions& options = {}) {
  using T = typename detail::Common<X, Y>::type;
  detail::require_rank("histogram2d", x.shape(), 1, 1);
  if (x.shape() != y.shape())
    detail::fail<ShapeError>({"histogram2d: shapes ", x.shape(), " and ", y.shape(), " are not the same"});
  auto [hist, edges] = detail::histogram_of_points<T, double>(
      "histogram2d", detail::Arrays<T>(std::forward<X>(x), std::forward<Y>(y)).items, std::forward<Bins>(bins),
      options);
  return Histogram2d<detail::Deferred<double, X>>{std::move(hist), std::move(edges[0]), std::move(edges[1])};
}

template <ArrayLike X, ArrayLike Y>
[[nodiscard]] auto histogram2d(X&& x, Y&& y, const WeightedHistogramOptions& options = {}) {
  return nd::histogram2d(std::forward<X>(x), std::forward<Y>(y), 10, options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

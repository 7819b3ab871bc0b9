// Counting: bincount, and histograms in one dimension or several.
#pragma once

#include <ndarray/ops/bin_edges.hpp>
#include <ndarray/ops/grids.hpp>
#include <ndarray/ops/lists.hpp>
#include <ndarray/ops/search.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

namespace nd {

template <class Count, class Edge>
struct Histogram {
  NDArray<Count> hist;
  NDArray<Edge> bin_edges;
};

template <class Edge>
struct Histogram2d {
  NDArray<detail::Deferred<double, Edge>> hist;
  NDArray<Edge> xedges;
  NDArray<Edge> yedges;
};

template <class Edge>
struct HistogramDd {
  NDArray<detail::Deferred<double, Edge>> hist;
  std::vector<NDArray<Edge>> edges;
};

struct BincountOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Int minlength = 0;
};

inline namespace NDARRAY_TARGET {

/// With these keywords, the result is double.
struct WeightedBincountOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Values<double> weights = detail::Values<double>();
  Int minlength = 0;
};

struct WeightedHistogramOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Values<double> range = detail::Values<double>();
  bool density = false;
  detail::Values<double> weights = detail::Values<double>();
};

}  // namespace NDARRAY_TARGET

namespace detail::inline NDARRAY_TARGET {

/// Adds one, or its weight, to the bin of each element. The bins are in bounds.
template <class Count, class I>
NDArray<Count> tally(const char* function, const View<const I>& bins, const Shape& shape,
                     const Values<Count>& weights) {
  if (weights.given() && weights.shape() != bins.shape())
    fail<ShapeError>({function, ": weights of shape ", weights.shape(), " do not fit shape ", bins.shape()});
  auto counts = Access::make<NDArray<Count>>(function, shape, Order::C, true);
  const Count one = 1;
  const View<const Count> each = weights.given() ? packed(weights.view()) : View<const Count>();
  ArrayEx::scatter(counts.data(), {scalar_layout, bins.data(), bins.size(), scalar_layout},
                   weights.given() ? each.data() : &one, weights.given() ? 1 : 0, Combine<Add>());
  return counts;
}

template <class Count, ArrayLike X>
NDArray<Count> count_bins(X&& x, std::int64_t minlength, const Values<Count>& weights) {
  static_assert(std::integral<ElementOf<X>>, "bincount takes integers");
  require_rank("bincount", x.shape(), 1, 1);
  const auto bins = packed_as<std::int64_t>(std::forward<X>(x));
  // Read as unsigned, a negative number is the largest.
  const std::int64_t last = bins.size() > 0 ? static_cast<std::int64_t>(nd::max(nd::astype<std::uint64_t>(bins))) : 0;
  if (lesser(last, minlength) < 0) fail<ValueError>({"bincount: ", lesser(last, minlength), " is negative"});
  return tally("bincount", bins, larger(minlength, bins.size() > 0 ? add_extents(last, 1) : 0), weights);
}

/// Counts points, with a vector of coordinates and one of edges for each axis. The last bin includes its upper edge.
template <class Count, class T, class E>
NDArray<Count> count_points(const char* function, const std::vector<View<const T>>& points,
                            const std::vector<NDArray<E>>& edges, const Values<Count>& weights, bool density) {
  Shape shape;  // With a bin at each end for what lies outside.
  for (const auto& own : edges) shape.push_back(own.size() + 1);
  checked_size(function, shape);
  NDArray<Deferred<std::int64_t, T>> bins;
  for (std::size_t axis = 0; axis < edges.size(); ++axis) {
    NDArray<Promote<T, E>> bounds = edges[axis];
    bounds(-1) = std::nextafter(bounds(-1), std::numeric_limits<Promote<T, E>>::infinity());
    auto own = nd::searchsorted(bounds, points[axis], {.side = Side::right});
    if (std::isinf(edges[axis](-1))) own -= points[axis] == bounds(-1);
    bins = axis == 0 ? std::move(own) : std::move(bins.assign(bins * shape[axis] + own));
  }
  NDArray<Count> counts =
      tally(function, reading(bins), shape, weights)(std::vector<Deferred<ViewIndex, T>>(edges.size(), slice(1, -1)));
  if constexpr (Floating<Count>) {
    const Count total = density ? nd::sum(counts) : 1;
    for (std::size_t axis = 0; density && axis < edges.size(); ++axis) {
      counts /= along_axis_of(edges[axis](slice(1, _)) - edges[axis](slice(-1)), axis, edges.size());
    }
    if (density) counts /= total;
  }
  return counts;
}

template <class Count, class T, class Bins, class E = Edge<T, Bins>>
Histogram<Count, E> histogram_of(const View<const T>& x, const Bins& bins, const Values<double>& range,
                                 const Values<Count>& weights, bool density) {
  std::vector<NDArray<E>> edges;
  edges.push_back(bin_edges<E>("histogram", x, bins, range));
  return {count_points<Count, T>("histogram", {x}, edges, weights, density), std::move(edges[0])};
}

/// `bins` is a count, a count for each axis, or a range with the edges of each.
template <class T, class Bins, class E = std::conditional_t<ArrayRange<Bins>, double, Edge<T, int>>>
HistogramDd<E> histogram_of_points(const char* function, const std::vector<View<const T>>& points, const Bins& bins,
                                   const WeightedHistogramOptions& options) {
  const Values<Deferred<double, T>>& ranges = options.range;
  std::conditional_t<ArrayRange<Bins>, Arrays<E, false>, Shape> each = bins;
  if constexpr (Integer<Bins>) {
    while (std::cmp_less(each.size(), points.size())) each.push_back(each[0]);
  }
  const auto& list = [&]() -> auto& {
    if constexpr (ArrayRange<Bins>)
      return each.items;
    else
      return each;
  }();
  if (points.empty() || std::cmp_not_equal(list.size(), points.size()))
    fail<ValueError>({function, ": there are bins for ", list.size(), " axes, and points with ", points.size()});
  if (ranges.given() && ranges.shape() != Shape{points.size(), 2})
    fail<ShapeError>({function, ": the range has shape ", ranges.shape(), ", and needs two numbers for each axis"});
  HistogramDd<E> result;
  for (std::size_t axis = 0; axis < points.size(); ++axis) {
    result.edges.push_back(bin_edges<E>(function, points[axis], list[axis],
                                        ranges.given() ? Values<Deferred<double, T>>(ranges.view()(axis, _)) : ranges));
  }
  result.hist = count_points<double>(function, points, result.edges, options.weights, options.density);
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// How often each of 0, 1, 2 ... occurs in a vector.
template <ArrayLike X>
[[nodiscard]] auto bincount(X&& x, const BincountOptions& options = {}) {
  return detail::count_bins(std::forward<X>(x), options.minlength, detail::Integers());
}

template <ArrayLike X, std::same_as<WeightedBincountOptions> O = WeightedBincountOptions>
[[nodiscard]] auto bincount(X&& x, const O& options) {
  return detail::count_bins(std::forward<X>(x), options.minlength, options.weights);
}

/// `bins` is a count, a BinRule or the edges. The counts are int64, and with `density` or `weights` double.
template <ArrayLike X, detail::BinsArgument Bins = detail::Values<double>>
[[nodiscard]] auto histogram(X&& x, const Bins& bins, const HistogramOptions& options = {}) {
  return detail::histogram_of(detail::reading(std::forward<X>(x)), bins, options.range, detail::Integers(), false);
}

template <ArrayLike X, detail::BinsArgument Bins = detail::Values<double>,
          std::same_as<WeightedHistogramOptions> O = WeightedHistogramOptions>
[[nodiscard]] auto histogram(X&& x, const Bins& bins, const O& options) {
  return detail::histogram_of(detail::reading(std::forward<X>(x)), bins, options.range, options.weights,
                              options.density);
}

template <ArrayLike X>
[[nodiscard]] auto histogram(X&& x) {
  return nd::histogram(std::forward<X>(x), 10);
}

/// Each row is a point. `bins` is a count, a count for each axis, or a std::vector with the edges of each.
template <ArrayLike X, class Bins = Shape>
[[nodiscard]] auto histogramdd(X&& x, const Bins& bins, const WeightedHistogramOptions& options = {}) {
  const auto points = detail::reading(std::forward<X>(x));
  detail::require_rank("histogramdd", points.shape(), 1, 2);
  return detail::histogram_of_points(
      "histogramdd", detail::subarrays("histogramdd", points.ndim() == 1 ? points(_, newaxis) : points, 1), bins,
      options);
}

template <ArrayLike X>
[[nodiscard]] auto histogramdd(X&& x) {
  return nd::histogramdd(std::forward<X>(x), 10);
}

template <ArrayLike X, ArrayLike Y, class Bins = Shape>
[[nodiscard]] auto histogram2d(X&& x, Y&& y, const Bins& bins, const WeightedHistogramOptions& options = {}) {
  detail::require_rank("histogram2d", x.shape(), 1, 1);
  if (x.shape() != y.shape())
    detail::fail<ShapeError>({"histogram2d: shapes ", x.shape(), " and ", y.shape(), " are not the same"});
  const detail::Arrays<typename detail::Common<X, Y>::type> points(std::forward<X>(x), std::forward<Y>(y));
  auto [hist, edges] = detail::histogram_of_points("histogram2d", points.items, bins, options);
  return Histogram2d<ElementOf<decltype(edges[0])>>{std::move(hist), std::move(edges[0]), std::move(edges[1])};
}

template <ArrayLike X, ArrayLike Y>
[[nodiscard]] auto histogram2d(X&& x, Y&& y) {
  return nd::histogram2d(std::forward<X>(x), std::forward<Y>(y), 10);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

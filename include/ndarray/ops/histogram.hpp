// Histograms of single values.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/ops/bin_edges.hpp>
#include <ndarray/ops/bincount.hpp>
#include <ndarray/ops/grids.hpp>
#include <ndarray/ops/lists.hpp>
#include <ndarray/ops/search.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

namespace nd {

template <class Count, class Edge>
struct Histogram {
  NDArray<Count> hist;
  NDArray<Edge> bin_edges;
};

inline namespace NDARRAY_TARGET {

/// With these keywords, the counts are double.
struct WeightedHistogramOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Values<double> range = detail::Values<double>();
  bool density = false;
  detail::Values<double> weights = detail::Values<double>();
};

}  // namespace NDARRAY_TARGET

namespace detail::inline NDARRAY_TARGET {

/// Counts points, with a vector of coordinates and one of edges for each axis. The last bin includes its upper edge.
template <class Count, class T, class Edges, class E = ElementOf<typename Edges::value_type>>
NDArray<Count> count_points(const char* function, const Vector<View<const T>>& points, const Edges& edges,
                            const Values<Count>& weights, bool density) {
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
      tally(function, reading(bins), shape, weights)(Vector<Deferred<ViewIndex, T>>(edges.size(), slice(1, -1)));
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
  Vector<NDArray<E>> edges;
  edges.push_back(bin_edges<E>("histogram", x, bins, range));
  return {count_points<Count, T>("histogram", {x}, edges, weights, density), std::move(edges[0])};
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// `bins` is a count, a BinRule or the edges. The counts are int64, and with `density` or `weights` double.
template <ArrayLike X, detail::BinsArgument Bins = detail::Values<double>>
[[nodiscard]] auto histogram(X&& x, Bins&& bins, const HistogramOptions& options = {}) {
  return detail::histogram_of(detail::reading(std::forward<X>(x)), bins, options.range, detail::Integers(), false);
}

template <ArrayLike X, detail::BinsArgument Bins = detail::Values<double>,
          std::same_as<WeightedHistogramOptions> O = WeightedHistogramOptions>
[[nodiscard]] auto histogram(X&& x, const Bins& bins, const O& options) {
  return detail::histogram_of(detail::reading(std::forward<X>(x)), bins, options.range, options.weights,
                              options.density);
}

/// Ten bins. g++ 12 would also read keywords as edges, so these are more specialised than the first overload.
template <ArrayLike X>
[[nodiscard]] auto histogram(X&& x, const HistogramOptions& options = {}) {
  return nd::histogram(std::forward<X>(x), 10, options);
}

template <ArrayLike X, std::same_as<WeightedHistogramOptions> O = WeightedHistogramOptions>
[[nodiscard]] auto histogram(X&& x, const O& options) {
  return nd::histogram(std::forward<X>(x), 10, options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

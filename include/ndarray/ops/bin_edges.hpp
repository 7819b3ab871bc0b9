// The edges of a histogram's bins: given, evenly spaced, or from a rule.
#pragma once

#include <ndarray/ops/average.hpp>
#include <ndarray/ops/quantile.hpp>
#include <ndarray/ops/sequences.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {

/// NumPy's rules for the width of a bin. `automatic` is its 'auto'.
enum class BinRule : std::uint8_t { automatic, fd, doane, scott, rice, sturges, sqrt };

namespace detail::inline NDARRAY_TARGET {

/// Edges are double, unless they are computed from float elements.
template <class T, class Bins>
using Edge =
    std::conditional_t<std::same_as<T, float> && (Integer<Bins> || std::same_as<Bins, BinRule>), float, double>;

template <class B>
concept BinsArgument = Integer<std::remove_cvref_t<B>> || std::same_as<std::remove_cvref_t<B>, BinRule> ||
                       std::convertible_to<const B&, Values<double>>;

template <class T>
double bin_width(const View<const T>& x, BinRule rule) {
  const auto n = static_cast<double>(x.size());
  const double range = static_cast<double>(nd::max(x)) - static_cast<double>(nd::min(x));
  switch (rule) {
    case BinRule::sqrt:
      return range / std::sqrt(n);
    case BinRule::sturges:
      return range / (std::log2(n) + 1);
    case BinRule::rice:
      return range / (2 * std::pow(n, 1.0 / 3));
    case BinRule::scott:
      return std::pow(24 * std::sqrt(pi) / n, 1.0 / 3) * nd::std<double>(x);
    case BinRule::fd: {
      const auto quartiles = nd::percentile(x, {75., 25.});
      return 2 * static_cast<double>(quartiles(0) - quartiles(1)) * std::pow(n, -1.0 / 3);
    }
    case BinRule::doane: {
      const double deviation = nd::std<double>(x);
      if (n <= 2 || deviation == 0) return 0;
      const double skew = nd::mean(nd::pow((nd::astype<double>(x) - nd::mean<double>(x)) / deviation, 3));
      return range / (1 + std::log2(n) + std::log2(1 + std::abs(skew) / std::sqrt(6 * (n - 2) / ((n + 1) * (n + 3)))));
    }
    default:
      return std::min(std::max(bin_width(x, BinRule::fd), bin_width(x, BinRule::sqrt) / 2),
                      bin_width(x, BinRule::sturges));
  }
}

/// As NumPy computes them, in the type of the bounds.
template <class E, class Bound>
NDArray<E> even_edges(const char* function, Bound low, Bound high, std::int64_t count) {
  if (count < 1) fail<ValueError>({function, ": the number of bins is ", count, ", and must be positive"});
  NDArray<Bound> exact = ramp<Bound>(function, add_extents(count, 1), low, (high - low) / static_cast<Bound>(count));
  exact(-1) = high;
  NDArray<E> edges = converted<E>(std::move(exact), Order::C);
  if (!nd::all(edges(slice(-1)) < edges(slice(1, _))))
    fail<ValueError>({function, ": the range is too narrow for ", count, " bins"});
  return edges;
}

/// `range` is left out, or is the lowest and the highest edge.
template <class E, class T, class Bins>
NDArray<E> bin_edges(const char* function, const View<const T>& x, const Bins& bins,
                     const Values<Deferred<double, T>>& range) {
  static_assert(!Complex<T>, "a histogram takes real numbers");
  if constexpr (!Integer<Bins> && !std::same_as<Bins, BinRule>) {
    NDArray<E> edges = Values<E>(bins).view();
    if (edges.ndim() == 0) {
      const auto count = cast<std::int64_t>(edges.item());
      if (static_cast<E>(count) != edges.item())
        fail<ValueError>({function, ": the number of bins is not a whole number"});
      return bin_edges<Edge<T, int>>(function, x, count, range);
    }
    require_rank(function, edges.shape(), 1, 1);
    if (edges.size() == 0 || nd::any(edges(slice(-1)) > edges(slice(1, _))))
      fail<ValueError>({function, ": there must be edges, and they must not decrease"});
    return edges;
  } else {
    const auto between = [&]<class Bound>(Bound low, Bound high) {
      if (!(low <= high) || !std::isfinite(low) || !std::isfinite(high))
        fail<ValueError>({function, range.given() ? ": the range must be finite, with its lower bound first"
                                                  : ": the data hold NaN or infinity, so give a range"});
      const Bound margin = low == high ? 0.5F : 0;
      std::int64_t count = 1;
      if constexpr (Integer<Bins>) {
        count = to_index(bins);
      } else if (const View<const T> inside = range.given() ? reading(x(x >= low - margin && x <= high + margin)) : x;
                 inside.size() > 0) {
        const double width = bin_width(inside, bins);
        if (width > 0)
          count = cast<std::int64_t>(
              std::ceil(((high + margin) - (low - margin)) / std::max(width, std::integral<T> ? 1. : 0.)));
      }
      return even_edges<E>(function, low - margin, high + margin, count);
    };
    if (!range.given())
      return x.size() == 0 ? between(0., 1.) : between(static_cast<E>(nd::min(x)), static_cast<E>(nd::max(x)));
    if (range.shape() != Shape(2))
      fail<ShapeError>({function, ": the range has shape ", range.shape(), ", and must be two numbers"});
    return between(range.view()(0), range.view()(1));
  }
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

struct HistogramOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// The lowest and the highest edge; for several dimensions, a pair for each. By default, those of the data.
  detail::Values<double> range = detail::Values<double>();
};

/// `bins` is a count, a BinRule or the edges themselves.
template <ArrayLike X, detail::BinsArgument Bins = detail::Values<double>>
[[nodiscard]] auto histogram_bin_edges(X&& x, const Bins& bins, const HistogramOptions& options = {}) {
  return detail::bin_edges<detail::Edge<ElementOf<X>, Bins>>("histogram_bin_edges", detail::reading(std::forward<X>(x)),
                                                             bins, options.range);
}

template <ArrayLike X>
[[nodiscard]] auto histogram_bin_edges(X&& x, const HistogramOptions& options = {}) {
  return nd::histogram_bin_edges(std::forward<X>(x), 10, options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Finding where values belong in a sorted array.
#pragma once

#include <ndarray/core/sort_options.hpp>
#include <ndarray/engine/search.hpp>
#include <ndarray/ops/operators.hpp>
#include <ndarray/ops/ordered.hpp>

#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace nd {

struct DigitizeOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool right = false;
};

namespace detail::inline NDARRAY_TARGET {

/// An array or a scalar whose elements compare with T.
template <class V, class T>
concept Sought = ComparableArray<V, T> || (Number<T> && Number<std::remove_cvref_t<V>>) ||
                 (!Number<T> && !ArrayLike<V> && std::convertible_to<V, T>);

template <Stored X>
SortedRow<ElementOf<X>> sorted_row(const char* function, const X& x) {
  if (x.ndim() != 1) fail<ShapeError>({function, ": the sorted array has shape ", x.shape(), ", and needs one axis"});
  return {x.data(), x.size(), layout_of(x).stride(0)};
}

/// A position for a scalar, and an array of them for an array.
template <class T, class V>
auto positions_in(const char* function, const SortedRow<T>& sorted, V&& sought, Side side) {
  if constexpr (ArrayLike<V>) {
    const auto values = packed_as<Compared<T, ElementOf<V>>>(std::forward<V>(sought));
    auto result = new_array<std::int64_t>(function, values.shape());
    ArrayEx::search(sorted, values.data(), values.size(), side, result.data());
    return result;
  } else {
    using Common = Compared<T, std::conditional_t<Number<T>, std::remove_cvref_t<V>, T>>;
    const Common value = cast<Common>(sought);
    std::int64_t position = 0;
    ArrayEx::search(sorted, &value, 1, side, &position);
    return position;
  }
}

template <class T, Stored Sorter>
NDArray<T> in_sorter_order(const SortedRow<T>& row, const Sorter& sorter) {
  if (sorter.shape() != Shape(row.length)) {
    fail<ShapeError>({"searchsorted: a sorter of shape ", sorter.shape(), " does not fit ", row.length, " elements"});
  }
  const auto positions = sorted_row("searchsorted", sorter);
  auto result = new_array<T>("searchsorted", row.length);
  T* out = result.data();
  for (std::int64_t i = 0; i < row.length; ++i) {
    if (positions[i] < 0 || positions[i] >= row.length) {
      fail<ValueError>(
          {"searchsorted: sorter index ", positions[i], " is out of bounds for ", row.length, " elements"});
    }
    out[i] = row[positions[i]];
  }
  return result;
}

/// Whether the bins decrease. Throws unless they are monotonic. The first two that differ set the direction.
template <class T>
bool bins_decrease(const SortedRow<T>& bins) {
  std::int64_t i = 1;
  while (i < bins.length && bins[i] == bins[0]) ++i;
  const bool decrease = i < bins.length && !(bins[0] < bins[i]);
  for (++i; i < bins.length; ++i) {
    if (decrease ? bins[i - 1] < bins[i] : bins[i] < bins[i - 1]) {
      fail<ValueError>({"digitize: the bins turn back at index ", i, ", and must only increase or only decrease"});
    }
  }
  return decrease;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// SearchOptions, with the positions that put the array in order.
struct SorterOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Side side = Side::left;
  detail::Integers sorter;
};

/// The positions at which inserting the values would keep `sorted` in order. A scalar gives a scalar.
template <detail::OrderedArray X, detail::Sought<ElementOf<X>> V>
[[nodiscard]] auto searchsorted(X&& sorted, V&& values, const SearchOptions& options = {}) {
  const auto& array = detail::stored(std::forward<X>(sorted));
  return detail::positions_in("searchsorted", detail::sorted_row("searchsorted", array), std::forward<V>(values),
                              options.side);
}

/// The same for an array that `sorter` puts in order.
template <detail::OrderedArray X, detail::Sought<ElementOf<X>> V, std::same_as<SorterOptions> O = SorterOptions>
[[nodiscard]] auto searchsorted(X&& unsorted, V&& values, const O& options) {
  const auto& array = detail::stored(std::forward<X>(unsorted));
  return nd::searchsorted(detail::in_sorter_order(detail::sorted_row("searchsorted", array), options.sorter.view()),
                          std::forward<V>(values), SearchOptions{.side = options.side});
}

template <detail::OrderedArray X, Number V>
[[nodiscard]] auto searchsorted(X&& sorted, std::initializer_list<V> values, const SearchOptions& options = {}) {
  return nd::searchsorted(std::forward<X>(sorted), detail::vector_of(values), options);
}

/// The number of the bin that holds each value. A bin includes its lower edge, or with `right` its upper one.
template <ArrayOrNumber X, ArrayLike Bins>
  requires detail::Sought<X, ElementOf<Bins>>
[[nodiscard]] auto digitize(X&& x, Bins&& bins, const DigitizeOptions& options = {}) {
  static_assert(Number<ElementOf<Bins>> && !Complex<ElementOf<Bins>> && !Complex<detail::TypeIn<X>>,
                "digitize takes real numbers");
  const auto& array = detail::stored(std::forward<Bins>(bins));
  auto edges = detail::sorted_row("digitize", array);
  const bool decrease = detail::bins_decrease(edges);
  if (decrease) edges = {&edges[edges.length - 1], edges.length, -edges.stride};
  auto result = detail::positions_in("digitize", edges, std::forward<X>(x), options.right ? Side::left : Side::right);
  if (decrease) result = edges.length - std::move(result);
  return result;
}

template <ArrayOrNumber X, Number Edge>
[[nodiscard]] auto digitize(X&& x, std::initializer_list<Edge> bins, const DigitizeOptions& options = {}) {
  return nd::digitize(std::forward<X>(x), detail::vector_of(bins), options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

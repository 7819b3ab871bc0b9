// The distinct elements of an array, in sorted order.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/ops/axes.hpp>
#include <ndarray/ops/unique_groups.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace nd {

struct UniqueOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool equal_nan = true;
};

template <class T, class Index = std::int64_t>
struct UniqueCountsResult {
  NDArray<T> values;
  NDArray<Index> counts;
};

template <class T, class Index = std::int64_t>
struct UniqueInverseResult {
  NDArray<T> values;
  NDArray<Index> inverse_indices;
};

template <class T, class Index = std::int64_t>
struct UniqueAllResult {
  NDArray<T> values;
  NDArray<Index> indices;
  NDArray<Index> inverse_indices;
  NDArray<Index> counts;
};

namespace detail::inline NDARRAY_TARGET {

template <class T>
UniqueAllResult<T> unique_elements(const View<const T>& x, bool equal_nan) {
  const SortedPositions<T> sorted(x.data(), x.size(), equal_nan);
  return {sorted.distinct(x.data()), sorted.runs.firsts(sorted.order.data()),
          sorted.runs.numbers(sorted.order, x.shape()), sorted.runs.lengths()};
}

template <class T>
UniqueAllResult<T> unique_subarrays(const View<const T>& x, std::int64_t axis, bool equal_nan) {
  const std::int64_t count = x.shape()[checked_axis("unique", axis, x.ndim())];
  const View<const T> stacked = packed(nd::moveaxis(x, axis, 0));
  if (x.ndim() == 1) return unique_elements(stacked, equal_nan);
  const std::int64_t size = x.size() / larger(count, 1);
  Vector<Subarray<T>> items;
  items.reserve(static_cast<std::size_t>(count));
  for (std::int64_t i = 0; i < count; ++i)
    items.push_back({stacked.data() + i * size, stacked.data() + (i + 1) * size});
  const SortedPositions<Subarray<T>> sorted(items.data(), count, false);
  auto firsts = sorted.runs.firsts(sorted.order.data());
  Shape shape = stacked.shape();
  shape[0] = firsts.size();
  auto values = new_array<T>("unique", shape);
  T* out = values.data();
  for (const std::int64_t first : firsts) out = std::copy_n(stacked.data() + first * size, size, out);
  return {evaluate<T>(nd::moveaxis(std::as_const(values), 0, axis)), std::move(firsts),
          sorted.runs.numbers(sorted.order, count), sorted.runs.lengths()};
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// By default all NaNs count as one.
template <detail::OrderedArray X>
[[nodiscard]] NDArray<ElementOf<X>> unique(X&& x, const UniqueOptions& options = {}) {
  return detail::SortedValues(detail::packed(std::forward<X>(x)), options.equal_nan).distinct();
}

/// The distinct subarrays along an axis. One that holds NaN equals no other.
template <detail::OrderedArray X, Integer I>
[[nodiscard]] NDArray<ElementOf<X>> unique(X&& x, I axis, const UniqueOptions& options = {}) {
  return detail::unique_subarrays(detail::reading(std::forward<X>(x)), Int(axis), options.equal_nan).values;
}

/// Here and below, each NaN is by default distinct.
template <detail::OrderedArray X>
[[nodiscard]] NDArray<ElementOf<X>> unique_values(X&& x) {
  return nd::unique(std::forward<X>(x), {.equal_nan = false});
}

/// The values, and how often each occurs.
template <detail::OrderedArray X>
[[nodiscard]] UniqueCountsResult<ElementOf<X>> unique_counts(X&& x,
                                                             const UniqueOptions& options = {.equal_nan = false}) {
  detail::SortedValues sorted(detail::packed(std::forward<X>(x)), options.equal_nan);
  auto counts = sorted.runs.lengths();
  return {std::move(sorted).distinct(), std::move(counts)};
}

/// The values, and the indices into them that give back `x`.
template <detail::OrderedArray X>
[[nodiscard]] UniqueInverseResult<ElementOf<X>> unique_inverse(X&& x,
                                                               const UniqueOptions& options = {.equal_nan = false}) {
  const auto flat = detail::packed(std::forward<X>(x));
  const detail::SortedPositions<ElementOf<X>> sorted(flat.data(), flat.size(), options.equal_nan);
  return {sorted.distinct(flat.data()), sorted.runs.numbers(sorted.order, flat.shape())};
}

/// All of those, and where each value first occurs.
template <detail::OrderedArray X>
[[nodiscard]] UniqueAllResult<ElementOf<X>> unique_all(X&& x, const UniqueOptions& options = {.equal_nan = false}) {
  return detail::unique_elements(detail::packed(std::forward<X>(x)), options.equal_nan);
}

/// The same for the subarrays along an axis, as `unique` finds them.
template <detail::OrderedArray X, Integer I>
[[nodiscard]] UniqueAllResult<ElementOf<X>> unique_all(X&& x, I axis, const UniqueOptions& options = {}) {
  return detail::unique_subarrays(detail::reading(std::forward<X>(x)), Int(axis), options.equal_nan);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

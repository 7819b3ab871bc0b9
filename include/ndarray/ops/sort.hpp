// Sorting and partitioning along an axis. NaN goes last.
#pragma once

#include <ndarray/array/assign.hpp>
#include <ndarray/core/sort_options.hpp>
#include <ndarray/core/vector.hpp>
#include <ndarray/engine/sort.hpp>
#include <ndarray/ops/axes.hpp>
#include <ndarray/ops/ordered.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

/// The ranks that `kth` names along an axis, checked and in order. NumPy does not check them for an empty array.
template <std::same_as<Integers> Kth>
auto checked_ranks(const char* function, const Kth& kth, const Shape& shape, std::int64_t axis) {
  const std::int64_t length = shape[checked_axis(function, axis, shape.size())];
  if (kth.ndim() > 1) fail<ShapeError>({function, ": kth has shape ", kth.shape(), ", and may have at most one axis"});
  const auto given = kth.view();
  Vector<Deferred<std::int64_t, Kth>> ranks(given.begin(), given.end());
  for (std::int64_t& rank : ranks) {
    if ((rank < -length || rank >= length) && checked_size(function, shape) > 0) {
      fail<ValueError>({function, ": kth ", rank, " is out of bounds for an axis of length ", length});
    }
    rank += rank < 0 ? length : 0;
  }
  std::sort(ranks.begin(), ranks.end());
  return ranks;
}

/// A new array, which `arrange(rows, out)` fills from the rows of `x` along an axis.
template <class Out, class T, class Arrange>
NDArray<Out> arranged(const char* function, const View<const T>& x, std::int64_t axis, const Arrange& arrange) {
  const bool last = checked_axis(function, axis, x.ndim()) == x.ndim() - 1;
  const View<const T> source = last ? packed(x) : packed(nd::moveaxis(x, axis, -1));
  auto result = new_array<Out>(function, source.shape());
  if (result.size() > 0) arrange(last_axis_rows(source), result.data());
  if (last) return result;
  return evaluate<Out>(nd::moveaxis(std::as_const(result), -1, axis));
}

template <class T>
NDArray<T> sorted(const char* function, const View<const T>& x, std::int64_t axis, const Ranks& ranks,
                  const SortOptions& order) {
  return arranged<T>(function, x, axis, [&](const Rows<T>& rows, T* out) { ArrayEx::sort(rows, out, ranks, order); });
}

template <class T>
NDArray<std::int64_t> sorting_positions(const char* function, const View<const T>& x, std::int64_t axis,
                                        const Ranks& ranks, bool descending) {
  return arranged<std::int64_t>(function, x, axis, [&](const Rows<T>& rows, std::int64_t* out) {
    ArrayEx::argsort(rows, out, ranks, descending);
  });
}

/// NumPy gives the positions of an array with no axes as if it had one.
template <ArrayLike X>
View<const ElementOf<X>> with_an_axis(X&& x) {
  auto view = reading(std::forward<X>(x));
  return view.ndim() > 0 ? view : nd::expand_dims(view, 0);
}

template <class X>
void arrange_in_place(const char* function, X& x, std::int64_t axis, const Ranks& ranks, const SortOptions& order) {
  static_assert(Writable<X>, "only an array or a writable view is sorted in place: nd::sort gives a sorted copy");
  if constexpr (Writable<X>) {
    const bool last = checked_axis(function, axis, x.ndim()) == x.ndim() - 1;
    if (x.size() == 0) return;
    if (last && layout_of(x).contiguous()) return ArrayEx::sort(last_axis_rows(x), x.data(), ranks, order);
    const auto target = last ? reading(x) : nd::moveaxis(reading(x), axis, -1);
    auto rows = evaluate<ElementOf<X>>(target);
    ArrayEx::sort(last_axis_rows(rows), rows.data(), ranks, order);
    copy_operand<ElementOf<X>>(operand_of(target), operand_of(rows));
  }
}

/// The member `sort`.
template <OrderedArray X>
void sort_in_place(X&& x, Int axis, const SortOptions& options) {
  arrange_in_place("sort", x, axis, Ranks(), options);
}

/// The member `partition`.
template <OrderedArray X>
void partition_in_place(X&& x, const Integers& kth, Int axis) {
  const auto ranks = checked_ranks("partition", kth, x.shape(), axis);
  arrange_in_place("partition", x, axis, Ranks::of(ranks), {});
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// A sorted copy.
template <detail::OrderedArray X, Integer I>
[[nodiscard]] NDArray<ElementOf<X>> sort(X&& x, I axis, const SortOptions& options = {}) {
  return detail::sorted("sort", detail::reading(std::forward<X>(x)), detail::to_index(axis), {}, options);
}

template <detail::OrderedArray X>
[[nodiscard]] NDArray<ElementOf<X>> sort(X&& x, const SortOptions& options = {}) {
  return nd::sort(std::forward<X>(x), -1, options);
}

/// The positions that would sort `x`. Equal elements always keep their order.
template <detail::OrderedArray X, Integer I>
[[nodiscard]] NDArray<std::int64_t> argsort(X&& x, I axis, const SortOptions& options = {}) {
  return detail::sorting_positions("argsort", detail::with_an_axis(std::forward<X>(x)), detail::to_index(axis), {},
                                   options.descending);
}

template <detail::OrderedArray X>
[[nodiscard]] auto argsort(X&& x, const SortOptions& options = {}) {
  return nd::argsort(std::forward<X>(x), -1, options);
}

/// A copy in which each kth element is where a sort would put it, with none greater before it and none less after.
template <detail::OrderedArray X>
[[nodiscard]] NDArray<ElementOf<X>> partition(X&& x, const detail::Integers& kth, Int axis = -1) {
  const auto ranks = detail::checked_ranks("partition", kth, x.shape(), axis);
  return detail::sorted("partition", detail::reading(std::forward<X>(x)), axis, detail::Ranks::of(ranks), {});
}

/// The positions that would partition `x`.
template <detail::OrderedArray X>
[[nodiscard]] auto argpartition(X&& x, const detail::Integers& kth, Int axis = -1) {
  const auto view = detail::with_an_axis(std::forward<X>(x));
  const auto ranks = detail::checked_ranks("argpartition", kth, view.shape(), axis);
  return detail::sorting_positions("argpartition", view, axis, detail::Ranks::of(ranks), false);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

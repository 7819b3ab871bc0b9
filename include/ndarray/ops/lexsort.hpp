// Sorting by several keys.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/ops/sort.hpp>
#include <ndarray/ops/ufunc.hpp>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

/// Sorts each row of `order` stably, by the keys at those positions.
template <class T>
void reorder_by(const Rows<T>& keys, std::int64_t* order) {
  const Shape shape{keys.count, keys.length};
  auto gathered = new_array<T>("lexsort", shape);
  const Scratch scratch(gathered.size() * std::int64_t{sizeof *order});
  auto* steps = scratch.data<std::int64_t>();
  const auto gather = [&](const auto* from, const std::int64_t* positions, auto* to) {
    for (std::int64_t start = 0; start < keys.count * keys.length; start += keys.length) {
      for (std::int64_t i = start; i < start + keys.length; ++i) to[i] = from[start + positions[i]];
    }
  };
  gather(keys.data, order, gathered.data());
  ArrayEx::argsort(last_axis_rows(gathered), steps, Ranks());
  gather(order, steps, steps);
  std::copy_n(steps, gathered.size(), order);
}

/// An array of any ordered type, so that one braced list can hold keys of several.
class SortKey {
 public:
  template <OrderedArray X>
  SortKey(X&& x) : apply_(apply_as<ElementOf<X>>) {
    auto view = reading(std::forward<X>(x));
    window_ = Access::window(view).release();
  }

  [[nodiscard]] const Shape& shape() const { return window_.layout.shape(); }

  /// `order` has the axis last. The first key sets it, and each later one takes precedence.
  void apply(std::int64_t axis, bool first, std::int64_t* order) const { apply_(window_, axis, first, order); }

 private:
  template <class T>
  static void apply_as(const Window& window, std::int64_t axis, bool first, std::int64_t* order) {
    const bool last = axis == -1 || axis == window.layout.rank() - 1;
    const auto keys =
        packed(Access::make<View<const T>>(window.hold, static_cast<const T*>(window.data),
                                           last ? Layout(window.layout) : moved("lexsort", window.layout, axis, -1)));
    first ? ArrayEx::argsort(last_axis_rows(keys), order, Ranks()) : reorder_by(last_axis_rows(keys), order);
  }

  Window window_;
  void (*apply_)(const Window&, std::int64_t, bool, std::int64_t*);
};

template <class Keys, class Index = std::int64_t>
NDArray<Index> lexical_order(const Keys& keys, std::int64_t axis) {
  if (keys.size() == 0) fail<ValueError>({"lexsort: there are no keys, and it needs at least one"});
  const Shape& shape = keys.begin()->shape();
  for (const SortKey& key : keys) {
    if (key.shape() != shape) fail<ShapeError>({"lexsort: keys of shapes ", shape, " and ", key.shape(), " differ"});
  }
  const bool last = checked_axis("lexsort", axis, static_cast<int>(larger(shape.size(), 1))) >= shape.size() - 1;
  auto order = Access::make<NDArray<Index>>(
      "lexsort", last ? shape : moved("lexsort", Layout(shape, Order::C), axis, -1).shape(), Order::C);
  if (order.size() == 1) *order.data() = 0;
  if (order.size() > 1) {
    for (const SortKey& key : keys) key.apply(axis, &key == &*keys.begin(), order.data());
  }
  if (last) return order;
  return evaluate<Index>(nd::moveaxis(std::as_const(order), -1, axis));
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// The positions that would sort by the last key, then where that ties by the one before it, and so on.
template <std::same_as<std::initializer_list<detail::SortKey>> Keys = std::initializer_list<detail::SortKey>>
[[nodiscard]] auto lexsort(const Keys& keys, Int axis = -1) {
  return detail::lexical_order(keys, axis);
}

/// The same for a range of keys.
template <std::ranges::input_range Keys>
  requires(!ArrayLike<Keys> && detail::OrderedArray<std::ranges::range_value_t<Keys>>)
[[nodiscard]] auto lexsort(const Keys& keys, Int axis = -1) {
  using Key = detail::Repeat<detail::SortKey, Keys>;
  return detail::lexical_order(detail::Vector<Key>(std::ranges::begin(keys), std::ranges::end(keys)), axis);
}

/// The same for the keys along the first axis of one array.
template <detail::OrderedArray X>
[[nodiscard]] auto lexsort(X&& keys, Int axis = -1) {
  auto all = detail::reading(std::forward<X>(keys));
  detail::checked_axis("lexsort", 0, all.ndim());
  detail::Vector<detail::Repeat<detail::SortKey, X>> list;
  list.reserve(static_cast<std::size_t>(all.shape()[0]));
  for (std::int64_t i = 0; i < all.shape()[0]; ++i) list.emplace_back(all(i, ellipsis));
  return detail::lexical_order(list, axis);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Copies with parts added or taken away: append, insert and remove.
#pragma once

#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/cumulative.hpp>
#include <ndarray/ops/sequences.hpp>

#include <ndarray/ops/join.hpp>
#include <ndarray/ops/sort.hpp>
#include <ndarray/ops/take.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

template <class I>
NDArray<I> listed_positions(const Index& index, std::int64_t length) {
  const Values<Deferred<bool, I>>& mask = index.mask();
  const Values<I>& positions = index.positions();
  if (positions.given()) return positions.view();
  if (mask.given()) {
    require_rank("insert", mask.shape(), 1, 1);
    return nd::flatnonzero(mask.view());
  }
  if (index.basic().kind == ViewIndex::Kind::integer) return nd::array<I>(index.basic().range.start.value);
  return nd::arange<I>(length)(index.basic().range);
}

template <class T>
NDArray<T> inserted_at(const View<const T>& array, std::int64_t position, const View<const T>& values, int axis) {
  const Shape shape = with_extent(array.shape(), axis, values.shape()[axis - array.ndim()]);
  auto result = new_array<T>("insert", with_extent(shape, axis, add_extents(shape[axis], array.shape()[axis])));
  along(result, axis, slice(position, position + shape[axis])).assign(values);
  copy_into(along(result, axis, slice(position)), along(array, axis, slice(position)));
  copy_into(along(result, axis, slice(position + shape[axis], _)), along(array, axis, slice(position, _)));
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

template <ArrayLike X, ArrayOrNumber Y, class T = typename detail::Common<X, detail::AsArray<Y>>::type>
[[nodiscard]] NDArray<T> append(X&& x, Y&& y, Int axis) {
  return detail::joined<T>("append", {std::forward<X>(x), std::forward<Y>(y)}, axis);
}

/// With no axis, both are flattened.
template <ArrayLike X, ArrayOrNumber Y, class T = typename detail::Common<X, detail::AsArray<Y>>::type>
[[nodiscard]] NDArray<T> append(X&& x, Y&& y) {
  detail::JoinParts<T> parts{std::forward<X>(x), std::forward<Y>(y)};
  return detail::Concatenate::run(parts, _);
}

template <ArrayLike X, Number S, Integer... I>
[[nodiscard]] auto append(X&& x, detail::List<S> values, I... axis) {
  return nd::append(std::forward<X>(x), nd::array<detail::DefaultType<S>>(values), axis...);
}

template <ArrayLike X, Number S, Integer... I>
[[nodiscard]] auto append(X&& x, detail::List<detail::List<S>> values, I... axis) {
  return nd::append(std::forward<X>(x), nd::array<detail::DefaultType<S>>(values), axis...);
}

/// Puts values ahead of one position, or of each in a list, a slice or a mask. The positions are those of `x`.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> insert(X&& x, const detail::IndexArgument& positions,
                                           const detail::Values<ElementOf<X>>& values, Int given_axis) {
  using namespace detail;
  using I = Deferred<std::int64_t, X>;
  const auto array = reading(std::forward<X>(x));
  const int axis = checked_axis("insert", given_axis, array.ndim());
  const std::int64_t length = array.shape()[axis];
  NDArray<I> places = listed_positions<I>(positions, length);
  require_rank("insert", places.shape(), 0, 1);
  for (I& place : places) {
    if (place < -length || place > length)
      fail<IndexError>({"insert: ", place, " is out of bounds for axis ", axis, " with size ", length});
    place += place < 0 ? length : 0;
  }
  if (places.size() == 1) {
    const auto inserted = with_rank(values.view(), array.ndim());
    return inserted_at(array, *places.data(), places.ndim() == 0 ? nd::moveaxis(inserted, 0, axis) : inserted, axis);
  }
  places(nd::argsort(places, {.stable = true})) += nd::arange<I>(places.size());
  auto result = new_array<ElementOf<X>>("insert", with_extent(array.shape(), axis, length + places.size()));
  auto old = nd::ones<Deferred<bool, X>>(length + places.size());
  old(places) = false;
  const std::int64_t stride = layout_of(result).stride(axis);
  select_along(result, axis, offsets_at<I>("insert", places, axis, old.size(), stride))
      .scatter("insert", values.view());
  select_along(result, axis, offsets_where<I>(old.data(), line_of(result, axis))).scatter("insert", array);
  return result;
}

template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> insert(X&& x, const detail::IndexArgument& positions,
                                           const detail::Values<ElementOf<X>>& values) {
  return nd::insert(detail::flattened(std::forward<X>(x)), positions, values, 0);
}

/// NumPy's `delete`: without the parts at an integer, a slice, integers or a mask.
template <ArrayLike X, class Which = detail::IndexArgument>
[[nodiscard]] NDArray<ElementOf<X>> remove(X&& x, Which&& which, Int given_axis) {
  using namespace detail;
  using Plain = std::remove_cvref_t<Which>;
  const auto array = reading(std::forward<X>(x));
  const int axis = checked_axis("remove", given_axis, array.ndim());
  const Layout line = line_of(array, axis);
  const auto without = [&](std::int64_t start, std::int64_t count) {
    return joined<ElementOf<X>>("remove",
                                {along(array, axis, slice(start)), along(array, axis, slice(start + count, _))}, axis);
  };
  if constexpr (Integer<Plain>) {
    if (to_index(which) < -line.size() || to_index(which) >= line.size())
      fail_index(to_index(which), axis, line.size());
    return without(to_index(which) + (to_index(which) < 0 ? line.size() : 0), 1);
  } else {
    if constexpr (std::same_as<Plain, slice>) {
      Layout run;
      const std::int64_t start = append_slice(run, which, line.size(), 1);
      if (run.contiguous()) return without(start, run.size());
    }
    auto kept = nd::ones<Deferred<bool, X>>(line.size());
    kept(std::forward<Which>(which)) = false;
    if (array.ndim() == 1) return array(std::move(kept));
    return select_along(array, axis, offsets_where<Deferred<std::int64_t, X>>(kept.data(), line)).gather();
  }
}

template <ArrayLike X, class Which = detail::IndexArgument>
[[nodiscard]] NDArray<ElementOf<X>> remove(X&& x, Which&& which) {
  return nd::remove(detail::flattened(std::forward<X>(x)), std::forward<Which>(which), 0);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

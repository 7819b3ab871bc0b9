// Copies with parts added or taken away: append, insert, remove and trim_zeros.
#pragma once

#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/cumulative.hpp>
#include <ndarray/ops/extrema.hpp>
#include <ndarray/ops/join.hpp>
#include <ndarray/ops/sort.hpp>
#include <ndarray/ops/take.hpp>
#include <ndarray/ops/truth.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace nd {

enum class Trim : std::uint8_t { both, front, back };

struct TrimOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Trim trim = Trim::both;
};

namespace detail::inline NDARRAY_TARGET {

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

template <ArrayLike X, ArrayOrNumber Y, class T = typename detail::Common<X, Y>::type>
[[nodiscard]] NDArray<T> append(X&& x, Y&& y, Int axis) {
  return detail::joined<T>("append", {std::forward<X>(x), std::forward<Y>(y)}, axis);
}

/// With no axis, both are flattened.
template <ArrayLike X, ArrayOrNumber Y, class T = typename detail::Common<X, Y>::type>
[[nodiscard]] NDArray<T> append(X&& x, Y&& y) {
  detail::JoinParts<T> parts{std::forward<X>(x), std::forward<Y>(y)};
  return detail::Concatenate::run(parts, _);
}

template <ArrayLike X>
[[nodiscard]] auto append(X&& x, std::initializer_list<detail::Nested<ElementOf<X>>> values) {
  return nd::append(std::forward<X>(x), NDArray<ElementOf<X>>(values));
}

template <ArrayLike X>
[[nodiscard]] auto append(X&& x, std::initializer_list<detail::Nested<ElementOf<X>>> values, Int axis) {
  return nd::append(std::forward<X>(x), NDArray<ElementOf<X>>(values), axis);
}

/// Puts values ahead of one position, or of each in a list. The positions are those of `x`.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> insert(X&& x, const detail::Integers& positions,
                                           const detail::Values<ElementOf<X>>& values, Int given_axis) {
  using namespace detail;
  using I = Deferred<std::int64_t, X>;
  const auto array = reading(std::forward<X>(x));
  const int axis = checked_axis("insert", given_axis, array.ndim());
  const std::int64_t length = array.shape()[axis];
  require_rank("insert", positions.shape(), 0, 1);
  NDArray<I> places = static_cast<const Values<I>&>(positions).view();
  for (I& place : places) {
    if (place < -length || place > length)
      fail<IndexError>({"insert: ", place, " is out of bounds for axis ", axis, " with size ", length});
    place += place < 0 ? length : 0;
  }
  if (places.size() == 1) {
    const auto inserted = with_rank(values.view(), array.ndim());
    return inserted_at(array, *places.data(), positions.ndim() == 0 ? nd::moveaxis(inserted, 0, axis) : inserted, axis);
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
[[nodiscard]] NDArray<ElementOf<X>> insert(X&& x, const detail::Integers& positions,
                                           const detail::Values<ElementOf<X>>& values) {
  return nd::insert(detail::flattened(std::forward<X>(x)), positions, values, 0);
}

/// NumPy's `delete`: without the parts at an integer, a slice, integers or a mask.
template <ArrayLike X, class Which = detail::Integers>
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
    if constexpr (std::same_as<Plain, Integers>) {
      kept(which.view()) = false;
    } else {
      kept(std::forward<Which>(which)) = false;
    }
    if (array.ndim() == 1) return array(std::move(kept));
    return select_along(array, axis, offsets_where<Deferred<std::int64_t, X>>(kept.data(), line)).gather();
  }
}

template <ArrayLike X, class Which = detail::Integers>
[[nodiscard]] NDArray<ElementOf<X>> remove(X&& x, Which&& which) {
  return nd::remove(detail::flattened(std::forward<X>(x)), std::forward<Which>(which), 0);
}

/// A view without the leading and trailing parts, along each of the axes, that are all zero.
template <ArrayLike X, AxisList A = Axes>
[[nodiscard]] auto trim_zeros(X&& x, const A& axes, const TrimOptions& options = {}) {
  using namespace detail;
  auto view = as_view(std::forward<X>(x));
  const AxisSet set = checked_axes("trim_zeros", axis_list(axes), view.ndim());
  const auto nonzero = packed_as<bool>(view);
  for (int axis = 0; axis < view.ndim(); ++axis) {
    if (!contains(set, axis)) continue;
    const auto used = nd::any(nonzero, other_axes(view.ndim(), AxisSet{1} << static_cast<unsigned>(axis)));
    const std::int64_t first = std::find(used.data(), used.data() + used.size(), true) - used.data();
    std::int64_t last = used.size();
    while (last > first && !used.data()[last - 1]) --last;
    view.rebind(along(view, axis,
                      first == last ? slice(0)
                                    : slice(options.trim == Trim::back ? 0 : first,
                                            options.trim == Trim::front ? used.size() : last)));
  }
  return view;
}

template <ArrayLike X>
[[nodiscard]] auto trim_zeros(X&& x, const TrimOptions& options = {}) {
  const Shape axes = detail::other_axes(x.ndim(), 0);
  return nd::trim_zeros(std::forward<X>(x), axes, options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Views that reverse, turn or add axes.
#pragma once

#include <ndarray/ops/parts.hpp>

#include <cstdint>
#include <tuple>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

template <ArrayLike X>
auto flipped(X&& x, AxisSet axes) {
  auto&& array = stored(std::forward<X>(x));
  const Layout& old = layout_of(array);
  Layout layout;
  std::int64_t offset = 0;
  for (int axis = 0; axis < old.rank(); ++axis) {
    offset += append_slice(layout, slice(_, _, contains(axes, axis) ? -1 : 1), old.extent(axis), old.stride(axis));
  }
  return restride(array, std::move(layout), old.size() > 0 ? offset : 0);
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

template <ArrayLike X>
[[nodiscard]] auto flip(X&& x) {
  return detail::flipped(std::forward<X>(x), detail::all_axes);
}

template <ArrayLike X>
[[nodiscard]] auto flip(X&& x, const Shape& axes) {
  const detail::AxisSet set = detail::checked_axes("flip", axes, x.ndim());
  return detail::flipped(std::forward<X>(x), set);
}

template <ArrayLike X>
[[nodiscard]] auto flipud(X&& x) {
  return nd::flip(std::forward<X>(x), 0);
}

template <ArrayLike X>
[[nodiscard]] auto fliplr(X&& x) {
  return nd::flip(std::forward<X>(x), 1);
}

/// Turns `k` times by a right angle, from the first of the two axes toward the second.
template <ArrayLike X>
[[nodiscard]] auto rot90(X&& x, Int k = 1, const Shape& axes = {0, 1}) {
  if (axes.size() != 2) detail::fail<AxisError>({"rot90: axes ", axes, " are not two"});
  detail::checked_axes("rot90", axes, x.ndim());
  const std::int64_t turns = k & 3;
  auto view = nd::flip(std::forward<X>(x), turns == 0 ? Shape() : turns == 2 ? axes : Shape(axes[turns == 1 ? 1 : 0]));
  return turns % 2 == 0 ? view : nd::swapaxes(view, axes[0], axes[1]);
}

/// Swaps the last two axes.
template <ArrayLike X>
[[nodiscard]] auto matrix_transpose(X&& x) {
  detail::require_rank("matrix_transpose", x.shape(), 2);
  return nd::swapaxes(std::forward<X>(x), -1, -2);
}

template <ArrayLike X>
[[nodiscard]] auto permute_dims(X&& x, const Shape& axes) {
  return nd::transpose(std::forward<X>(x), axes);
}

template <ArrayLike X>
[[nodiscard]] auto atleast_1d(X&& x) {
  return detail::with_rank(detail::stored(std::forward<X>(x)), 1);
}

template <ArrayLike X>
[[nodiscard]] auto atleast_2d(X&& x) {
  return detail::with_rank(detail::stored(std::forward<X>(x)), 2);
}

/// A vector becomes (1, n, 1), and a matrix (m, n, 1).
template <ArrayLike X>
[[nodiscard]] auto atleast_3d(X&& x) {
  auto view = nd::atleast_2d(std::forward<X>(x));
  return view.ndim() > 2 ? view : nd::expand_dims(view, 2);
}

/// A tuple of read-only views with one shape.
template <ArrayLike... X>
[[nodiscard]] auto broadcast_arrays(X&&... x) {
  const Shape shape = broadcast_shapes({x.shape()...});
  return std::tuple(nd::broadcast_to(std::forward<X>(x), shape)...);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Views that reorder, add, drop or stretch axes.
#pragma once

#include <ndarray/array/evaluate.hpp>
#include <ndarray/core/axes.hpp>

#include <concepts>
#include <utility>

namespace nd {
namespace detail {

inline Layout permuted(const char* function, const Layout& layout, const Shape& axes) {
  if (axes.size() != layout.rank()) {
    fail<AxisError>({function, ": axes ", axes, " do not name each axis of shape ", layout.shape(), " once"});
  }
  checked_axes(function, axes, layout.rank());
  Layout result;
  for (const std::int64_t axis : axes) result.append(layout.shape()[axis], layout.strides()[axis]);
  return result;
}

inline Layout moved(const char* function, const Layout& layout, const Shape& from, const Shape& to) {
  if (from.size() != to.size()) fail<AxisError>({function, ": axes ", from, " and ", to, " differ in number"});
  const AxisSet sources = checked_axes(function, from, layout.rank());
  const AxisSet places = checked_axes(function, to, layout.rank());
  Shape axes = layout.shape();
  for (int i = 0; i < from.size(); ++i) axes[to[i]] = from[i];
  for (int place = 0, next = 0; place < layout.rank(); ++place) {
    if (contains(places, place)) continue;
    while (contains(sources, next)) ++next;
    axes[place] = next++;
  }
  return permuted(function, layout, axes);
}

inline Layout swapped(const Layout& layout, std::int64_t first, std::int64_t second) {
  const bool same = checked_axis("swapaxes", first, layout.rank()) == checked_axis("swapaxes", second, layout.rank());
  return same ? layout : moved("swapaxes", layout, {first, second}, {second, first});
}

/// Without the unit axes among `axes`. If `strict`, they must all be unit axes.
inline Layout squeezed(const Layout& layout, AxisSet axes, bool strict) {
  Layout result;
  for (int axis = 0; axis < layout.rank(); ++axis) {
    if (contains(axes, axis) && layout.extent(axis) == 1) continue;
    if (contains(axes, axis) && strict) {
      fail<ShapeError>({"squeeze: axis ", axis, " of shape ", layout.shape(), " does not have length one"});
    }
    result.append(layout.extent(axis), layout.stride(axis));
  }
  return result;
}

inline Layout expanded(const Layout& layout, const Shape& axes) {
  const int rank = layout.rank() + axes.size();
  if (rank > max_rank) fail<ShapeError>({"expand_dims: an array has at most ", max_rank, " axes"});
  const AxisSet added = checked_axes("expand_dims", axes, rank);
  Layout result;
  for (int axis = 0, old = 0; axis < rank; ++axis) {
    const bool is_new = contains(added, axis);
    result.append(is_new ? 1 : layout.extent(old), is_new ? 0 : layout.stride(old));
    old += is_new ? 0 : 1;
  }
  return result;
}

inline Layout stretched(const Layout& layout, const Shape& shape) {
  checked_size("broadcast_to", shape);
  check_broadcasts_to("broadcast_to", layout.shape(), shape, false);
  Layout result;
  for (int axis = 0; axis < shape.size(); ++axis)
    result.append(shape[axis], layout.broadcast_stride(axis, shape.size()));
  return result;
}

inline namespace NDARRAY_TARGET {

template <ArrayLike X, std::invocable<const Layout&> Change>
auto with_layout(X&& x, const Change& change) {
  auto&& array = stored(std::forward<X>(x));
  return restride(array, change(layout_of(array)));
}

}  // namespace NDARRAY_TARGET
}  // namespace detail

inline namespace NDARRAY_TARGET {

template <ArrayLike X>
[[nodiscard]] auto transpose(X&& x) {
  return detail::with_layout(std::forward<X>(x), [](const auto& layout) { return layout.transposed(); });
}

template <ArrayLike X>
[[nodiscard]] auto transpose(X&& x, const Shape& axes) {
  return detail::with_layout(std::forward<X>(x),
                             [&](const auto& layout) { return permuted("transpose", layout, axes); });
}

template <ArrayLike X>
[[nodiscard]] auto swapaxes(X&& x, Int first, Int second) {
  return detail::with_layout(std::forward<X>(x), [&](const auto& layout) { return swapped(layout, first, second); });
}

template <ArrayLike X>
[[nodiscard]] auto moveaxis(X&& x, const Shape& from, const Shape& to) {
  return detail::with_layout(std::forward<X>(x),
                             [&](const auto& layout) { return moved("moveaxis", layout, from, to); });
}

template <ArrayLike X>
[[nodiscard]] auto squeeze(X&& x) {
  return detail::with_layout(std::forward<X>(x),
                             [](const auto& layout) { return squeezed(layout, detail::all_axes, false); });
}

template <ArrayLike X>
[[nodiscard]] auto squeeze(X&& x, const Shape& axes) {
  return detail::with_layout(std::forward<X>(x), [&](const auto& layout) {
    return squeezed(layout, detail::checked_axes("squeeze", axes, layout.rank()), true);
  });
}

template <ArrayLike X>
[[nodiscard]] auto expand_dims(X&& x, const Shape& axes) {
  return detail::with_layout(std::forward<X>(x), [&](const auto& layout) { return expanded(layout, axes); });
}

/// Read-only, since its elements repeat.
template <ArrayLike X>
[[nodiscard]] View<const ElementOf<X>> broadcast_to(X&& x, const Shape& shape) {
  return detail::with_layout(std::forward<X>(x), [&](const auto& layout) { return stretched(layout, shape); });
}

[[nodiscard]] inline Shape broadcast_shapes(std::initializer_list<Shape> shapes) {
  Shape result;
  for (const Shape& shape : shapes) {
    detail::checked_size("broadcast_shapes", shape);
    if (!detail::broadcast_with(result, shape)) detail::fail_broadcast("broadcast_shapes", result, shape);
  }
  return result;
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

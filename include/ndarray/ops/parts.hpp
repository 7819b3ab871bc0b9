// The parts of an array along one axis, from which other functions build their results.
#pragma once

#include <ndarray/array/advanced.hpp>
#include <ndarray/array/array_list.hpp>
#include <ndarray/ops/axes.hpp>
#include <ndarray/ops/reshape.hpp>

#include <cstdint>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// The view of `range` along an axis that has been checked.
template <Stored X>
View<Pointee<X>> along(X&& x, int axis, const slice& range) {
  const Layout& old = layout_of(x);
  Layout layout;
  std::int64_t offset = 0;
  for (int i = 0; i < old.rank(); ++i) {
    if (i == axis) {
      offset = append_slice(layout, range, old.extent(i), old.stride(i));
    } else {
      layout.append(old.extent(i), old.stride(i));
    }
  }
  return restride(x, std::move(layout), old.size() > 0 ? offset : 0);
}

template <ArrayLike X>
View<const ElementOf<X>> reading(X&& x) {
  return View<const ElementOf<X>>(std::forward<X>(x));
}

/// The elements along one axis, which may be strided. They are copied only if they are not evenly spaced.
template <ArrayLike X>
View<const ElementOf<X>> flattened(X&& x) {
  return nd::reshape(std::forward<X>(x), -1);
}

template <class T>
NDArray<T> new_array(const char* function, const Shape& shape) {
  return Access::make<NDArray<T>>(function, shape, Order::C);
}

/// One axis of an array.
template <Stored X>
Layout line_of(const X& x, int axis) {
  Layout line;
  line.append(layout_of(x).extent(axis), layout_of(x).stride(axis));
  return line;
}

inline Layout without_axis(const Layout& layout, int axis) {
  Layout others;
  for (int i = 0; i < layout.rank(); ++i) {
    if (i != axis) others.append(layout.extent(i), layout.stride(i));
  }
  return others;
}

inline Shape other_axes(int rank, AxisSet axes) {
  Shape others;
  for (int axis = 0; axis < rank; ++axis) {
    if (!contains(axes, axis)) others.push_back(axis);
  }
  return others;
}

inline Shape with_extent(Shape shape, int axis, std::int64_t extent) {
  shape[axis] = extent;
  return shape;
}

/// A shape of ones, but for one axis: it makes a vector broadcast along that axis.
inline Shape upright(int rank, int axis, std::int64_t extent) {
  Shape shape;
  for (int i = 0; i < rank; ++i) shape.push_back(i == axis ? extent : 1);
  return shape;
}

/// With unit axes in front, up to `rank` axes.
template <Stored X>
View<Pointee<X>> with_rank(X&& x, int rank) {
  Layout layout;
  for (int axis = x.ndim(); axis < rank; ++axis) layout.append(1, 0);
  for (int axis = 0; axis < x.ndim(); ++axis) layout.append(layout_of(x).extent(axis), layout_of(x).stride(axis));
  return restride(x, std::move(layout));
}

inline void require_rank(const char* function, const Shape& shape, int least, int most = max_rank) {
  if (shape.size() < least || shape.size() > most) {
    fail<ShapeError>({function, ": shape ", shape, " must have ",
                      least == most          ? ""
                      : shape.size() < least ? "at least "
                                             : "at most ",
                      shape.size() < least ? least : most,
                      (shape.size() < least ? least : most) == 1 ? " axis" : " axes"});
  }
}

/// A sum of extents, which stays too large for any shape once it is.
constexpr std::int64_t add_extents(std::int64_t a, std::int64_t b) {
  return lesser(lesser(a, 2 * max_bytes) + lesser(b, 2 * max_bytes), 2 * max_bytes);
}

/// Writes the values of `source`, which broadcasts to the target and does not overlap it.
template <Stored Target, Stored Source>
void copy_into(Target&& target, const Source& source) {
  copy_operand<ElementOf<Target>>(operand_of(target), operand_of(source));
}

}  // namespace nd::detail::inline NDARRAY_TARGET

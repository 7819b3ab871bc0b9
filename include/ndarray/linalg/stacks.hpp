// Arrays as stacks of matrices: the last two axes are a matrix, and the others broadcast.
#pragma once

#include <ndarray/array/concepts.hpp>
#include <ndarray/loop/matrix.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// The shape without its last `core` axes. Throws if it has fewer.
NDARRAY_NOINLINE inline Shape leading_axes(const char* function, const Shape& shape, int core = 2) {
  if (shape.size() < core)
    fail<ShapeError>({function, ": shape ", shape, " has fewer than ", core, core == 1 ? " axis" : " axes"});
  Shape leading;
  for (int axis = 0; axis < shape.size() - core; ++axis) leading.push_back(shape[axis]);
  return leading;
}

NDARRAY_NOINLINE inline Shape followed_by(Shape leading, const Shape& rest) {
  for (const std::int64_t extent : rest) leading.push_back(extent);
  return leading;
}

/// The layout of all but the last `core` axes, broadcast to `batch`.
NDARRAY_NOINLINE inline Layout batch_layout(const Layout& layout, int core, const Shape& batch) {
  Layout result;
  for (int axis = 0; axis < batch.size(); ++axis) {
    result.append(batch[axis], layout.broadcast_stride(axis, batch.size() + core));
  }
  return result;
}

/// `x` has at least two axes, and those before the last two broadcast to `batch`.
template <Stored X>
Stack<Pointee<X>> stack_of(X& x, const Shape& batch) {
  const Layout& layout = layout_of(x);
  const int row = layout.rank() - 2;
  return {{x.data(), layout.extent(row), layout.extent(row + 1), layout.stride(row), layout.stride(row + 1)},
          batch_layout(layout, 2, batch)};
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The same elements in another shape.
#pragma once

#include <ndarray/array/assign.hpp>
#include <ndarray/core/options.hpp>

#include <cstdint>
#include <utility>

namespace nd {
namespace detail {

/// `wanted`, with its -1 filled in.
NDARRAY_NOINLINE inline Shape resolve_shape(const Layout& layout, const Shape& wanted) {
  Shape shape = wanted;
  int unknown = -1;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] < -1 || (shape[axis] == -1 && unknown >= 0)) {
      fail<ShapeError>({"reshape: in shape ", wanted, " only one extent may be negative, and it must be -1"});
    }
    if (shape[axis] == -1) shape[unknown = axis] = 1;
  }
  const std::int64_t known = checked_size("reshape", shape);
  if (unknown >= 0 ? known == 0 || layout.size() % known != 0 : known != layout.size()) {
    fail<ShapeError>(
        {"reshape: the ", layout.size(), " elements of shape ", layout.shape(), " do not fill shape ", wanted});
  }
  if (unknown >= 0) shape[unknown] = layout.size() / known;
  return shape;
}

inline Shape reversed(const Shape& shape) {
  Shape result;
  for (int axis = shape.size(); axis > 0;) result.push_back(shape[--axis]);
  return result;
}

/// Finds strides that give `layout`'s elements, in C order, the new shape. Working outward, each new axis must lie
/// within one run of evenly spaced elements.
NDARRAY_NOINLINE inline bool reshape_in_place(const Layout& layout, const Shape& shape, Layout& result) {
  if (layout.contiguous()) {
    result = Layout(shape, Order::C);
    return true;
  }
  Layout backward;
  std::int64_t run = 1;
  std::int64_t stride = 1;
  for (int old = layout.rank() - 1, axis = shape.size() - 1; axis >= 0; --axis) {
    for (; run % shape[axis] != 0; --old) {
      if (layout.extent(old) == 1) continue;
      if (run == 1) stride = layout.stride(old);
      if (layout.stride(old) != run * stride) return false;
      run *= layout.extent(old);
    }
    backward.append(shape[axis], stride);
    run /= shape[axis];
    stride *= shape[axis];
  }
  result = backward.transposed();
  return true;
}

inline namespace NDARRAY_TARGET {

/// A new array of `shape` that holds the elements of `x`, both being read in `order`.
template <Stored X>
NDArray<ElementOf<X>> reshaped_copy(const X& x, const Shape& shape, Order order) {
  auto result = Access::make<NDArray<ElementOf<X>>>("reshape", shape, order);
  const Layout old_shape(x.shape(), order);
  copy_operand<ElementOf<X>>(make_operand(result.data(), old_shape), operand_of(x));
  return result;
}

template <ArrayLike X>
NDArray<ElementOf<X>> flat_copy(X&& x, Order order) {
  const Shape shape = x.size();
  return reshaped_copy(stored(std::forward<X>(x)), shape, order);
}

}  // namespace NDARRAY_TARGET
}  // namespace detail

inline namespace NDARRAY_TARGET {

/// A view of the same elements where strides allow, and otherwise of a copy. One extent may be -1.
template <ArrayLike X>
[[nodiscard]] auto reshape(X&& x, const Shape& shape, const ReshapeOptions& options = {}) {
  using namespace detail;
  auto&& array = stored(std::forward<X>(x));
  const Layout& old = layout_of(array);
  const Shape resolved = resolve_shape(old, shape);
  checked_size("reshape", resolved, sizeof(ElementOf<X>));
  const bool c_order = options.order == Order::C;
  if (Layout layout;
      !options.copy.required() && (c_order ? reshape_in_place(old, resolved, layout)
                                           : reshape_in_place(old.transposed(), reversed(resolved), layout))) {
    return restride(array, c_order ? std::move(layout) : layout.transposed());
  }
  if (!options.copy.allowed()) {
    fail<ValueError>({"reshape: shape ", old.shape(), " with strides ", old.strides(), " cannot become ", resolved,
                      " without a copy, and copy is false"});
  }
  return View<Pointee<decltype(array)>>(reshaped_copy(array, resolved, options.order));
}

/// The elements along one contiguous axis: a view if they already are contiguous, and otherwise a view of a copy.
template <ArrayLike X>
[[nodiscard]] auto ravel(X&& x, const OrderOptions& options = {}) {
  auto&& array = detail::stored(std::forward<X>(x));
  const detail::Layout& layout = detail::layout_of(array);
  const bool contiguous = options.order == Order::C ? layout.contiguous() : layout.transposed().contiguous();
  return nd::reshape(array, array.size(), {.order = options.order, .copy = !contiguous});
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

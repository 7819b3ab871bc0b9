// dim_shuffle and transpose_in_place: axes rearranged in ways that NumPy has no one call for.
#pragma once

#include <ndarray/ops/axes.hpp>
#include <ndarray/ops/cast.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <utility>

namespace nd {

/// One place in the pattern of `dim_shuffle`: an axis of the input, or `newaxis`.
struct AxisOrNew {
  template <Integer I>
  constexpr AxisOrNew(I number) : axis(detail::to_index(number)) {}
  constexpr AxisOrNew(NewAxis /*tag*/) : is_new(true) {}
  std::int64_t axis = 0;
  bool is_new = false;
};

namespace detail {

template <class Pattern>
Layout shuffled(const Layout& layout, const Pattern& pattern) {
  Layout result;
  Shape named;
  for (const AxisOrNew place : pattern) {
    const int axis = place.is_new ? 0 : checked_axis("dim_shuffle", place.axis, layout.rank());
    if (!place.is_new) named.push_back(axis);
    result.append(place.is_new ? 1 : layout.extent(axis), place.is_new ? 0 : layout.stride(axis));
  }
  const AxisSet kept = checked_axes("dim_shuffle", named, layout.rank());
  for (int axis = 0; axis < layout.rank(); ++axis) {
    if (!contains(kept, axis) && layout.extent(axis) != 1) {
      fail<ShapeError>({"dim_shuffle: the pattern leaves out axis ", axis, " of shape ", layout.shape(),
                        ", which does not have length one"});
    }
  }
  return result;
}

}  // namespace detail

inline namespace NDARRAY_TARGET {

/// A view whose axes are those of the pattern: `{1, newaxis, 0}` turns (a, b) into (b, 1, a). An axis that is left
/// out must have length one.
template <ArrayLike X, std::ranges::input_range Pattern = std::initializer_list<AxisOrNew>>
  requires std::convertible_to<std::ranges::range_value_t<Pattern>, AxisOrNew>
[[nodiscard]] auto dim_shuffle(X&& x, const Pattern& pattern) {
  return detail::with_layout(std::forward<X>(x),
                             [&](const detail::Layout& layout) { return detail::shuffled(layout, pattern); });
}

/// Changes the view, and moves no element.
template <class T>
void transpose_in_place(View<T>& view, const Shape& axes) {
  view.rebind(nd::transpose(view, axes));
}

/// As `array = transpose(array, axes)`. No element moves if the result is in C or F order and there are no views.
template <class T>
void transpose_in_place(NDArray<T>& array, const Shape& axes) {
  const detail::Layout turned = detail::permuted("transpose_in_place", detail::layout_of(array), axes);
  const Order order = !turned.contiguous() && turned.transposed().contiguous() ? Order::F : Order::C;
  if ((order == Order::F || turned.contiguous()) && array.size() > 0 &&
      detail::is_idle(detail::Access::hold(array).operator->())) {
    detail::Access::reshape(array, turned.shape(), order);
  } else {
    array = nd::copy(detail::restride(array, turned), {.order = order});
  }
}

/// Reverses the axes.
template <detail::Stored X>
void transpose_in_place(X& x) {
  Shape axes;
  for (int axis = x.ndim() - 1; axis >= 0; --axis) axes.push_back(axis);
  nd::transpose_in_place(x, axes);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

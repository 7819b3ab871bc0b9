// Views with strides of their own, and whether views share memory.
#pragma once

#include <ndarray/loop/overlap.hpp>
#include <ndarray/ops/parts.hpp>

#include <cstdint>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

/// The lowest and highest offsets of a layout's elements, in floating point where they could overflow.
template <class T>
struct Reach {
  Reach(const Shape& shape, const Shape& strides) {
    for (int axis = 0; axis < shape.size(); ++axis)
      (strides[axis] < 0 ? low : high) += static_cast<T>(shape[axis] - 1) * static_cast<T>(strides[axis]);
  }

  T low = 0;
  T high = 0;
};

template <Stored X>
View<Pointee<X>> diagonal_of(const char* function, X&& x, const DiagonalOptions& options) {
  const Layout& old = layout_of(x);
  require_rank(function, old.shape(), 2);
  const AxisSet pair = checked_axes(function, {options.axis1, options.axis2}, old.rank());
  const Shape& shape = old.shape();
  const std::int64_t row = options.offset < 0 ? -larger(options.offset, -max_bytes) : 0;
  const std::int64_t column = larger(options.offset, 0);
  const std::int64_t down = old.strides()[options.axis1];
  const std::int64_t right = old.strides()[options.axis2];
  Layout layout;
  for (int axis = 0; axis < old.rank(); ++axis) {
    if (!contains(pair, axis)) layout.append(old.extent(axis), old.stride(axis));
  }
  layout.append(larger(0, lesser(shape[options.axis1] - row, shape[options.axis2] - column)), down + right);
  const std::int64_t offset = layout.size() > 0 ? row * down + column * right : 0;
  return restride(x, std::move(layout), offset);
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// A read-only view, with the diagonal as its last axis.
template <ArrayLike X>
[[nodiscard]] View<const ElementOf<X>> diagonal(X&& x, const DiagonalOptions& options = {}) {
  return detail::diagonal_of("diagonal", detail::stored(std::forward<X>(x)), options);
}

/// A read-only view of every window, whose axes come last.
template <ArrayLike X>
[[nodiscard]] View<const ElementOf<X>> sliding_window_view(X&& x, const Shape& window, const Shape& axes) {
  using namespace detail;
  if (window.size() != axes.size())
    fail<ShapeError>({"sliding_window_view: window ", window, " needs one extent for each of the axes ", axes});
  return with_layout(std::forward<X>(x), [&](const Layout& old) {
    Shape shape = old.shape();
    Shape strides = old.strides();
    for (int i = 0; i < axes.size(); ++i) {
      const int axis = checked_axis("sliding_window_view", axes[i], old.rank());
      if (window[i] < 0 || window[i] > shape[axis])
        fail<ShapeError>({"sliding_window_view: window ", window, " does not fit in shape ", old.shape()});
      shape[axis] -= window[i] - 1;
      shape.push_back(window[i]);
      strides.push_back(old.stride(axis));
    }
    checked_size("sliding_window_view", shape);
    Layout layout;
    for (int axis = 0; axis < shape.size(); ++axis) layout.append(shape[axis], strides[axis]);
    return layout;
  });
}

template <ArrayLike X>
[[nodiscard]] View<const ElementOf<X>> sliding_window_view(X&& x, const Shape& window) {
  Shape axes;
  for (int axis = 0; axis < x.ndim(); ++axis) axes.push_back(axis);
  return nd::sliding_window_view(std::forward<X>(x), window, axes);
}

/// A read-only view from the first element of `x`, with strides in elements. It throws if it would reach below the
/// lowest element of `x` or above the highest.
template <ArrayLike X>
[[nodiscard]] View<const ElementOf<X>> as_strided(X&& x, const Shape& shape, const Shape& strides) {
  using namespace detail;
  if (shape.size() != strides.size())
    fail<ShapeError>({"as_strided: shape ", shape, " and strides ", strides, " differ in length"});
  const bool empty = checked_size("as_strided", shape, sizeof(ElementOf<X>)) == 0;
  return with_layout(std::forward<X>(x), [&](const Layout& old) {
    const auto inside = [&] {
      if (const Reach<double> rough(shape, strides); old.size() == 0 || rough.high - rough.low > 0x1p62) return false;
      const Reach<std::int64_t> allowed(old.shape(), old.strides());
      const Reach<std::int64_t> asked(shape, strides);
      return asked.low >= allowed.low && asked.high <= allowed.high;
    };
    if (!empty && !inside()) {
      fail<IndexError>({"as_strided: shape ", shape, " with strides ", strides, " reaches outside an array of shape ",
                        old.shape(), " with strides ", old.strides()});
    }
    Layout layout;
    for (int axis = 0; axis < shape.size(); ++axis)
      layout.append(shape[axis], empty || shape[axis] == 1 ? 0 : strides[axis]);
    return layout;
  });
}

/// Whether the ranges of addresses meet, which is quick to tell.
template <detail::Stored A, detail::Stored B>
[[nodiscard]] bool may_share_memory(const A& a, const B& b) {
  return a.size() > 0 && b.size() > 0 &&
         detail::OverlapSearch::ranges_meet(detail::operand_of(a), detail::operand_of(b));
}

/// Whether any byte belongs to both. As in NumPy, contrived strides can make this slow.
template <detail::Stored A, detail::Stored B>
[[nodiscard]] bool shares_memory(const A& a, const B& b) {
  return a.size() > 0 && b.size() > 0 &&
         detail::OverlapSearch::may_overlap(detail::operand_of(a), detail::operand_of(b), detail::max_bytes);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

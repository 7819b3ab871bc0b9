// Reading elements by position or by condition.
#pragma once

#include <ndarray/ops/nonzero.hpp>
#include <ndarray/ops/parts.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

/// The offsets, ahead of the axes after `axis` and in place of it.
template <Stored X, class I>
Selected<Pointee<X>> select_along(X&& x, int axis, NDArray<I> offsets) {
  return {make_selection(window_of(x), AxisSet{1} << static_cast<unsigned>(axis), axis, std::move(offsets))};
}

/// The elements at positions in C order.
template <Stored X, class I = Deferred<std::int64_t, X>>
Selected<Pointee<X>> select_flat(const char* function, X&& x, const Values<std::type_identity_t<I>>& indices,
                                 IndexMode mode) {
  const Layout& layout = layout_of(x);
  const bool regular = layout.regular() && layout.size() > 1;
  auto offsets = offsets_at(function, indices, 0, layout.size(), regular ? layout.offset_of(1) : 1, mode);
  for (std::int64_t i = 0; !regular && i < offsets.size(); ++i) offsets.data()[i] = layout.offset_of(offsets.data()[i]);
  return {make_selection(window_of(x), all_axes, 0, std::move(offsets))};
}

/// The elements at `indices` along one axis, and in step with them along the others.
template <Stored X, class I = Deferred<std::int64_t, X>>
Selected<Pointee<X>> select_in_step(const char* function, X&& x, const Values<std::type_identity_t<I>>& indices,
                                    std::int64_t given_axis, IndexMode mode = IndexMode::raise, bool from_end = true) {
  const Layout& layout = layout_of(x);
  const int axis = checked_axis(function, given_axis, layout.rank());
  if (indices.ndim() != layout.rank())
    fail<ShapeError>({function, ": shapes ", layout.shape(), " and ", indices.shape(), " must have as many axes"});
  Layout others;
  for (int i = 0; i < layout.rank(); ++i) others.append(i == axis ? 1 : layout.extent(i), layout.stride(i));
  Shape shape = indices.shape();
  if (!broadcast_with(shape, others.shape())) fail_broadcast(function, layout.shape(), indices.shape());
  if (checked_size(function, shape) == 0)
    return {make_selection(window_of(x), all_axes, 0, new_array<I>(function, shape))};
  auto starts = new_array<I>(function, others.shape());
  list_offsets(others, starts.data());
  auto offsets = offsets_at(function, indices, axis, layout.extent(axis), layout.stride(axis), mode, from_end);
  return {make_selection(window_of(x), all_axes, 0,
                         evaluate<I>(make_expression<I, I>(AddOffsets(), std::move(starts), std::move(offsets))))};
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

template <ArrayLike X, Integer I>
[[nodiscard]] NDArray<ElementOf<X>> take(X&& x, const detail::Integers& indices, I axis,
                                         const IndexModeOptions& options = {}) {
  using namespace detail;
  const auto array = reading(std::forward<X>(x));
  const int own = checked_axis("take", to_index(axis), array.ndim());
  const Layout& layout = layout_of(array);
  return select_along(array, own,
                      offsets_at<Deferred<std::int64_t, X>>("take", indices, own, layout.extent(own),
                                                            layout.stride(own), options.mode))
      .gather();
}

/// With no axis, positions count through the elements in C order.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> take(X&& x, const detail::Integers& indices, const IndexModeOptions& options = {}) {
  return detail::select_flat("take", detail::reading(std::forward<X>(x)), indices, options.mode).gather();
}

template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> take_along_axis(X&& x, const detail::Integers& indices, Int axis = -1) {
  return detail::select_in_step("take_along_axis", detail::reading(std::forward<X>(x)), indices, axis).gather();
}

/// The parts along an axis at which a vector is nonzero. It may be shorter than the axis.
template <ArrayLike Condition, ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> compress(Condition&& condition, X&& x, Int axis) {
  detail::require_rank("compress", condition.shape(), 1, 1);
  return nd::take(std::forward<X>(x), nd::flatnonzero(std::forward<Condition>(condition)), axis.value);
}

/// The elements at which the condition is nonzero, both being flattened.
template <ArrayLike Condition, ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> extract(Condition&& condition, X&& x) {
  if (condition.size() != x.size())
    return nd::take(std::forward<X>(x), nd::flatnonzero(std::forward<Condition>(condition)));
  const auto array = detail::reading(std::forward<X>(x));
  return array(nd::reshape(detail::packed_as<bool>(std::forward<Condition>(condition)), array.shape()));
}

template <ArrayLike Condition, ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> compress(Condition&& condition, X&& x) {
  detail::require_rank("compress", condition.shape(), 1, 1);
  return nd::extract(std::forward<Condition>(condition), std::forward<X>(x));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Reading elements by position or by condition, and finding the positions.
#pragma once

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

/// The coordinates of flat positions, which are in bounds. `out` has a pointer for each axis, and its values are
/// `gap` apart.
inline void unravel(const std::int64_t* positions, std::int64_t count, const Shape& shape, std::int64_t* const* out,
                    std::int64_t gap) {
  const std::int64_t* extents = shape.data();
  for (std::int64_t i = 0; i < count && !shape.empty(); ++i) {
    auto rest = static_cast<std::uint64_t>(positions[i]);
    for (int axis = shape.size() - 1; axis > 0; --axis) {
      const auto extent = static_cast<std::uint64_t>(extents[axis]);
      const std::uint64_t quotient = (rest | extent) >> 32U == 0
                                         ? static_cast<std::uint32_t>(rest) / static_cast<std::uint32_t>(extent)
                                         : rest / extent;
      out[axis][i * gap] = static_cast<std::int64_t>(rest - quotient * extent);
      rest = quotient;
    }
    out[0][i * gap] = static_cast<std::int64_t>(rest);
  }
}

template <class I>
std::vector<NDArray<I>> coordinates(const char* function, const View<const I>& positions, const Shape& shape) {
  std::vector<NDArray<I>> result;
  result.reserve(static_cast<std::size_t>(shape.size()));
  I* out[max_rank];
  for (int axis = 0; axis < shape.size(); ++axis)
    out[axis] = result.emplace_back(new_array<I>(function, positions.shape())).data();
  unravel(positions.data(), positions.size(), shape, out, 1);
  return result;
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

/// The positions of the nonzero elements, in C order.
template <ArrayLike X>
[[nodiscard]] auto flatnonzero(X&& x) {
  const auto mask = detail::packed_as<bool>(std::forward<X>(x));
  return detail::offsets_where<detail::Deferred<std::int64_t, X>>(mask.data(), detail::layout_of(mask));
}

/// Their coordinates, as a vector with an array for each axis. It serves as an index.
template <ArrayLike X>
[[nodiscard]] auto nonzero(X&& x) {
  const Shape shape = x.shape();
  detail::require_rank("nonzero", shape, 1);
  auto positions = nd::flatnonzero(std::forward<X>(x));
  if (shape.size() > 1) return detail::coordinates("nonzero", detail::reading(positions), shape);
  std::vector<decltype(positions)> only;
  only.push_back(std::move(positions));
  return only;
}

template <ArrayLike X>
[[nodiscard]] auto where(X&& x) {
  return nd::nonzero(std::forward<X>(x));
}

/// Their coordinates, as the rows of a matrix.
template <ArrayLike X>
[[nodiscard]] auto argwhere(X&& x) {
  const Shape shape = x.shape();
  const auto positions = nd::flatnonzero(std::forward<X>(x));
  auto result = detail::new_array<detail::Deferred<std::int64_t, X>>("argwhere", {positions.size(), shape.size()});
  std::int64_t* columns[max_rank];
  for (int axis = 0; axis < shape.size() && result.size() > 0; ++axis) columns[axis] = result.data() + axis;
  detail::unravel(positions.data(), positions.size(), shape, columns, shape.size());
  return result;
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

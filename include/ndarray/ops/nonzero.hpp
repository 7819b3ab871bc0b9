// Where the nonzero elements are.
#pragma once

#include <ndarray/ops/parts.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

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
ArrayList<NDArray<I>> coordinates(const char* function, const View<const I>& positions, const Shape& shape) {
  ArrayList<NDArray<I>> result;
  result.reserve(static_cast<std::size_t>(shape.size()));
  I* out[max_rank];
  for (int axis = 0; axis < shape.size(); ++axis)
    out[axis] = result.emplace_back(new_array<I>(function, positions.shape())).data();
  unravel(positions.data(), positions.size(), shape, out, 1);
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// The positions of the nonzero elements, in C order.
template <ArrayLike X>
[[nodiscard]] auto flatnonzero(X&& x) {
  const auto mask = detail::packed_as<bool>(std::forward<X>(x));
  return detail::offsets_where<detail::Deferred<std::int64_t, X>>(mask.data(), detail::layout_of(mask));
}

/// Their coordinates, as a list with an array for each axis. It serves as an index.
template <ArrayLike X>
[[nodiscard]] auto nonzero(X&& x) {
  const Shape shape = x.shape();
  detail::require_rank("nonzero", shape, 1);
  auto positions = nd::flatnonzero(std::forward<X>(x));
  if (shape.size() > 1) return detail::coordinates("nonzero", detail::reading(positions), shape);
  ArrayList<decltype(positions)> only;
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

}  // namespace NDARRAY_TARGET
}  // namespace nd

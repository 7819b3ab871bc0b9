// Between coordinates and flat positions.
#pragma once

#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/extrema.hpp>
#include <ndarray/ops/lists.hpp>
#include <ndarray/ops/operators.hpp>
#include <ndarray/ops/take.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {

struct RavelIndexOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  IndexMode mode = IndexMode::raise;
  Order order = Order::C;
};

namespace detail {

inline void check_position(std::int64_t position, std::int64_t size) {
  if (position < 0 || position >= size)
    fail<IndexError>({"unravel_index: ", position, " is out of bounds for size ", size});
}

}  // namespace detail

inline namespace NDARRAY_TARGET {

/// The flat positions of coordinates, which are a list with an item for each axis. None counts from the end.
template <class I = std::int64_t>
[[nodiscard]] NDArray<I> ravel_multi_index(const std::type_identity_t<detail::Arrays<I, false>>& coordinates,
                                           const Shape& shape, const RavelIndexOptions& options = {}) {
  using namespace detail;
  if (std::cmp_not_equal(coordinates.items.size(), shape.size()) || shape.empty()) {
    fail<ValueError>(
        {"ravel_multi_index: ", coordinates.items.size(), " arrays of coordinates do not fit shape ", shape});
  }
  checked_size("ravel_multi_index", shape);
  const Shape common = common_shape("ravel_multi_index", coordinates.items);
  if (checked_size("ravel_multi_index", common) == 0) return new_array<I>("ravel_multi_index", common);
  const Layout layout(shape, options.order);
  NDArray<I> positions;
  for (int axis = 0; axis < shape.size(); ++axis) {
    const View<const I>& own = coordinates.items[static_cast<std::size_t>(axis)];
    NDArray<I> offsets =
        offsets_at<I>("ravel_multi_index", own, axis, shape[axis], layout.stride(axis), options.mode, false);
    positions = axis == 0 ? std::move(offsets) : nd::eval(positions + offsets);
  }
  return positions;
}

/// The coordinates of flat positions, as a list with an array for each axis. It serves as an index.
template <ArrayLike X>
  requires Integer<ElementOf<X>>
[[nodiscard]] auto unravel_index(X&& x, const Shape& shape, const OrderOptions& options = {}) {
  using namespace detail;
  const std::int64_t size = checked_size("unravel_index", shape);
  const auto positions = packed_as<std::int64_t>(std::forward<X>(x));
  if (positions.size() > 0) {
    for (const std::int64_t position : {nd::min(positions), nd::max(positions)}) check_position(position, size);
  }
  auto result = coordinates("unravel_index", positions, options.order == Order::C ? shape : reversed(shape));
  if (options.order == Order::F) std::reverse(result.begin(), result.end());
  return result;
}

/// The coordinates of one position, such as `argmax` gives. As an index, they give that element.
template <Integer I>
[[nodiscard]] Shape unravel_index(I position, const Shape& shape, const OrderOptions& options = {}) {
  std::int64_t rest = detail::to_index(position);
  detail::check_position(rest, detail::checked_size("unravel_index", shape));
  Shape result = shape;
  for (int i = 0; i < shape.size(); ++i) {
    const int axis = options.order == Order::C ? shape.size() - 1 - i : i;
    result[axis] = rest % shape[axis];
    rest /= shape[axis];
  }
  return result;
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

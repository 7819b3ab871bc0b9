// Arrays whose elements repeat or go round: repeat, tile, resize and roll.
#pragma once

#include <ndarray/ops/parts.hpp>
#include <ndarray/ops/take.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

/// A copy in which each axis repeats, as a whole (`outer`) or element by element.
template <class T>
NDArray<T> repeated(const char* function, const View<const T>& x, const Shape& counts, bool outer) {
  const Layout& old = layout_of(x);
  Shape shape = old.shape();
  for (int axis = 0; axis < old.rank(); ++axis) {
    if (counts[axis] < 0) fail<ValueError>({function, ": the count ", counts[axis], " is negative"});
    shape[axis] = checked_size(function, {shape[axis], counts[axis]});
  }
  if (checked_size(function, shape) == 0) return new_array<T>(function, shape);
  Layout layout;
  for (int axis = 0; axis < old.rank(); ++axis) {
    if (outer && counts[axis] > 1) layout.append(counts[axis], 0);
    if (old.extent(axis) > 1) layout.append(old.extent(axis), old.stride(axis));
    if (!outer && counts[axis] > 1) layout.append(counts[axis], 0);
  }
  return reshaped_copy(restride(x, std::move(layout)), shape, Order::C);
}

/// Copies with the axes from `axis` on shifted: two blocks for each that moves.
template <class T>
void copy_rolled(const View<T>& to, const View<const T>& from, const Shape& shifts, int axis) {
  while (axis < shifts.size() && shifts[axis] == 0) ++axis;
  if (axis == shifts.size()) return copy_into(to, from);
  const std::int64_t shift = shifts[axis];
  copy_rolled(along(to, axis, slice(shift, _)), along(from, axis, slice(-shift)), shifts, axis + 1);
  copy_rolled(along(to, axis, slice(shift)), along(from, axis, slice(-shift, _)), shifts, axis + 1);
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// Repeats each part along an axis. There is one count, or one for each part.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> repeat(X&& x, const detail::Integers& counts, Int given_axis) {
  using namespace detail;
  const auto array = reading(std::forward<X>(x));
  const int axis = checked_axis("repeat", given_axis, array.ndim());
  require_rank("repeat", counts.shape(), 0, 1);
  const View<const Deferred<std::int64_t, X>> list =
      packed(static_cast<const Values<Deferred<std::int64_t, X>>&>(counts).view());
  const std::int64_t* count = list.data();
  if (list.size() == 1) return repeated("repeat", array, upright(array.ndim(), axis, *count), false);
  check_broadcasts_to("repeat", list.shape(), array.shape()[axis], false);
  std::int64_t total = 0;
  for (std::int64_t i = 0, length = list.size(); i < length; ++i) {
    if (count[i] < 0) fail<ValueError>({"repeat: the count ", count[i], " is negative"});
    total = add_extents(total, count[i]);
  }
  auto offsets = new_array<Deferred<std::int64_t, X>>("repeat", total);
  std::int64_t* next = offsets.data();
  const std::int64_t* end = next + total;
  for (std::int64_t i = 0, stride = layout_of(array).stride(axis); next != end; next += count[i++]) {
    // A run of fixed length has no branch to mispredict, and the next one overwrites its excess.
    if (count[i] <= 8 && end - next >= 8) {
      unroll<8>([&](auto k) NDARRAY_LAMBDA { next[k] = i * stride; });
    } else {
      std::fill_n(next, count[i], i * stride);
    }
  }
  return select_along(array, axis, std::move(offsets)).gather();
}

template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> repeat(X&& x, const detail::Integers& counts) {
  return nd::repeat(detail::flattened(std::forward<X>(x)), counts, 0);
}

/// Repeats the whole array. The counts go with the last axes.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> tile(X&& x, const Shape& counts) {
  const auto array = detail::with_rank(detail::reading(std::forward<X>(x)), counts.size());
  Shape all = detail::upright(array.ndim() - counts.size(), -1, 1);
  for (const std::int64_t count : counts) all.push_back(count);
  return detail::repeated("tile", array, all, true);
}

/// The elements in C order, cut short or repeated to fill the shape. No elements give zeros.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> resize(X&& x, const Shape& shape) {
  using namespace detail;
  const auto values = flattened(std::forward<X>(x));
  auto result = Access::make<NDArray<ElementOf<X>>>("resize", shape, Order::C, values.size() == 0);
  if (values.size() == 0) return result;
  const std::int64_t rest = result.size() % values.size();
  copy_into(restride(result, Layout({result.size() / values.size(), values.size()}, Order::C)), values);
  copy_into(restride(result, Layout(rest, Order::C), result.size() - rest), values(slice(rest)));
  return result;
}

/// Shifts along axes, and what leaves one end enters at the other. One shift, or one axis, serves for all.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> roll(X&& x, const Shape& shifts, const Shape& axes) {
  using namespace detail;
  const auto array = reading(std::forward<X>(x));
  Shape count = shifts.size();
  if (!broadcast_with(count, axes.size()))
    fail<ValueError>({"roll: shifts ", shifts, " and axes ", axes, " differ in number"});
  Shape totals;
  while (totals.size() < array.ndim()) totals.push_back(0);
  for (int i = 0; i < count[0]; ++i) {
    const int axis = checked_axis("roll", axes[i % axes.size()], array.ndim());
    const std::int64_t extent = larger(array.shape()[axis], 1);
    totals[axis] = (totals[axis] + shifts[i % shifts.size()] % extent + extent) % extent;
  }
  auto result = new_array<ElementOf<X>>("roll", array.shape());
  if (result.size() > 0) copy_rolled<ElementOf<X>>(result, array, totals, 0);
  return result;
}

/// With no axis, it shifts the elements in C order.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> roll(X&& x, Int shift) {
  using namespace detail;
  auto result = new_array<ElementOf<X>>("roll", x.shape());
  const std::int64_t size = result.size();
  const auto values = flattened(std::forward<X>(x));
  if (size > 0) copy_rolled(restride(result, Layout(size, Order::C)), values, (shift % size + size) % size, 0);
  return result;
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Offsets of chosen elements: what gathers and scatters take in place of indices.
#pragma once

#include <ndarray/core/options.hpp>
#include <ndarray/core/registers.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// The elements at `before` + each offset + `after`, in that order of axes. Offsets count elements.
struct Picks {
  const Layout& before;
  const std::int64_t* offsets;
  std::int64_t count;
  const Layout& after;

  [[nodiscard]] std::int64_t size() const { return before.size() * count * after.size(); }
};

/// Writes the offset of every element of a layout that is not empty, in C order.
inline void list_offsets(const Layout& layout, std::int64_t* offsets) {
  *offsets = 0;
  std::int64_t done = 1;
  for (int axis = layout.rank() - 1; axis >= 0; --axis) {
    const std::int64_t stride = layout.stride(axis);
    std::int64_t* next = offsets + done;
    for (std::int64_t step = 1, extent = layout.extent(axis); step < extent; ++step) {
      for (std::int64_t i = 0; i < done; ++i) *next++ = offsets[i] + step * stride;
    }
    done *= layout.extent(axis);
  }
}

/// Multiplies indices by a stride. Returns the position of the first that is out of bounds, or `count` if none is.
template <class I>
NDARRAY_KERNEL std::int64_t indices_to_offsets(const I* indices, std::int64_t count, I extent, I stride, IndexMode mode,
                                               I* offsets) {
  if (extent == 0) return 0;
  if (mode == IndexMode::clip) {
    for (std::int64_t i = 0; i < count; ++i) offsets[i] = larger(0, lesser(indices[i], extent - 1)) * stride;
    return count;
  }
  const Batch<I> zero(0);
  Mask<I> outside(false);
  for_each_register<lanes<I>>(count, [&](auto at) NDARRAY_LAMBDA {
    Batch<I> index = load(indices, at);
    index += xsimd::select(index < zero, Batch<I>(extent), zero);
    const Mask<I> wrong = index < zero || index >= Batch<I>(extent);
    outside = outside || wrong;
    store(offsets, at, stride == 1 ? index : xsimd::select(wrong, zero, index) * Batch<I>(stride));
  });
  for (std::int64_t i = xsimd::any(outside) ? 0 : count; i < count; ++i) {
    if (indices[i] >= -extent && indices[i] < extent) continue;
    if (mode == IndexMode::raise) return i;
    offsets[i] = (indices[i] % extent + extent) % extent * stride;
  }
  return count;
}

}  // namespace nd::detail::inline NDARRAY_TARGET

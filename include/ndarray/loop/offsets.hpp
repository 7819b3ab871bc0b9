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

/// Multiplies indices by a stride, perhaps in place. Returns false if any is out of bounds. A negative index counts
/// from the end, if that is allowed.
template <class I>
NDARRAY_KERNEL bool indices_to_offsets(const I* indices, std::int64_t count, I extent, I stride, IndexMode mode,
                                       bool from_end, I* offsets) {
  if (extent == 0) return count == 0;
  if (mode != IndexMode::raise) {
    for (std::int64_t i = 0; i < count; ++i) {
      I index = indices[i];
      if (mode == IndexMode::clip) index = larger(0, lesser(index, extent - 1));
      if (index < -extent || index >= extent) index %= extent;
      offsets[i] = (index + (index < 0 ? extent : 0)) * stride;
    }
    return true;
  }
  const Batch<I> zero(0);
  Mask<I> outside(false);
  for_each_register<lanes<I>>(count, [&](auto at) NDARRAY_LAMBDA {
    Batch<I> index = load(indices, at);
    index += xsimd::select(index < zero, Batch<I>(from_end ? extent : 0), zero);
    const Mask<I> wrong = index < zero || index >= Batch<I>(extent);
    outside = outside || wrong;
    store(offsets, at, stride == 1 ? index : xsimd::select(wrong, zero, index) * Batch<I>(stride));
  });
  return xsimd::none(outside);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

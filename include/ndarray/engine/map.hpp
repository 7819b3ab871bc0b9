// ArrayEx, the seam between meaning and machine: its elementwise primitive.
#pragma once

#include <ndarray/engine/cpu/map.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/map.hpp>

namespace nd::detail::inline NDARRAY_TARGET {
namespace ArrayEx {

/// Sets each element of the output to the formula's value. `operands` holds the formula's inputs and then the output.
/// The output is not empty, the inputs broadcast to it, and none overlaps it except element for element.
template <class Engine = DefaultEngine, class F>
NDARRAY_INLINE void map(const F& formula, const Operand* operands) {
  map_on(Engine(), formula, operands);
}

/// The same for contiguous operands of one shape, too small to share among threads.
template <class Engine = DefaultEngine, class F>
NDARRAY_INLINE void map_small(const F& formula, const Operand* operands) {
  map_small_on(Engine(), formula, operands);
}

}  // namespace ArrayEx
}  // namespace nd::detail::inline NDARRAY_TARGET

// ArrayEx, the seam between meaning and machine: its reductions.
#pragma once

#include <ndarray/engine/cpu/reduce.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/reduce.hpp>

namespace nd::detail::inline NDARRAY_TARGET {
namespace ArrayEx {

/// Reduces the formula's values over the axes of `shape` along which the output has length one. `operands` holds the
/// formula's inputs, which broadcast to `shape`, and then the output, which overlaps none. The shape is not empty.
template <class Engine = DefaultEngine, class Kind, class F>
NDARRAY_INLINE void reduce(Kind kind, const F& formula, const Operand* operands, const Shape& shape) {
  reduce_on(Engine(), kind, formula, operands, shape);
}

}  // namespace ArrayEx
}  // namespace nd::detail::inline NDARRAY_TARGET

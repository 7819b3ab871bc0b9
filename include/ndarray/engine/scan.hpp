// ArrayEx, the seam between meaning and machine: running totals.
#pragma once

#include <ndarray/engine/cpu/scan.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/scan.hpp>

namespace nd::detail::inline NDARRAY_TARGET {

namespace ArrayEx {

/// Applies `op` from the first row on, strictly in order. The shape is not empty. Unless only the last row is kept,
/// `out` may be `from`.
template <class Engine = DefaultEngine, class Op, class T>
void scan(const Op& op, const T* from, T* out, const ScanShape& shape) {
  scan_on(Engine(), op, from, out, shape);
}

}  // namespace ArrayEx

}  // namespace nd::detail::inline NDARRAY_TARGET

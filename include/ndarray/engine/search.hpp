// ArrayEx, the seam between meaning and machine: its binary search.
#pragma once

#include <ndarray/engine/cpu/search.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/search.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace ArrayEx {

/// For each value, counts the elements of `sorted` that precede it, or on the right side those that it does not
/// precede. They are compared as V.
template <class Engine = DefaultEngine, class T, class V>
NDARRAY_INLINE void search(const SortedRow<T>& sorted, const V* values, std::int64_t count, Side side,
                           std::int64_t* out) {
  search_on(Engine(), sorted, values, count, side, out);
}

}  // namespace ArrayEx
}  // namespace nd::detail::inline NDARRAY_TARGET

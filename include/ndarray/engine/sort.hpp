// ArrayEx, the seam between meaning and machine: sorting and selection. No row set is empty, and NaN goes last.
#pragma once

#include <ndarray/engine/cpu/argsort.hpp>
#include <ndarray/engine/cpu/sort.hpp>
#include <ndarray/engine/cpu/sort_complex.hpp>
#include <ndarray/engine/cpu/sort_half.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/sort.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace ArrayEx {

/// Writes each row to `out` with the wanted ranks in place, and nothing on the wrong side of one. `out` is the rows
/// themselves, or does not overlap them. A stable sort wants all ranks.
template <class Engine = DefaultEngine, class T>
NDARRAY_INLINE void sort(const Rows<T>& rows, T* out, const Ranks& ranks, const SortOptions& order = {}) {
  sort_on(Engine(), rows, out, ranks, order);
}

/// Writes the positions that would arrange each row so. If all ranks are wanted, equal elements keep their order.
template <class Engine = DefaultEngine, class T>
NDARRAY_INLINE void argsort(const Rows<T>& rows, std::int64_t* out, const Ranks& ranks, bool descending = false) {
  argsort_on(Engine(), rows, out, ranks, descending);
}

/// Hands order statistics to `reader`, of which each thread has a copy. For each row, `reader.ranks(count)` is told
/// how many elements are not NaN and names the ranks that it wants. Then `reader.read(row, at)` may call `at` on those.
template <class Engine = DefaultEngine, class T, class Reader>
NDARRAY_INLINE void read_ranks(const Rows<T>& rows, const Reader& reader) {
  read_ranks_on(Engine(), rows, reader);
}

}  // namespace ArrayEx
}  // namespace nd::detail::inline NDARRAY_TARGET

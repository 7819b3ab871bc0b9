// The cpu engine's sort of halves, which it converts to float.
#pragma once

#include <ndarray/core/convert.hpp>
#include <ndarray/engine/cpu/argsort.hpp>
#include <ndarray/engine/cpu/half.hpp>
#include <ndarray/engine/cpu/sort.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

template <Half T>
struct FloatCopy {
  explicit FloatCopy(const Rows<T>& halves)
      : memory(halves.count * halves.length * std::int64_t{sizeof(float)}),
        rows{memory.data<Carrier<T>>(), halves.count, halves.length} {
    convert_floats(halves.data, memory.data<float>(), rows.count * rows.length);
  }

  Scratch memory;
  Rows<Carrier<T>> rows;
};

/// Passes a reader of halves the elements that were selected as floats.
template <Half T, class Reader>
struct HalfReader : Reader {
  template <class At>
  void read(std::int64_t row, const At& at) const {
    Reader::read(row, [&](std::int64_t rank) { return cast<T>(at(rank)); });
  }
};

}  // namespace cpu

template <Half T>
void sort_on(CpuEngine engine, const Rows<T>& rows, T* out, const Ranks& ranks, const SortOptions& order) {
  const cpu::FloatCopy copy(rows);
  auto* floats = copy.memory.template data<Carrier<T>>();
  sort_on(engine, copy.rows, floats, ranks, order);
  cpu::convert_floats(floats, out, rows.count * rows.length);
}

template <Half T>
void argsort_on(CpuEngine engine, const Rows<T>& rows, std::int64_t* out, const Ranks& ranks, bool descending) {
  argsort_on(engine, cpu::FloatCopy(rows).rows, out, ranks, descending);
}

template <Half T, class Reader>
void read_ranks_on(CpuEngine engine, const Rows<T>& rows, const Reader& reader) {
  read_ranks_on(engine, cpu::FloatCopy(rows).rows, cpu::HalfReader<T, Reader>{reader});
}

}  // namespace nd::detail::inline NDARRAY_TARGET

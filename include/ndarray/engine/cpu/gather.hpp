// The cpu engine's gather and scatter. Each has one loop for single elements, one for runs and one for any block.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/loop/offsets.hpp>
#include <ndarray/loop/threads.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {

namespace cpu {

/// Calls `element(offset, i)` or `run(offset, i, length)` for blocks [begin, end), where i numbers the picks.
template <class Element, class Run>
NDARRAY_KERNEL void visit_picks(const Picks& picks, std::int64_t begin, std::int64_t end, const Element element,
                                const Run run) {
  const std::int64_t length = picks.after.size();
  const std::int64_t count = picks.count;
  const std::int64_t* offsets = picks.offsets;
  const auto for_each_block = [&](const auto& visit) NDARRAY_LAMBDA {
    for (std::int64_t row = begin / count, block = begin; block < end; ++row) {
      const std::int64_t base = picks.before.offset_of(row);
      const std::int64_t* offset = offsets + (block - row * count);
      const std::int64_t stop = lesser(end, (row + 1) * count);
      for (; block + 4 <= stop; block += 4, offset += 4) {
        unroll<4>([&](auto i) NDARRAY_LAMBDA { visit(base + offset[i], block + i); });
      }
      for (; block < stop; ++block) visit(base + *offset++, block);
    }
  };
  if (length == 1) return for_each_block(element);
  if (length >= 8 && picks.after.contiguous()) {
    return for_each_block([&](std::int64_t offset, std::int64_t block)
                              NDARRAY_LAMBDA { run(offset, block * length, length); });
  }
  const Scratch table(length * 8);
  const std::int64_t* inner = table.data<std::int64_t>();
  list_offsets(picks.after, table.data<std::int64_t>());
  for_each_block([&](std::int64_t offset, std::int64_t block) NDARRAY_LAMBDA {
    for (std::int64_t i = 0; i < length; ++i) element(offset + inner[i], block * length + i);
  });
}

}  // namespace cpu

template <class T>
  requires std::is_trivially_copyable_v<T>
void gather_on(CpuEngine /*engine*/, const T* from, const Picks& picks, T* out) {
  parallel_for(
      picks.before.size() * picks.count, threads_for(picks.size(), 4), [&](std::int64_t begin, std::int64_t end) {
        cpu::visit_picks(
            picks, begin, end, [=](std::int64_t offset, std::int64_t i) NDARRAY_LAMBDA { out[i] = from[offset]; },
            [=](std::int64_t offset, std::int64_t i, std::int64_t length) NDARRAY_LAMBDA {
              std::memcpy(static_cast<void*>(out + i), from + offset, static_cast<std::size_t>(length) * sizeof(T));
            });
      });
}

/// On one thread, since picks may repeat.
template <class T, class V, class Combine>
  requires std::is_trivially_copyable_v<T>
void scatter_on(CpuEngine /*engine*/, T* to, const Picks& picks, const V* values, std::int64_t step,
                const Combine& combine) {
  cpu::visit_picks(
      picks, 0, picks.before.size() * picks.count,
      [=](std::int64_t offset, std::int64_t i) NDARRAY_LAMBDA { combine(to[offset], values[i * step]); },
      [=](std::int64_t offset, std::int64_t i, std::int64_t length) {
        combine.run(to + offset, values + i * step, step, length);
      });
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The cpu engine's search: several bisections in step and with no branches, so that their loads overlap.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/lanes.hpp>
#include <ndarray/engine/reference/search.hpp>
#include <ndarray/loop/threads.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// Gives zero for a NaN value.
template <Side S, std::size_t Count, class T, class V>
NDARRAY_STEP void bisect_together(const SortedRow<T>& sorted, const V* values, std::int64_t* out) {
  const auto passed = [&](std::int64_t position, const V value) NDARRAY_LAMBDA {
    const V element = cast<V>(sorted[position]);
    return lane::less<S == Side::right>(element, value);
  };
  std::int64_t low[Count]{};
  for (std::int64_t length = sorted.length; length > 1; length -= length / 2) {
    unroll<Count>([&](auto i) NDARRAY_LAMBDA {
      const std::int64_t middle = low[i] + length / 2;
      low[i] = passed(middle, values[i]) ? middle : low[i];
    });
  }
  unroll<Count>([&](auto i) NDARRAY_LAMBDA { out[i] = low[i] + (passed(low[i], values[i]) ? 1 : 0); });
}

template <Side S, class T, class V>
NDARRAY_KERNEL void bisect_all(const SortedRow<T> sorted, const V* values, std::int64_t count, std::int64_t* out) {
  constexpr std::int64_t group = 8;
  std::int64_t i = 0;
  for (; i + group <= count; i += group) bisect_together<S, group>(sorted, values + i, out + i);
  for (; i < count; ++i) bisect_together<S, 1>(sorted, values + i, out + i);
  for (i = 0; i < count; ++i) {
    if (holds_nan(values[i])) search_on(ReferenceEngine(), sorted, values + i, 1, S, out + i);
  }
}

}  // namespace cpu

template <Number T, Number V>
void search_on(CpuEngine /*engine*/, const SortedRow<T>& sorted, const V* values, std::int64_t count, Side side,
               std::int64_t* out) {
  if (sorted.length == 0) return search_on(ReferenceEngine(), sorted, values, count, side, out);
  const auto kernel = side == Side::left ? cpu::bisect_all<Side::left, T, V> : cpu::bisect_all<Side::right, T, V>;
  const auto steps = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(sorted.length)));
  parallel_for(count, threads_for(count, 4 * steps),
               [&](std::int64_t begin, std::int64_t end) { kernel(sorted, values + begin, end - begin, out + begin); });
}

}  // namespace nd::detail::inline NDARRAY_TARGET

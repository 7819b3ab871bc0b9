// The cpu engine's filter: each tap is broadcast once, for several registers of outputs.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/reference/filter.hpp>
#include <ndarray/loop/threads.hpp>

#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

namespace cpu {

/// Taps are summed in runs of this many, which keeps the rounding error of a long filter low.
inline constexpr std::int64_t filter_run = 128;

template <std::size_t Count, class T, class At>
NDARRAY_STEP void filter_registers(const Filter<T>& filter, T* out, At at) {
  for (std::int64_t first = 0; first < filter.width; first += filter_run) {
    Batch<T> sums[Count];
    unroll<Count>([&](auto i) NDARRAY_LAMBDA { sums[i] = T{}; });
    for (std::int64_t k = first, end = lesser(first + filter_run, filter.width); k < end; ++k) {
      const Batch<T> tap(filter.taps[k]);
      unroll<Count>([&](auto i) NDARRAY_LAMBDA {
        const Batch<T> values = load(filter.signal + k * filter.gap + i * lanes<T>, at);
        if constexpr (Floating<T>) {
          sums[i] = xsimd::fma(tap, values, sums[i]);
        } else {
          sums[i] = lane::add(sums[i], lane::multiply(tap, values));
        }
      });
    }
    unroll<Count>([&](auto i) NDARRAY_LAMBDA {
      store(out + i * lanes<T>, at, first == 0 ? sums[i] : lane::add(sums[i], load(out + i * lanes<T>, at)));
    });
  }
}

inline constexpr std::int64_t filter_registers_at_once = 6;

template <class T>
NDARRAY_KERNEL void filter_range(const Filter<T> filter, T* out, std::int64_t begin, std::int64_t end) {
  constexpr std::int64_t block = filter_registers_at_once * lanes<T>;
  for (; begin + block <= end; begin += block) filter_registers<filter_registers_at_once>(filter, out, Full{begin});
  for (; begin < end; begin += lanes<T>) filter_registers<1>(filter, out, Part{begin, lesser(lanes<T>, end - begin)});
}

}  // namespace cpu

template <lane::Reals T>
void filter_on(CpuEngine /*engine*/, const Filter<T>& filter, T* out, std::int64_t count) {
  constexpr std::int64_t block = cpu::filter_registers_at_once * lanes<T>;
  parallel_for(divide_up(count, block), threads_for(count, static_cast<int>(lesser(filter.width, 1 << 20))),
               [&](std::int64_t begin, std::int64_t end) {
                 cpu::filter_range(filter, out, begin * block, lesser(end * block, count));
               });
}

}  // namespace nd::detail::inline NDARRAY_TARGET

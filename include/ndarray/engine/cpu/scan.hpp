// The cpu engine's scan. It keeps NumPy's order of operations, so that sums of positive numbers never decrease, and
// gets its speed from working on several rows or columns at once.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/cpu/fusion.hpp>
#include <ndarray/engine/reference/scan.hpp>
#include <ndarray/loop/threads.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

namespace cpu {

/// Scans `Count` sequences that are `gap` apart in the input and `out_gap` apart in the output.
template <std::size_t Count, class Op, class T>
NDARRAY_STEP void scan_sequences(const Op& op, const T* from, T* out, const ScanShape shape, std::int64_t gap,
                                 std::int64_t out_gap) {
  T totals[Count];
  unroll<Count>([&](auto k) NDARRAY_LAMBDA { out[k * out_gap] = totals[k] = from[k * gap]; });
  const std::int64_t out_step = shape.last_only ? 0 : 1;
  for (std::int64_t left = shape.length - 1; left > 0; --left) {
    from += shape.step;
    out += out_step;
    unroll<Count>([&](auto k)
                      NDARRAY_LAMBDA { out[k * out_gap] = totals[k] = static_cast<T>(op(totals[k], from[k * gap])); });
  }
}

template <class Op, class T>
NDARRAY_STEP void scan_columns(const Op& op, const T* from, T* out, const ScanShape shape, std::int64_t columns) {
  if (out != from) std::copy_n(from, columns, out);
  for (std::int64_t row = 1; row < shape.length; ++row) {
    const T* above = out;
    from += shape.inner;
    out += shape.last_only ? 0 : shape.inner;
    if constexpr (Fusion<Apply<Op, Input<T>, Input<T>>>::vectorised && !std::same_as<T, bool>) {
      if (columns >= lanes<T> / 2) {
        for_each_register<lanes<T>>(
            columns, [&](auto at) NDARRAY_LAMBDA { store(out, at, op(load(above, at), load(from, at))); });
        continue;
      }
    }
    for (std::int64_t i = 0; i < columns; ++i) out[i] = static_cast<T>(op(above[i], from[i]));
  }
}

inline constexpr std::int64_t scan_strip = 1024;

/// A task is a block, or a strip of its columns.
template <class Op, class T>
NDARRAY_KERNEL void scan_tasks(const Op& op, const T* from, T* out, const ScanShape shape, std::int64_t begin,
                               std::int64_t end) {
  const std::int64_t block = shape.length * shape.inner * shape.step;
  const std::int64_t out_block = (shape.last_only ? 1 : shape.length) * shape.inner;
  if (shape.inner == 1) {
    for (; begin + 3 <= end; begin += 3)
      scan_sequences<3>(op, from + begin * block, out + begin * out_block, shape, block, out_block);
    for (; begin < end; ++begin) scan_sequences<1>(op, from + begin * block, out + begin * out_block, shape, 0, 0);
  }
  for (const std::int64_t strips = divide_up(shape.inner, scan_strip); begin < end; ++begin) {
    const std::int64_t column = begin % strips * scan_strip;
    scan_columns(op, from + begin / strips * block + column, out + begin / strips * out_block + column, shape,
                 lesser(scan_strip, shape.inner - column));
  }
}

}  // namespace cpu

template <class Op, Number T>
void scan_on(CpuEngine /*engine*/, const Op& op, const T* from, T* out, const ScanShape& shape) {
  parallel_for(shape.outer * divide_up(shape.inner, cpu::scan_strip),
               threads_for(shape.outer * shape.length * shape.inner, Op::cost + 2),
               [&](std::int64_t begin, std::int64_t end) { cpu::scan_tasks(op, from, out, shape, begin, end); });
}

}  // namespace nd::detail::inline NDARRAY_TARGET

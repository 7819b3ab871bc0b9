// The cpu engine's masked copy. It stores to no element that the mask leaves out, which another thread may be using.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/cpu/compress.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/loop/plan.hpp>
#include <ndarray/loop/threads.hpp>
#include <ndarray/loop/tiling.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {

namespace cpu {

/// Copies the neighbouring elements that have a bit, for a register's worth of truth values. False if it cannot.
template <std::size_t Size>
NDARRAY_STEP bool copy_marked(std::uint64_t bits, const char* from, char* to) {
#ifdef __AVX512BW__
  if constexpr (Size == 1 || Size == 2 || Size == 4 || Size == 8) {
    unroll<Size>([&](auto i) NDARRAY_LAMBDA {
      const std::uint64_t own = bits >> (static_cast<std::size_t>(i) * 64 / Size);
      const auto values = _mm512_loadu_si512(from + 64 * i);
      if constexpr (Size == 1) _mm512_mask_storeu_epi8(to, own, values);
      if constexpr (Size == 2) _mm512_mask_storeu_epi16(to + 64 * i, static_cast<__mmask32>(own), values);
      if constexpr (Size == 4) _mm512_mask_storeu_epi32(to + 64 * i, static_cast<__mmask16>(own), values);
      if constexpr (Size == 8) _mm512_mask_storeu_epi64(to + 64 * i, static_cast<__mmask8>(own), values);
    });
    return true;
  }
#endif
  if (bits != every_byte) return false;
  std::memmove(to, from, Size * register_bytes);
  return true;
}

/// `steps` holds the strides in bytes of the mask, the source and the target.
template <std::size_t Size>
NDARRAY_STEP void copy_row_where(const char* mask, const char* from, char* to, const std::int64_t* steps,
                                 std::int64_t count) {
  const std::int64_t mask_step = steps[0], from_step = steps[1], to_step = steps[2];
  const auto copy = [&](std::int64_t i) NDARRAY_LAMBDA { std::memmove(to + i * to_step, from + i * from_step, Size); };
  if (mask_step == 0 && *mask == 0) return;
  std::int64_t start = 0;
  if (count >= register_bytes) {
    const bool neighbours = to_step == Size && (from_step == Size || from_step == 0);
    char repeated[Size * register_bytes];
    if (neighbours && from_step == 0) {
      for (std::size_t i = 0; i < sizeof repeated; i += Size) std::memcpy(repeated + i, from, Size);
    }
    for (; start + register_bytes <= count; start += register_bytes) {
      std::uint64_t bits = every_byte;
      if (mask_step == 1) {
        bits = true_bits(reinterpret_cast<const bool*>(mask), Full{start});
      } else if (mask_step != 0) {
        bits = 0;
        for (std::int64_t group = 0; group < register_bytes; group += 8) {
          const char* truths = mask + (start + group) * mask_step;
          std::uint64_t eight = 0;
          unroll<8>([&](auto i) NDARRAY_LAMBDA { eight += std::uint64_t{truths[i * mask_step] != 0} << i; });
          bits |= eight << group;
        }
      }
      if (bits == 0) continue;
      if (neighbours &&
          copy_marked<Size>(bits, from_step == 0 ? repeated : from + start * from_step, to + start * to_step))
        continue;
      if (bits == every_byte) {
        for (std::int64_t i = start; i < start + register_bytes; i += 4)
          unroll<4>([&](auto j) NDARRAY_LAMBDA { copy(i + j); });
      } else {
        for (; bits != 0; bits &= bits - 1) copy(start + std::countr_zero(bits));
      }
    }
  }
  for (; start < count; ++start) {
    if (mask[start * mask_step] != 0) copy(start);
  }
}

template <std::size_t Size>
NDARRAY_KERNEL void copy_tile_where(const Operand* operands, const Plan& plan, const Tiling& tiling,
                                    std::int64_t tile) {
  char* first[]{operands[0].data, operands[1].data, operands[2].data};
  std::int64_t rows = 1;
  std::int64_t columns = 1;
  for (int axis = 0; axis < plan.rank(); ++axis) {
    if (plan[axis].reduced) continue;
    const std::int64_t step = tiling.step(axis);
    const std::int64_t tiles = divide_up(plan[axis].extent, step);
    const std::int64_t start = tile % tiles * step;
    tile /= tiles;
    for (int i = 0; i < 3; ++i) first[i] += start * plan[axis].strides[i];
    if (axis == tiling.row_axis) rows = lesser(step, plan[axis].extent - start);
    if (axis == tiling.column_axis) columns = lesser(step, plan[axis].extent - start);
  }
  const std::int64_t* down = plan[tiling.row_axis].strides;
  for (std::int64_t row = 0; row < rows; ++row) {
    copy_row_where<Size>(first[0] + row * down[0], first[1] + row * down[1], first[2] + row * down[2],
                         plan[tiling.column_axis].strides, columns);
  }
}

template <std::size_t Size>
NDARRAY_NOINLINE void copy_where(const Operand* operands) {
  constexpr std::int64_t tile_size = 8 * staged_tile_size;
  const Plan plan(operands[2].layout->shape(), operands, 3, Plan::Lead::output);
  const std::int64_t columns = lesser(plan[0].extent, tile_size);
  const Tiling tiling{plan.longest() != 0 && columns < short_row ? plan.longest() : 1, 0, tile_size / columns, columns};
  parallel_for(tiling.count(plan, false), threads_for(plan.size(), 2), [&](std::int64_t begin, std::int64_t end) {
    for (; begin < end; ++begin) copy_tile_where<Size>(operands, plan, tiling, begin);
  });
}

}  // namespace cpu

template <class T>
  requires(std::is_trivially_copyable_v<T> && sizeof(T) <= 16)
void copy_where_on(CpuEngine /*engine*/, const Operand* operands) {
  cpu::copy_where<sizeof(T)>(operands);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

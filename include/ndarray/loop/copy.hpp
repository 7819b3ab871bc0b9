// Copying a tile of elements between any two pairs of strides. Keyed on element size, so all types and all expressions
// share these loops.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/loop/operand.hpp>
#include <ndarray/loop/permute.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace nd::detail::inline NDARRAY_TARGET {

/// Where a tile lies. The strides count bytes.
struct Grid {
  char* data;
  std::int64_t row_stride;
  std::int64_t column_stride;

  [[nodiscard]] char* at(std::int64_t row, std::int64_t column) const {
    return data + row * row_stride + column * column_stride;
  }
  [[nodiscard]] Grid turned() const { return {data, column_stride, row_stride}; }
};

using CopyTile = void (*)(const Grid& to, const Grid& from, std::int64_t rows, std::int64_t columns);

template <int Size>
NDARRAY_NOINLINE void copy_elements(const Grid& to, const Grid& from, std::int64_t rows, std::int64_t columns) {
  if (columns < 8 && rows > columns) return copy_elements<Size>(to.turned(), from.turned(), columns, rows);
  const std::int64_t to_step = to.column_stride;
  const std::int64_t from_step = from.column_stride;
  for (std::int64_t row = 0; row < rows; ++row) {
    char* target = to.at(row, 0);
    const char* source = from.at(row, 0);
#ifdef __GNUC__
#pragma GCC unroll 4
#endif
    for (std::int64_t i = 0; i < columns; ++i) std::memcpy(target + i * to_step, source + i * from_step, Size);
  }
}

NDARRAY_KERNEL inline void copy_rows(Grid to, Grid from, std::int64_t rows, std::int64_t bytes) {
  for (std::int64_t row = 0; row < rows; ++row) {
    auto* target = reinterpret_cast<std::uint8_t*>(to.at(row, 0));
    const auto* source = reinterpret_cast<const std::uint8_t*>(from.at(row, 0));
    for_each_register<register_bytes>(bytes, [&](auto at) NDARRAY_LAMBDA { store(target, at, load(source, at)); });
  }
}

template <class Word>
void fill_rows(Grid to, Grid from, std::int64_t rows, std::int64_t columns) {
  for (std::int64_t row = 0; row < rows; ++row) {
    Word word;
    std::memcpy(&word, from.at(row, 0), sizeof word);
    const Batch<Word> value(word);
    auto* target = reinterpret_cast<Word*>(to.at(row, 0));
    for_each_register<lanes<Word>>(columns, [&](auto at) NDARRAY_LAMBDA { store(target, at, value); });
  }
}

// xsimd transposes AVX-512 registers, and AVX bytes, through memory; the narrower forms stay in registers.
#ifdef __SSE2__
template <class Word>
using TransposeBatch =
    xsimd::batch<Word, std::conditional_t<(register_bytes > 16 && sizeof(Word) > 2), xsimd::avx, xsimd::sse2>>;
#else
template <class Word>
using TransposeBatch = Batch<Word>;
#endif

/// For a source whose columns are contiguous. The last block of each axis overlaps its neighbour.
template <class Word>
void transpose_blocks(Grid to, Grid from, std::int64_t rows, std::int64_t columns) {
  using Line = TransposeBatch<Word>;
  constexpr auto side = static_cast<std::int64_t>(Line::size);
  for (std::int64_t column = 0; column < columns; column += side) {
    for (std::int64_t row = 0; row < rows; row += side) {
      const char* source = from.at(lesser(row, rows - side), lesser(column, columns - side));
      char* target = to.at(lesser(row, rows - side), lesser(column, columns - side));
      [&]<std::int64_t... I>(std::integer_sequence<std::int64_t, I...>) NDARRAY_LAMBDA {
        Line block[]{Line::load_unaligned(reinterpret_cast<const Word*>(source + I * from.column_stride))...};
        xsimd::transpose(block, block + side);
        (block[I].store_unaligned(reinterpret_cast<Word*>(target + I * to.row_stride)), ...);
      }(std::make_integer_sequence<std::int64_t, side>());
    }
  }
}

inline constexpr int max_pick_step = 4;

/// Copies from a source with a short step, by loading whole registers and picking lanes from them. It reads the gaps
/// between elements, but the last load is drawn back so as to end on one. Returns false if the tile does not suit.
template <class Word>
bool pick_lanes([[maybe_unused]] const Grid& to, [[maybe_unused]] const Grid& from, [[maybe_unused]] std::int64_t rows,
                [[maybe_unused]] std::int64_t columns) {
#if defined(__SSSE3__) && !defined(NDARRAY_THREAD_SANITIZER)
  using Line = PermuteBatch<Word>;
  constexpr std::int64_t width = Line::size;
  const bool backward = from.column_stride < 0;
  const std::int64_t step = magnitude(from.column_stride) / static_cast<int>(sizeof(Word));
  if (step > lesser(width, max_pick_step) || columns < width) return false;
  const auto constant = [](std::int64_t value) NDARRAY_LAMBDA { return Line(static_cast<Word>(value)); };
  const Line numbers = lane_numbers<Line>();
  const Line positions = (backward ? constant(width - 1) - numbers : numbers) * constant(step);
  // The registers start at 0, `second`, `third` and `last`. A step of one or two needs only the first pair.
  const std::int64_t last = (step - 1) * (width - 1);
  const std::int64_t second = lesser(width, last);
  const std::int64_t third = lesser(2 * width, last);
  const auto indices = [&](std::int64_t low, std::int64_t high) NDARRAY_LAMBDA {
    return positions - xsimd::select(positions < constant(high), constant(low), constant(high - width));
  };
  const Line near = indices(0, second);
  const Line far = indices(third, last);
  const auto is_near = positions < constant(third);
  const std::int64_t stride = backward ? -step : step;
  for (std::int64_t row = 0; row < rows; ++row) {
    const auto* first = reinterpret_cast<const Word*>(from.at(row, backward ? width - 1 : 0));
    auto* target = reinterpret_cast<Word*>(to.at(row, 0));
    const auto pick = [&](std::int64_t column) NDARRAY_LAMBDA {
      const auto line = [&](std::int64_t at)
                            NDARRAY_LAMBDA { return Line::load_unaligned(first + column * stride + at); };
      Line picked = permute(line(0), line(second), near);
      if (step > 2) picked = xsimd::select(is_near, picked, permute(line(third), line(last), far));
      picked.store_unaligned(target + column);
    };
    for (std::int64_t column = 0; column < columns - width; column += width) pick(column);
    pick(columns - width);
  }
  return true;
#else
  return false;
#endif
}

#ifdef __AVX512VBMI2__
/// Copies contiguous rows to a target with a short step. The stores are masked, so the gaps are not written. Returns
/// false if the tile does not suit.
NDARRAY_KERNEL inline bool spread_lanes(const Grid& to, const Grid& from, std::int64_t rows, std::int64_t columns) {
  const std::int64_t size = from.column_stride;
  const std::int64_t stride = to.column_stride;
  if (stride < size || stride > 16 || columns * stride < 64) return false;
  const std::int64_t count = 64 / static_cast<int>(stride);  // The elements in one store.
  std::uint64_t mask = byte_mask<char>(size);
  for (std::int64_t shift = stride; shift < 64; shift *= 2) mask |= mask << shift;
  mask &= byte_mask<char>(count * stride);
  for (std::int64_t row = 0; row < rows; ++row) {
    const char* source = from.at(row, 0);
    char* target = to.at(row, 0);
    for (std::int64_t next = 0; next < columns; next += count) {
      const std::int64_t column = lesser(next, columns - count);
      const __m512i bytes = _mm512_maskz_loadu_epi8(byte_mask<char>(count * size), source + column * size);
      // The zeroing form of the expansion waits for its register's old value on AMD processors.
      _mm512_mask_storeu_epi8(target + column * stride, mask, _mm512_mask_expand_epi8(bytes, mask, bytes));
    }
  }
  return true;
}
#endif

template <int Size>
NDARRAY_KERNEL void copy_tile(const Grid& to, const Grid& from, std::int64_t rows, std::int64_t columns) {
  if (to.column_stride == Size) {
    if (from.column_stride == Size) return copy_rows(to, from, rows, columns * Size);
    if constexpr (Size <= 8) {
      using Word = Unsigned<Size>;
      constexpr auto side = static_cast<std::int64_t>(TransposeBatch<Word>::size);
      if (from.column_stride == 0) return fill_rows<Word>(to, from, rows, columns);
      if (from.row_stride == Size && rows >= side && columns >= side)
        return transpose_blocks<Word>(to, from, rows, columns);
      if (pick_lanes<Word>(to, from, rows, columns)) return;
    }
  }
#ifdef __AVX512VBMI2__
  if (from.column_stride == Size && spread_lanes(to, from, rows, columns)) return;
#endif
  copy_elements<Size>(to, from, rows, columns);
}

/// The routine for an element size. `Sizes` is the bitwise or of those that can occur; no others are compiled.
template <unsigned Sizes>
CopyTile copy_routine(std::int64_t size) {
  constexpr unsigned smallest = Sizes & (0 - Sizes);
  if constexpr (Sizes != smallest) {
    if (size != smallest) return copy_routine<Sizes - smallest>(size);
  }
  return copy_tile<static_cast<int>(smallest)>;
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// Copying a tile of elements between any two pairs of strides. Keyed on element size, so all types and all expressions
// share these loops.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/loop/operand.hpp>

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
};

using CopyTile = void (*)(const Grid& to, const Grid& from, std::int64_t rows, std::int64_t columns);

template <int Size>
NDARRAY_NOINLINE void copy_elements(Grid to, Grid from, std::int64_t rows, std::int64_t columns) {
  if (columns < 8 && rows > columns) {
    std::swap(to.row_stride, to.column_stride);
    std::swap(from.row_stride, from.column_stride);
    std::swap(rows, columns);
  }
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t column = 0; column < columns; ++column)
      std::memcpy(to.at(row, column), from.at(row, column), Size);
  }
}

NDARRAY_NOINLINE inline void copy_rows(Grid to, Grid from, std::int64_t rows, std::int64_t bytes) {
  for (std::int64_t row = 0; row < rows; ++row) {
    auto* target = reinterpret_cast<std::uint8_t*>(to.at(row, 0));
    const auto* source = reinterpret_cast<const std::uint8_t*>(from.at(row, 0));
    for_each_register<register_bytes>(bytes,
                                      [&](auto at) NDARRAY_INLINE_LAMBDA { store(target, at, load(source, at)); });
  }
}

template <class Word>
void fill_rows(Grid to, Grid from, std::int64_t rows, std::int64_t columns) {
  for (std::int64_t row = 0; row < rows; ++row) {
    Word word;
    std::memcpy(&word, from.at(row, 0), sizeof word);
    const Batch<Word> value(word);
    auto* target = reinterpret_cast<Word*>(to.at(row, 0));
    for_each_register<lanes<Word>>(columns, [&](auto at) NDARRAY_INLINE_LAMBDA { store(target, at, value); });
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
      [&]<std::int64_t... I>(std::integer_sequence<std::int64_t, I...>) NDARRAY_INLINE_LAMBDA {
        Line block[]{Line::load_unaligned(reinterpret_cast<const Word*>(source + I * from.column_stride))...};
        xsimd::transpose(block, block + side);
        (block[I].store_unaligned(reinterpret_cast<Word*>(target + I * to.row_stride)), ...);
      }(std::make_integer_sequence<std::int64_t, side>());
    }
  }
}

// The widest register whose lanes one instruction can permute at run time.
#if defined(__AVX512VBMI__) && XSIMD_VERSION_MAJOR >= 14
template <class Word>
using SwizzleBatch = Batch<Word>;
#elif defined(__SSSE3__)
template <class Word>
using SwizzleBatch =
    xsimd::batch<Word, std::conditional_t<(register_bytes > 16 && sizeof(Word) > 2), Arch, xsimd::ssse3>>;
#endif

inline constexpr int max_pick_step = 8;

/// For each step from -8 to 8: which of the loads of `pick_lanes` holds each lane of the result, and in which lane.
template <class Word, int Width>
struct PickTable {
  constexpr PickTable() {
    for (int step = -max_pick_step; step <= max_pick_step; ++step) {
      const int loads = step < 0 ? -step : step;
      for (int lane = 0; lane < Width; ++lane) {
        const int position = (step < 0 ? Width - 1 - lane : lane) * loads;
        const int slack = position / Width == loads - 1 ? loads - 1 : 0;
        load[step + max_pick_step][lane] = static_cast<Word>(position / Width);
        lane_in_load[step + max_pick_step][lane] = static_cast<Word>(position % Width + slack);
      }
    }
  }
  Word load[2 * max_pick_step + 1][unsigned{Width}]{};
  Word lane_in_load[2 * max_pick_step + 1][unsigned{Width}]{};
};

/// Copies from a source with a short step, by loading whole registers and picking lanes from them. It reads the gaps
/// between elements, but the last load is drawn back so as to end on one. Returns false if the tile does not suit.
template <class Word>
bool pick_lanes([[maybe_unused]] Grid to, [[maybe_unused]] Grid from, [[maybe_unused]] std::int64_t rows,
                [[maybe_unused]] std::int64_t columns) {
#if defined(__SSSE3__) && !defined(NDARRAY_THREAD_SANITIZER)
  using Line = SwizzleBatch<Word>;
  constexpr std::int64_t width = Line::size;
  static constexpr PickTable<Word, width> table;
  const std::int64_t step = from.column_stride / static_cast<int>(sizeof(Word));
  const std::int64_t loads = magnitude(step);
  if (loads > lesser(width / 2, max_pick_step) || columns < width) return false;
  const Line picks = Line::load_unaligned(table.lane_in_load[step + max_pick_step]);
  const Line owners = Line::load_unaligned(table.load[step + max_pick_step]);
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t next = 0; next < columns; next += width) {
      const std::int64_t column = lesser(next, columns - width);
      const auto* source = reinterpret_cast<const Word*>(from.at(row, step < 0 ? column + width - 1 : column));
      Line line = xsimd::swizzle(Line::load_unaligned(source + (loads - 1) * (width - 1)), picks);
      for (std::int64_t i = 0; i < loads - 1; ++i) {
        const Line picked = xsimd::swizzle(Line::load_unaligned(source + i * width), picks);
        line = xsimd::select(owners == Line(static_cast<Word>(i)), picked, line);
      }
      line.store_unaligned(reinterpret_cast<Word*>(to.at(row, column)));
    }
  }
  return true;
#else
  return false;
#endif
}

template <int Size>
NDARRAY_NOINLINE void copy_tile(const Grid& to, const Grid& from, std::int64_t rows, std::int64_t columns) {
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

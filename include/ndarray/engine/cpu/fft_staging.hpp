// Moving lines of any strides into the lanes of registers, a line to a lane, and back.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/engine/cpu/fft_points.hpp>
#include <ndarray/loop/matrix.hpp>
#include <ndarray/loop/permute.hpp>

#include <complex>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier {

/// The number of real values in an element.
template <class E>
inline constexpr std::int64_t parts = Complex<E> ? 2 : 1;

template <class T>
NDARRAY_STEP void transpose_registers(Batch<T>* rows) {
#ifdef __AVX512BW__
  // xsimd would go through memory. Each round swaps one bit of the row's number with that bit of the lane's.
  using Word = Unsigned<sizeof(T)>;
  constexpr std::size_t side = Batch<T>::size;
  unroll<(side == 8 ? 3 : 4)>([&](auto round) NDARRAY_LAMBDA {
    constexpr std::size_t bit = std::size_t{1} << round;
    const auto low =
        generate<Batch<Word>>([&](std::size_t i) NDARRAY_LAMBDA { return (i & bit) != 0 ? side + i - bit : i; });
    const Batch<Word> high = low + Word{bit};
    unroll<side / 2>([&](std::int64_t pair) NDARRAY_LAMBDA {
      Batch<T>* const first = rows + pair + (pair >> round << round);
      const auto a = xsimd::bitwise_cast<Word>(first[0]);
      const auto b = xsimd::bitwise_cast<Word>(first[bit]);
      first[0] = xsimd::bitwise_cast<T>(permute(a, b, low));
      first[bit] = xsimd::bitwise_cast<T>(permute(a, b, high));
    });
  });
#else
  xsimd::transpose(rows, rows + lanes<T>);
#endif
}

/// The address may lie outside any array.
NDARRAY_STEP void prefetch([[maybe_unused]] const void* base, [[maybe_unused]] std::int64_t bytes) {
#ifdef __GNUC__
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(base) + static_cast<std::uintptr_t>(bytes);
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
#endif
}

/// Squares with a register to a side: `stride` is from row to row, and `step` from square to square.
template <class T>
struct Squares {
  T* data;
  std::int64_t stride;
  std::int64_t step;
  /// Whether the rows that follow come next. The hardware does not foresee so many short rows at once.
  bool continued = false;

  NDARRAY_STEP T* fetch(std::int64_t square) const {
    T* const first = data + square * step;
    if (continued && register_bytes > 16) {
      unroll<register_bytes / sizeof(T)>([&](std::int64_t i) NDARRAY_LAMBDA {
        prefetch(first, (lanes<std::remove_const_t<T>> + i) * stride * static_cast<std::int64_t>(sizeof(T)));
      });
    }
    return first;
  }
};

/// Transposes `count` squares, times `scale`.
template <class T>
NDARRAY_STEP void transpose_squares(const Squares<T>& to, const Squares<const T>& from, std::int64_t count, T scale) {
  for (std::int64_t square = 0; square < count; ++square) {
    const T* const source = from.fetch(square);
    T* const target = to.fetch(square);
    Batch<T> rows[Batch<T>::size];
    unroll<Batch<T>::size>([&](std::int64_t i) NDARRAY_LAMBDA { rows[i] = load(source, Full{i * from.stride}); });
    transpose_registers<T>(rows);
    unroll<Batch<T>::size>([&](std::int64_t i) NDARRAY_LAMBDA { store(target, Full{i * to.stride}, rows[i] * scale); });
  }
}

/// One square of registers, in place. Edges go through this, so it is compiled once.
template <class T>
NDARRAY_KERNEL void transpose_in_place(Batch<T>* square, T scale) {
  T* const data = reinterpret_cast<T*>(square);
  transpose_squares<T>({data, lanes<T>, 0}, {data, lanes<T>, 0}, 1, scale);
}

/// Fetches a later column of lines that lie side by side. The hardware does not follow such long strides.
template <class E>
NDARRAY_STEP void prefetch_column(const Matrix<E>& lines, std::int64_t column) {
  constexpr auto size = static_cast<std::int64_t>(sizeof(E));
  constexpr std::int64_t bytes = size * lanes<std::remove_const_t<E>>;
  const std::int64_t ahead = 16 * lines.column_stride * size;
  for (std::int64_t at = 0; at < bytes; at += static_cast<std::int64_t>(cache_line_bytes))
    prefetch(&lines(0, column), ahead + at);
  prefetch(&lines(0, column), ahead + bytes - 1);
}

/// Gives each part of each element a register, with a row in each lane, and zero in any other lanes. It may write up to
/// `lanes` registers too many.
template <class E, class T = Real<E>>
NDARRAY_KERNEL void gather(const Matrix<const E> lines, Batch<T>* to) {
  constexpr std::int64_t side = lanes<T>;
  const auto* const reals = reinterpret_cast<const T*>(lines.data);
  const std::int64_t row_stride = parts<E> * lines.row_stride;
  if (lines.column_stride == 1) {
    const std::int64_t count = parts<E> * lines.columns;
    const std::int64_t whole = lines.rows == side ? count / side : 0;
    transpose_squares<T>({reinterpret_cast<T*>(to), side, side * side}, {reals, row_stride, side, true}, whole, 1);
    for (std::int64_t at = whole * side; at < count; at += side) {
      for (std::int64_t i = 0; i < side; ++i)
        to[at + i] = i < lines.rows ? load_up_to(reals + i * row_stride + at, count - at) : Batch<T>(0);
      transpose_in_place(to + at, T{1});
    }
    return;
  }
  for (std::int64_t j = 0; j < lines.columns; ++j, to += parts<E>) {
    if (lines.row_stride != 1) {
      for (std::int64_t part = 0; part < parts<E>; ++part) {
        T* const values = reinterpret_cast<T*>(to + part);
        to[part] = Batch<T>(0);
        for (std::int64_t i = 0; i < lines.rows; ++i) values[i] = reinterpret_cast<const T*>(&lines(i, j))[part];
      }
      continue;
    }
    prefetch_column(lines, j);
    if constexpr (Complex<E>) {
      *reinterpret_cast<Point<T>*>(to) = load_point(&lines(0, j), lines.rows);
    } else {
      *to = load_up_to(&lines(0, j), lines.rows);
    }
  }
}

/// The reverse, times `scale`. It may overwrite the registers, and up to `lanes` more.
template <class E, class T = Real<E>>
NDARRAY_KERNEL void scatter(const Matrix<E> lines, Batch<T>* from, T scale) {
  constexpr std::int64_t side = lanes<T>;
  auto* const reals = reinterpret_cast<T*>(lines.data);
  const std::int64_t row_stride = parts<E> * lines.row_stride;
  if (lines.column_stride == 1) {
    const std::int64_t count = parts<E> * lines.columns;
    const std::int64_t whole = lines.rows == side ? count / side : 0;
    transpose_squares<T>({reals, row_stride, side, true}, {reinterpret_cast<T*>(from), side, side * side}, whole,
                         scale);
    for (std::int64_t at = whole * side; at < count; at += side) {
      for (std::int64_t i = count; i < at + side; ++i) from[i] = Batch<T>(0);
      transpose_in_place(from + at, scale);
      for (std::int64_t i = 0; i < lines.rows; ++i) store_up_to(reals + i * row_stride + at, count - at, from[at + i]);
    }
    return;
  }
  for (std::int64_t j = 0; j < lines.columns; ++j, from += parts<E>) {
    if (lines.row_stride != 1) {
      for (std::int64_t part = 0; part < parts<E>; ++part) {
        const T* const values = reinterpret_cast<const T*>(from + part);
        for (std::int64_t i = 0; i < lines.rows; ++i) reinterpret_cast<T*>(&lines(i, j))[part] = values[i] * scale;
      }
      continue;
    }
    prefetch_column(lines, j);
    if constexpr (Complex<E>) {
      store_point(&lines(0, j), lines.rows, Point<T>{from[0], from[1]} * Batch<T>(scale));
    } else {
      store_up_to(&lines(0, j), lines.rows, *from * scale);
    }
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier

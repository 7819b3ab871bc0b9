// The products of column-major blocks in which the large decompositions spend their time. They run on the real kernel
// of gemm: a complex column x is packed as the real columns x and ix, which its factor's two parts multiply.
#pragma once

#include <ndarray/engine/cpu/columns.hpp>
#include <ndarray/engine/cpu/gemm_kernels.hpp>
#include <ndarray/loop/threads.hpp>

#include <cstdint>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

/// A matrix of any strides, or its conjugate.
template <class T>
struct Factor : Matrix<T> {
  Factor(const Matrix<T>& matrix, bool conjugate = false) : Matrix<T>(matrix), conjugated(Complex<T> && conjugate) {}
  bool conjugated;
};

template <class T>
Factor<T> adjoint(const Matrix<T>& matrix) {
  return {matrix.transposed(), true};
}

/// `subtract_lower` may or may not change what is above the diagonal.
enum class Update : std::uint8_t { assign, subtract, subtract_lower };

/// Copies `from`, with its real and imaginary parts times the given signs. If `twice`, each column is followed by i
/// times itself.
template <class T>
NDARRAY_KERNEL Matrix<double> packed_block(T* to, Matrix<T> from, double real_sign, double imaginary_sign, bool twice) {
  const std::int64_t rows = from.rows;
  const Matrix<T> target{to, rows, from.columns, 1, twice ? 2 * rows : rows};
  if (from.row_stride != 1) dense::copy(target, from), from = target;
  const Line signs = generate<Line>(
      [&](std::size_t i) NDARRAY_LAMBDA { return Complex<T> && i % 2 == 1 ? imaginary_sign : real_sign; });
  for (std::int64_t j = 0; j < from.columns; ++j) {
    for_each_line<T>(rows, [&, source = reals(&from(0, j)), first = reals(&target(0, j))](auto at) NDARRAY_LAMBDA {
      const Line line = load(source, at) * signs;
      store(first, at, line);
      if (Complex<T> && twice) store(first + 2 * rows, at, turned(line));
    });
  }
  return {reals(to), rows * parts<T>, twice ? 2 * from.columns : from.columns, 1, rows * parts<T>};
}

template <class T>
struct Updater {
  static constexpr std::int64_t strip = cpu::widest_block * lanes<double> / parts<T>;
  static constexpr std::int64_t side = 256 / parts<T>;
  static constexpr std::int64_t band = 48;

  /// For up to `side` rows from `top`, and the columns from `left` to `right`.
  NDARRAY_NOINLINE void operator()(std::int64_t top, std::int64_t left, std::int64_t right) const {
    const std::int64_t height = lesser(side, c.rows - top);
    const bool lower = mode == Update::subtract_lower;
    if (lower) right = lesser(right, top + height);
    const double sign = mode == Update::assign ? 1 : -1;
    const bool pack_b = b.row_stride != 1 || b.conjugated;
    const Buffer<T> a_space(height * lesser(side, a.columns) * parts<T>);
    const Buffer<T> b_space(pack_b ? band * lesser(side, a.columns) : 0);
    for (std::int64_t k = 0; k < a.columns; k += side) {
      const std::int64_t depth = lesser(side, a.columns - k);
      Matrix<double> strips[side / strip];
      for (std::int64_t i = 0; i < height; i += strip) {
        strips[i / strip] =
            packed_block(a_space.data() + i * depth * parts<T>, a.block(top + i, k, lesser(strip, height - i), depth),
                         sign, a.conjugated ? -sign : sign, Complex<T>);
      }
      for (std::int64_t j = left; j < right; j += band) {
        const Matrix<T> block = b.block(k, j, depth, lesser(band, right - j));
        const Matrix<double> factors = !pack_b ? as_reals(block)
                                       : Complex<T>
                                           ? packed_block(b_space.data(), block, 1, b.conjugated ? -1 : 1, false)
                                           : packed_block(b_space.data(), block.transposed(), 1, 1, false).transposed();
        for (std::int64_t i = 0; i < height; i += strip) {
          if (lower && top + i + strip <= j) continue;
          const Matrix<double> target = as_reals(c.block(top + i, j, lesser(strip, height - i), block.columns));
          cpu::multiply_strips<double>({factors.transposed(), strips[i / strip].transposed(), target.transposed()},
                                       k > 0 || mode != Update::assign);
        }
      }
    }
  }

  static Matrix<double> as_reals(const Matrix<T>& m) {
    return {reals(m.data), m.rows * parts<T>, m.columns, 1, m.column_stride * parts<T>};
  }

  Matrix<T> c;
  Factor<T> a;
  Factor<T> b;
  Update mode;
};

/// Assigns a b to `c`, or subtracts it. The columns of `c` are contiguous. Each sum runs in one order, however the work
/// is shared.
template <class T>
NDARRAY_NOINLINE void update(const Matrix<T>& c, Update mode, const std::type_identity_t<Factor<T>>& a,
                             const std::type_identity_t<Factor<T>>& b) {
  if (c.rows == 0 || c.columns == 0) return;
  if (a.columns == 0 && mode == Update::assign) return dense::fill(c, T{});
  const Updater<T> updater{c, a, b, mode};
  const int threads =
      threads_for(c.rows * c.columns, static_cast<int>(lesser(a.columns, 1024) * parts<T> * parts<T> / 16));
  const std::int64_t down = divide_up(c.rows, updater.side);
  const std::int64_t width =
      divide_up(c.columns, (threads == 1 ? 1 : divide_up(2 * threads, down)) * updater.band) * updater.band;
  parallel_for(down * divide_up(c.columns, width), threads, [&](std::int64_t begin, std::int64_t end) {
    for (; begin < end; ++begin) {
      const std::int64_t left = begin / down * width;
      updater(begin % down * updater.side, left, lesser(left + width, c.columns));
    }
  });
}

/// The rows from `row` and the columns from `first`, which may be none.
template <class T>
Matrix<T> corner(const Matrix<T>& m, std::int64_t row, std::int64_t first) {
  if (row < m.rows && first < m.columns) return m.block(row, first, m.rows - row, m.columns - first);
  return {m.data, m.rows - row, m.columns - first, m.row_stride, m.column_stride};
}

template <class T>
Matrix<T> leading_columns(const Matrix<T>& m, std::int64_t count) {
  return {m.data, m.rows, count, m.row_stride, m.column_stride};
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

// What a Fourier transform asks of an engine, and the lines of an array on which it works.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/core/layout.hpp>
#include <ndarray/loop/matrix.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstdint>

namespace nd::detail {

/// Output k is `scale` times the sum over j < `length` of input j times exp(-2 pi i j k / length), or with the other
/// sign if `inverse`. Where one side is real, the other holds only its first `length / 2 + 1` values.
struct Fourier {
  std::int64_t length;
  bool inverse;
  double scale;

  /// How many elements of type T a line has, if those on the other side are Other.
  template <class T, class Other>
  [[nodiscard]] std::int64_t count() const {
    return Complex<T> && !Complex<Other> ? length / 2 + 1 : length;
  }
};

/// The lines of an input and of an output along one axis, as the rows of matching matrices.
template <class In, class Out>
struct Lines {
  [[nodiscard]] bool contiguous() const { return in.first.column_stride == 1 && out.first.column_stride == 1; }

  /// How many blocks there are, if each matrix is cut after every `rows` rows.
  [[nodiscard]] std::int64_t blocks(std::int64_t rows) const { return in.size() * divide_up(in.first.rows, rows); }

  Stack<const In> in;
  Stack<Out> out;
};

/// One of those blocks, with at most `columns` columns.
template <class T>
NDARRAY_INLINE Matrix<T> block_of(const Stack<T>& stack, std::int64_t index, std::int64_t rows, std::int64_t columns) {
  const std::int64_t each = divide_up(stack.first.rows, rows);
  const std::int64_t matrix = index < each ? 0 : index / each;
  const std::int64_t row = (index - matrix * each) * rows;
  return stack[matrix].block(row, 0, lesser(rows, stack.first.rows - row), lesser(columns, stack.first.columns));
}

/// Merges the axes other than `axis` wherever both layouts allow it.
NDARRAY_NOINLINE inline void merge_other_axes(const Layout& in, const Layout& out, int axis, Layout& in_others,
                                              Layout& out_others) {
  std::int64_t extent = 1;
  for (int i = 0; i < in.rank(); ++i) {
    if (i == axis || in.extent(i) == 1) continue;
    extent *= in.extent(i);
    int next = i + 1;
    while (next < in.rank() && (next == axis || in.extent(next) == 1)) ++next;
    if (next < in.rank() && in.stride(i) == in.extent(next) * in.stride(next) &&
        out.stride(i) == out.extent(next) * out.stride(next)) {
      continue;
    }
    in_others.append(extent, in.stride(i));
    out_others.append(extent, out.stride(i));
    extent = 1;
  }
}

/// The layouts differ in extent only along `axis`. Rows run over the last other axis, or the longest if that is short.
template <class In, class Out>
Lines<In, Out> lines_along(const In* in, const Layout& in_layout, Out* out, const Layout& out_layout, int axis) {
  constexpr std::int64_t enough_rows = 8;
  Layout in_others;
  Layout out_others;
  merge_other_axes(in_layout, out_layout, axis, in_others, out_others);
  int rows = in_others.rank() - 1;
  for (int i = rows - 1; i >= 0 && in_others.extent(rows) < enough_rows; --i) {
    if (in_others.extent(i) > in_others.extent(rows)) rows = i;
  }
  const auto stack = [&]<class T>(T* data, const Layout& layout, const Layout& others) {
    Stack<T> lines{{data, rows < 0 ? 1 : others.extent(rows), layout.extent(axis), rows < 0 ? 0 : others.stride(rows),
                    layout.stride(axis)},
                   Layout()};
    for (int i = 0; i < others.rank(); ++i) {
      if (i != rows) lines.batch.append(others.extent(i), others.stride(i));
    }
    return lines;
  };
  return {stack(in, in_layout, in_others), stack(out, out_layout, out_others)};
}

}  // namespace nd::detail

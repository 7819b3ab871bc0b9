// The inner loops of products of real matrices. Each keeps a block of sums in registers.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/reference/gemm.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {

namespace cpu {

template <lane::Reals V>
NDARRAY_STEP V multiply_add(const V& a, const V& b, const V& sum) {
  if constexpr (lane::Floats<V>) {
    return xsimd::fma(a, b, sum);
  } else {
    return lane::add(sum, lane::multiply(a, b));
  }
}

/// The registers in a row of the widest block. Six such rows fill three quarters of the processor's registers.
inline constexpr int widest_block = register_bytes == 64 ? 4 : 2;

template <std::size_t Rows, std::size_t Width, class T, class At>
NDARRAY_STEP void multiply_block(const Gemm<T>& gemm, At at, bool add) {
  using Register = decltype(load(gemm.b.data, at));
  Register sums[Rows * Width];
  unroll<Rows * Width>([&](auto i) NDARRAY_LAMBDA { sums[i] = T{}; });
  const T* a = gemm.a.data;
  const T* b = gemm.b.data;
  for (std::int64_t k = 0; k < gemm.depth(); ++k) {
    Register line[Width];
    unroll<Width>([&](auto j) NDARRAY_LAMBDA { line[j] = load(b + k * gemm.b.row_stride + j * lanes<T>, at); });
    unroll<Rows>([&](auto i) NDARRAY_LAMBDA {
      const Register factor(a[i * gemm.a.row_stride + k * gemm.a.column_stride]);
      unroll<Width>([&](auto j) NDARRAY_LAMBDA {
        Register& sum = sums[i * std::int64_t{Width} + j];
        sum = multiply_add(factor, line[j], sum);
      });
    });
  }
  unroll<Rows * Width>([&](auto i) NDARRAY_LAMBDA {
    T* c = gemm.c.data + i / std::int64_t{Width} * gemm.c.row_stride + i % std::int64_t{Width} * lanes<T>;
    store(c, at, add ? lane::add(sums[i], load(c, at)) : sums[i]);
  });
}

/// A product and those after it, which lie at even distances.
struct Series {
  std::int64_t count = 1;
  std::int64_t a_step = 0;
  std::int64_t b_step = 0;
  std::int64_t c_step = 0;
};

/// All the rows of `Width` registers of columns. The rows of `b` and `c` are contiguous.
template <std::size_t Width, class T, class At>
NDARRAY_KERNEL void multiply_strip(const Gemm<T>& first, const Series& given, At at, bool add) {
  std::int64_t row = 0;
  const auto take = [&]<std::int64_t Rows>(std::integer_sequence<std::int64_t, Rows>) NDARRAY_LAMBDA {
    while (first.rows() - row >= Rows) {
      // The blocks of one product make a series too.
      const std::int64_t blocks = given.count == 1 ? (first.rows() - row) / Rows : 1;
      const Series series =
          given.count == 1 ? Series{blocks, Rows * first.a.row_stride, 0, Rows * first.c.row_stride} : given;
      Gemm<T> gemm = first.block(row, 0, Rows, first.columns());
      for (std::int64_t i = 0; i < series.count; ++i) {
        if (i > 0) gemm.a.data += series.a_step, gemm.b.data += series.b_step, gemm.c.data += series.c_step;
        multiply_block<Rows, Width>(gemm, at, add);
      }
      row += blocks * Rows;
    }
  };
  unroll<5>([&](auto i) NDARRAY_LAMBDA {
    take(std::integer_sequence<std::int64_t, (i > 0 ? 5 - i : Width == 1 ? 8 : 6)>());
  });
}

/// Sets `c` to the product, or adds the product to it. The rows of `b` and `c` are contiguous. Each sum runs in order,
/// so an element does not depend on the block that it falls in.
template <class T>
void multiply_strips(const Gemm<T>& gemm, bool add, const Series& series = {}) {
  std::int64_t column = 0;
  const auto left = [&] { return gemm.columns() - column; };
  constexpr std::int64_t widest = widest_block * lanes<T>;
  if (series.count == 1 && left() >= widest) {
    multiply_strip<widest_block>(gemm, {left() / widest, 0, widest, widest}, Full{0}, add);
    column = left() / widest * widest;
  }
  for (; left() >= widest; column += widest) multiply_strip<widest_block>(gemm, series, Full{column}, add);
  for (; left() >= 2 * lanes<T>; column += 2 * lanes<T>) multiply_strip<2>(gemm, series, Full{column}, add);
  unroll<2>([&](auto i) {
    using Short = xsimd::make_sized_batch_t<T, (Batch<T>::size >> (i + 1))>;
    if constexpr (Floating<T> && !std::is_void_v<Short>) {
      if (left() != Short::size) return;
      multiply_strip<1>(gemm, series, Narrow<Short>{column}, add);
      column = gemm.columns();
    }
  });
  for (; left() > 0; column += lanes<T>) multiply_strip<1>(gemm, series, Part{column, lesser(left(), lanes<T>)}, add);
}

/// Each sum is split between two registers, and so does not depend on `Rows`.
template <std::size_t Rows, class T>
NDARRAY_STEP void dot_block(const Gemm<T>& gemm, std::int64_t row, std::int64_t column) {
  Batch<T> even[Rows];
  Batch<T> odd[Rows];
  unroll<Rows>([&](auto i) NDARRAY_LAMBDA { even[i] = odd[i] = T{}; });
  const auto add = [&](Batch<T>* sums, auto at) NDARRAY_LAMBDA {
    const Batch<T> line = load(&gemm.b(0, column), at);
    unroll<Rows>([&](auto i) NDARRAY_LAMBDA { sums[i] = multiply_add(load(&gemm.a(row + i, 0), at), line, sums[i]); });
  };
  std::int64_t k = 0;
  for (; k + 2 * lanes<T> <= gemm.depth(); k += 2 * lanes<T>) {
    add(even, Full{k});
    add(odd, Full{k + lanes<T>});
  }
  for (; k < gemm.depth(); k += lanes<T>) add(even, Part{k, lesser(gemm.depth() - k, lanes<T>)});
  unroll<Rows>([&](auto i) NDARRAY_LAMBDA {
    const Batch<T> sum = lane::add(even[i], odd[i]);
    if constexpr (Floating<T>) {
      gemm.c(row + i, column) = xsimd::reduce_add(sum);
    } else {
      gemm.c(row + i, column) = static_cast<T>(xsimd::reduce_add(lane::wrapping(sum)));
    }
  });
}

/// For a product with few columns. The rows of `a` and the columns of `b` are contiguous.
template <class T>
NDARRAY_KERNEL void multiply_dots(const Gemm<T>& given) {
  const Gemm<T> gemm = given;
  std::int64_t row = 0;
  for (; row + 4 <= gemm.rows(); row += 4) {
    for (std::int64_t column = 0; column < gemm.columns(); ++column) dot_block<4>(gemm, row, column);
  }
  for (; row < gemm.rows(); ++row) {
    for (std::int64_t column = 0; column < gemm.columns(); ++column) dot_block<1>(gemm, row, column);
  }
}

}  // namespace cpu

}  // namespace nd::detail::inline NDARRAY_TARGET

// The inner loops of products of real matrices. Each keeps a block of sums in registers.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/reference/gemm.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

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
NDARRAY_STEP void multiply_block(const Gemm<T>& gemm, std::int64_t row, At at, bool add) {
  Batch<T> sums[Rows * Width];
  unroll<Rows * Width>([&](auto i) NDARRAY_LAMBDA { sums[i] = T{}; });
  const T* a = &gemm.a(row, 0);
  const T* b = gemm.b.data;
  for (std::int64_t k = 0; k < gemm.depth(); ++k) {
    Batch<T> line[Width];
    unroll<Width>([&](auto j) NDARRAY_LAMBDA { line[j] = load(b + k * gemm.b.row_stride + j * lanes<T>, at); });
    unroll<Rows>([&](auto i) NDARRAY_LAMBDA {
      const Batch<T> factor(a[i * gemm.a.row_stride + k * gemm.a.column_stride]);
      unroll<Width>([&](auto j) NDARRAY_LAMBDA {
        Batch<T>& sum = sums[i * std::int64_t{Width} + j];
        sum = multiply_add(factor, line[j], sum);
      });
    });
  }
  unroll<Rows * Width>([&](auto i) NDARRAY_LAMBDA {
    T* c = gemm.c.data + (row + i / std::int64_t{Width}) * gemm.c.row_stride + i % std::int64_t{Width} * lanes<T>;
    store(c, at, add ? lane::add(sums[i], load(c, at)) : sums[i]);
  });
}

/// All the rows of the first `Width` registers of columns. The rows of `b` and `c` are contiguous.
template <std::size_t Width, class T, class At>
NDARRAY_KERNEL void multiply_strip(const Gemm<T>& given, At at, bool add) {
  const Gemm<T> gemm = given;
  std::int64_t row = 0;
  const auto left = [&] { return gemm.rows() - row; };
  for (; left() >= 6 && left() != 8; row += 6) multiply_block<6, Width>(gemm, row, at, add);
  for (; left() >= 4; row += 4) multiply_block<4, Width>(gemm, row, at, add);
  if (left() >= 2) multiply_block<2, Width>(gemm, std::exchange(row, row + 2), at, add);
  if (left() == 1) multiply_block<1, Width>(gemm, row, at, add);
}

/// Sets `c` to the product, or adds the product to it. The rows of `b` and `c` are contiguous. Each sum runs in order,
/// so an element does not depend on the block that it falls in.
template <class T>
NDARRAY_INLINE void multiply_strips(Gemm<T> gemm, bool add) {
  std::int64_t left = gemm.columns();
  const auto advance = [&](std::int64_t count) {
    left -= count;
    if (left > 0) gemm = gemm.block(0, count, gemm.rows(), left);
  };
  for (; left >= widest_block * lanes<T>; advance(widest_block * lanes<T>))
    multiply_strip<widest_block>(gemm, Full{0}, add);
  for (; left >= 2 * lanes<T>; advance(2 * lanes<T>)) multiply_strip<2>(gemm, Full{0}, add);
  for (; left > 0; advance(lanes<T>)) multiply_strip<1>(gemm, Part{0, lesser(left, lanes<T>)}, add);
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

// The reference product of matrices: one sum at a time.
#pragma once

#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/lanes.hpp>
#include <ndarray/loop/matrix.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// c = a @ b. No extent is zero, and `c` overlaps neither factor.
template <class T>
struct Gemm {
  [[nodiscard]] std::int64_t rows() const { return c.rows; }
  [[nodiscard]] std::int64_t columns() const { return c.columns; }
  [[nodiscard]] std::int64_t depth() const { return a.columns; }
  /// The number of multiplications, which may not fit an integer.
  [[nodiscard]] double work() const { return static_cast<double>(rows() * columns()) * static_cast<double>(depth()); }

  [[nodiscard]] Gemm transposed() const { return {b.transposed(), a.transposed(), c.transposed()}; }

  /// The product that gives one block of `c`.
  [[nodiscard]] Gemm block(std::int64_t row, std::int64_t column, std::int64_t height, std::int64_t width) const {
    return {a.block(row, 0, height, depth()), b.block(0, column, depth(), width), c.block(row, column, height, width)};
  }

  /// Some of the terms of each sum.
  [[nodiscard]] Gemm terms(std::int64_t first, std::int64_t count) const {
    return {a.block(0, first, rows(), count), b.block(first, 0, count, columns()), c};
  }

  Matrix<const T> a;
  Matrix<const T> b;
  Matrix<T> c;
};

/// Stacks of one size, none of them empty. The rows of `c` are contiguous.
template <class T>
struct Gemms {
  [[nodiscard]] std::int64_t size() const { return c.size(); }
  Gemm<T> operator[](std::int64_t index) const { return {a[index], b[index], c[index]}; }

  Stack<const T> a;
  Stack<const T> b;
  Stack<T> c;
};

template <class T>
void multiply_plainly(const Gemm<T>& gemm) {
  for (std::int64_t row = 0; row < gemm.rows(); ++row) {
    for (std::int64_t column = 0; column < gemm.columns(); ++column) {
      T sum{};
      for (std::int64_t k = 0; k < gemm.depth(); ++k)
        sum = lane::add(sum, lane::multiply(gemm.a(row, k), gemm.b(k, column)));
      gemm.c(row, column) = sum;
    }
  }
}

template <class T>
void gemm_on(ReferenceEngine /*engine*/, const Gemms<T>& gemms) {
  for (std::int64_t i = 0; i < gemms.size(); ++i) multiply_plainly(gemms[i]);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

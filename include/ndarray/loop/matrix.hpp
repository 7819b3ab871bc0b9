// Matrices with any strides, and stacks of them: the operands of products and decompositions.
#pragma once

#include <ndarray/core/layout.hpp>

#include <cstdint>
#include <type_traits>

namespace nd::detail {

/// Strides count elements, and may be zero or negative.
template <class T>
struct Matrix {
  T& operator()(std::int64_t row, std::int64_t column) const { return data[row * row_stride + column * column_stride]; }
  operator Matrix<const T>() const
    requires(!std::is_const_v<T>)
  {
    return {data, rows, columns, row_stride, column_stride};
  }

  [[nodiscard]] Matrix transposed() const { return {data, columns, rows, column_stride, row_stride}; }
  [[nodiscard]] Matrix block(std::int64_t row, std::int64_t column, std::int64_t height, std::int64_t width) const {
    return {&(*this)(row, column), height, width, row_stride, column_stride};
  }

  T* data;
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t row_stride;
  std::int64_t column_stride;
};

/// Matrices of one shape and one pair of strides. `batch` gives the offset of each from the first.
template <class T>
struct Stack {
  [[nodiscard]] std::int64_t size() const { return batch.size(); }

  Matrix<T> operator[](std::int64_t index) const {
    Matrix<T> matrix = first;
    matrix.data += batch.offset_of(index);
    return matrix;
  }

  Matrix<T> first;
  Layout batch;
};

}  // namespace nd::detail

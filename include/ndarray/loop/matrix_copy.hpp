// Copying matrices, and giving them the strides that a matrix library needs.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/loop/copy.hpp>
#include <ndarray/loop/matrix.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstdint>
#include <optional>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {

template <class T>
void copy_matrix(const Matrix<T>& to, const std::type_identity_t<Matrix<const T>>& from) {
  constexpr std::int64_t size = sizeof(T);
  const auto grid = [](const Matrix<const T>& m) {
    return Grid{reinterpret_cast<char*>(const_cast<T*>(m.data)), m.row_stride * size, m.column_stride * size};
  };
  copy_tile<int{size}>(grid(to), grid(from), to.rows, to.columns);
}

template <class T>
Matrix<T> row_major(T* data, std::int64_t rows, std::int64_t columns) {
  return {data, rows, columns, columns, 1};
}

template <class T>
bool has_contiguous_rows(const Matrix<T>& matrix) {
  return matrix.column_stride == 1 || matrix.columns == 1;
}

/// A matrix as Eigen and BLAS take one: contiguous lines, which go forward and do not overlap. It is copied only if
/// it is not so already.
template <class T>
class DenseMatrix {
 public:
  explicit DenseMatrix(Matrix<const T> matrix) {
    if (!has_dense_rows(matrix)) {
      by_rows = !has_dense_rows(matrix.transposed());
      matrix = by_rows ? copied(matrix) : matrix.transposed();
    }
    data = matrix.data;
    stride = matrix.rows == 1 ? matrix.columns : matrix.row_stride;
  }

  const T* data;
  std::int64_t stride;  // From one line to the next.
  bool by_rows = true;

 private:
  static bool has_dense_rows(const Matrix<const T>& matrix) {
    return has_contiguous_rows(matrix) && (matrix.rows == 1 || matrix.row_stride >= matrix.columns);
  }

  Matrix<const T> copied(const Matrix<const T>& matrix) {
    copy_.emplace(matrix.rows * matrix.columns * std::int64_t{sizeof(T)});
    const Matrix<T> dense = row_major(copy_->data<T>(), matrix.rows, matrix.columns);
    copy_matrix(dense, matrix);
    return dense;
  }

  std::optional<Scratch> copy_;
};

}  // namespace nd::detail::inline NDARRAY_TARGET

#include "peers/eigen/arrays.hpp"

namespace {

Matrix<float> matmul(const Matrix<float>& a, const Matrix<float>& b) {
  Matrix<float> result(a.rows(), b.cols());
  result.matrix().noalias() = a.matrix() * b.matrix();
  return result;
}
WORKLOAD(matmul);

/// The square matrices lie one under another.
Matrix<float> stacked_matmul(const Matrix<float>& a, const Matrix<float>& b) {
  Matrix<float> result(a.rows(), a.cols());
  for (Eigen::Index row = 0, side = a.cols(); row < a.rows(); row += side) {
    result.matrix().middleRows(row, side).noalias() =
        a.matrix().middleRows(row, side) * b.matrix().middleRows(row, side);
  }
  return result;
}
WORKLOAD(stacked_matmul);

}  // namespace

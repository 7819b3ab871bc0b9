// Reductions down columns go row by row: Eigen's colwise() strides through a row-major array, several times slower.
#include <cstdint>
#include <limits>

#include "peers/eigen/arrays.hpp"

namespace {

float sum_all(const Vector<float>& a) { return a.sum(); }
WORKLOAD(sum_all);

Row<float> sum_axis0(const Matrix<float>& a) {
  Row<float> total = Row<float>::Zero(a.cols());
  for (const auto& row : a.rowwise()) total += row;
  return total;
}
WORKLOAD(sum_axis0);

Vector<float> sum_axis1(const Matrix<float>& a) { return a.rowwise().sum(); }
WORKLOAD(sum_axis1);

Row<float> var_axis0(const Matrix<float>& a) {
  const auto count = static_cast<float>(a.rows());
  const Row<float> mean = sum_axis0(a) / count;
  Row<float> total = Row<float>::Zero(a.cols());
  for (const auto& row : a.rowwise()) total += (row - mean).square();
  return total / count;
}
WORKLOAD(var_axis0);

Vector<std::int64_t> argmax_axis1(const Matrix<float>& a) {
  Vector<std::int64_t> result(a.rows());
  for (Eigen::Index i = 0; i < a.rows(); ++i) a.row(i).maxCoeff(&result[i]);
  return result;
}
WORKLOAD(argmax_axis1);

Matrix<float> pairwise_distances(const Matrix<float>& a, const Matrix<float>& b) {
  Matrix<float> result(a.rows(), b.rows());
  for (Eigen::Index i = 0; i < a.rows(); ++i) {
    for (Eigen::Index j = 0; j < b.rows(); ++j) result(i, j) = (a.row(i) - b.row(j)).square().sum();
  }
  return result;
}
WORKLOAD(pairwise_distances);

float norm2_all(const Vector<float>& a) { return a.matrix().norm(); }
WORKLOAD(norm2_all);

Vector<float> norm2_axis1(const Matrix<float>& a) { return a.rowwise().norm(); }
WORKLOAD(norm2_axis1);

Row<float> norm1_axis0(const Matrix<float>& a) {
  Row<float> total = Row<float>::Zero(a.cols());
  for (const auto& row : a.rowwise()) total += row.abs();
  return total;
}
WORKLOAD(norm1_axis0);

Vector<float> abs_max_axis1(const Matrix<float>& a) { return a.abs().rowwise().maxCoeff(); }
WORKLOAD(abs_max_axis1);

Vector<float> distance2_axis1(const Matrix<float>& a, const Vector<float>& b) {
  Vector<float> result(a.rows());
  for (Eigen::Index i = 0; i < a.rows(); ++i) result(i) = (a.row(i) - b.transpose()).matrix().norm();
  return result;
}
WORKLOAD(distance2_axis1);

Vector<float> entropy_axis1(const Matrix<float>& a) {
  return -(a * a.max(std::numeric_limits<float>::min()).log()).rowwise().sum();
}
WORKLOAD(entropy_axis1);

}  // namespace

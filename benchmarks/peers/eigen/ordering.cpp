// Eigen has no masks, sorts or medians. Its arrays have iterators, which give a running total.
#include <cstdint>
#include <numeric>

#include "peers/eigen/arrays.hpp"

namespace {

Vector<double> cumsum(const Vector<double>& a) {
  Vector<double> result(a.size());
  std::partial_sum(a.begin(), a.end(), result.begin());
  return result;
}
WORKLOAD(cumsum);

Matrix<float> take_rows(const Matrix<float>& a, const Vector<std::int64_t>& rows) {
  Matrix<float> result(rows.size(), a.cols());
  for (Eigen::Index i = 0; i < rows.size(); ++i) result.row(i) = a.row(rows[i]);
  return result;
}
WORKLOAD(take_rows);

}  // namespace

#include <cstdint>

#include "peers/eigen/arrays.hpp"

namespace {

using Floats = Vector<float>;
using Doubles = Vector<double>;

Floats multiply_add(const Floats& a, const Floats& b, const Floats& c, const Floats& d) { return a * b + c * d - a; }
WORKLOAD(multiply_add);

Floats damped_wave(const Floats& a, const Floats& b) { return (-a * a).exp() * b.sin(); }
WORKLOAD(damped_wave);

Doubles haversine(const Doubles& lat1, const Doubles& lon1, const Doubles& lat2, const Doubles& lon2) {
  // Eigen has no vector asin for doubles, and fusing it would make the sines scalar too.
  Doubles result =
      (((lat2 - lat1) * 0.5).sin().square() + lat1.cos() * lat2.cos() * ((lon2 - lon1) * 0.5).sin().square()).sqrt();
  result = 12742.0 * result.asin();
  return result;
}
WORKLOAD(haversine);

Matrix<float> standardize(const Matrix<float>& x, const Row<float>& mean, const Row<float>& sd) {
  Matrix<float> result(x.rows(), x.cols());
  for (Eigen::Index i = 0; i < x.rows(); ++i) result.row(i) = (x.row(i) - mean) / sd;
  return result;
}
WORKLOAD(standardize);

Matrix<float> add_transposed(const Matrix<float>& a, const Matrix<float>& b) { return a + b.transpose(); }
WORKLOAD(add_transposed);

Matrix<float> image_to_planes(const Matrix<std::uint8_t>& pixels) { return pixels.transpose().cast<float>() / 255.0F; }
WORKLOAD(image_to_planes);

Matrix<double> stencil(const Matrix<double>& u) {
  const auto at = [&](Eigen::Index i, Eigen::Index j) { return u.block(i, j, u.rows() - 2, u.cols() - 2); };
  return at(0, 1) + at(2, 1) + at(1, 0) + at(1, 2) - 4.0 * at(1, 1);
}
WORKLOAD(stencil);

Floats where_greater(const Floats& a, const Floats& b) { return (a > b).select(a - b, a * b); }
WORKLOAD(where_greater);

Matrix<float> outer_wave(const Floats& x, const Row<float>& y) {
  const Floats growth = x.exp();
  const Row<float> wave = y.sin();
  Matrix<float> result(x.size(), y.size());
  result.matrix().noalias() = growth.matrix() * wave.matrix();
  return result;
}
WORKLOAD(outer_wave);

}  // namespace

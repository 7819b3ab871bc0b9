#include <cstddef>
#include <cstdint>
#include <xtensor/core/xnoalias.hpp>
#include <xtensor/misc/xmanipulation.hpp>

#include "peers/xtensor/arrays.hpp"

namespace {

using Floats = Vector<float>;
using Doubles = Vector<double>;

Floats multiply_add(const Floats& a, const Floats& b, const Floats& c, const Floats& d) { return a * b + c * d - a; }
WORKLOAD(multiply_add);

Floats damped_wave(const Floats& a, const Floats& b) { return xt::exp(-a * a) * xt::sin(b); }
WORKLOAD(damped_wave);

Doubles haversine(const Doubles& lat1, const Doubles& lon1, const Doubles& lat2, const Doubles& lon2) {
  return 12742.0 * xt::asin(xt::sqrt(xt::square(xt::sin((lat2 - lat1) * 0.5)) +
                                     xt::cos(lat1) * xt::cos(lat2) * xt::square(xt::sin((lon2 - lon1) * 0.5))));
}
WORKLOAD(haversine);

Matrix<float> standardize(const Matrix<float>& x, const Floats& mean, const Floats& sd) { return (x - mean) / sd; }
WORKLOAD(standardize);

Matrix<float> add_transposed(const Matrix<float>& a, const Matrix<float>& b) { return a + xt::transpose(b); }
WORKLOAD(add_transposed);

xt::xtensor<float, 3> image_to_planes(const xt::xtensor<std::uint8_t, 3>& image) {
  return xt::cast<float>(xt::transpose(image, {2, 0, 1})) / 255.0F;
}
WORKLOAD(image_to_planes);

Matrix<double> stencil(const Matrix<double>& u) {
  const auto at = [&](std::size_t i, std::size_t j) {
    return xt::view(u, xt::range(i, i + u.shape(0) - 2), xt::range(j, j + u.shape(1) - 2));
  };
  return at(0, 1) + at(2, 1) + at(1, 0) + at(1, 2) - 4.0 * at(1, 1);
}
WORKLOAD(stencil);

Floats where_greater(const Floats& a, const Floats& b) { return xt::where(a > b, a - b, a * b); }
WORKLOAD(where_greater);

Matrix<float> outer_wave(const Floats& x, const Floats& y) {
  // Row by row, since xtensor does not vectorise an operand that is broadcast along the last axis.
  const Floats growth = xt::exp(x);
  const Floats wave = xt::sin(y);
  auto result = Matrix<float>::from_shape({x.size(), y.size()});
  for (std::size_t i = 0; i < x.size(); ++i) xt::noalias(xt::view(result, i)) = growth(i) * wave;
  return result;
}
WORKLOAD(outer_wave);

}  // namespace

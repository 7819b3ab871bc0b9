#include <cstddef>
#include <xtensor/misc/xsort.hpp>

#include "peers/xtensor/arrays.hpp"

namespace {

constexpr auto immediate = xt::evaluation_strategy::immediate;

float sum_all(const Vector<float>& a) { return xt::sum(a, immediate)(); }
WORKLOAD(sum_all);

Vector<float> sum_axis0(const Matrix<float>& a) { return xt::sum(a, {0}, immediate); }
WORKLOAD(sum_axis0);

Vector<float> sum_axis1(const Matrix<float>& a) { return xt::sum(a, {1}, immediate); }
WORKLOAD(sum_axis1);

Vector<float> var_axis0(const Matrix<float>& a) {
  // Two sums, since xt::variance works in double and is slower.
  const auto count = static_cast<float>(a.shape(0));
  const Vector<float> mean = sum_axis0(a) / count;
  return sum_axis0(xt::square(a - mean)) / count;
}
WORKLOAD(var_axis0);

Vector<std::ptrdiff_t> argmax_axis1(const Matrix<float>& a) { return xt::argmax(a, 1); }
WORKLOAD(argmax_axis1);

Matrix<float> pairwise_distances(const Matrix<float>& a, const Matrix<float>& b) {
  auto result = Matrix<float>::from_shape({a.shape(0), b.shape(0)});
  for (std::size_t i = 0; i < a.shape(0); ++i) xt::view(result, i) = sum_axis1(xt::square(b - xt::view(a, i)));
  return result;
}
WORKLOAD(pairwise_distances);

}  // namespace

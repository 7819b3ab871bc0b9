#include <ndarray/linalg.hpp>
#include <ndarray/random.hpp>

#include "support/ndarray.hpp"

namespace {

Floats matmul(const Floats& a, const Floats& b) { return nd::matmul(a, b); }
WORKLOAD(matmul);

Floats stacked_matmul(const Floats& a, const Floats& b) { return nd::matmul(a, b); }
WORKLOAD(stacked_matmul);

Floats standard_normal(const Floats& like) {
  static nd::random::Generator rng(0);
  return rng.standard_normal<float>(like.shape());
}
WORKLOAD(standard_normal);

}  // namespace

#include <cstdint>

#include "support/ndarray.hpp"

namespace {

using nd::_, nd::newaxis;

float sum_all(const Floats& a) { return nd::sum(a); }
WORKLOAD(sum_all);

Floats sum_axis0(const Floats& a) { return nd::sum(a, 0); }
WORKLOAD(sum_axis0);

Floats sum_axis1(const Floats& a) { return nd::sum(a, 1); }
WORKLOAD(sum_axis1);

Floats var_axis0(const Floats& a) { return nd::var(a, 0); }
WORKLOAD(var_axis0);

nd::NDArray<std::int64_t> argmax_axis1(const Floats& a) { return nd::argmax(a, 1); }
WORKLOAD(argmax_axis1);

Floats pairwise_distances(const Floats& a, const Floats& b) { return nd::sum(nd::square(a(_, newaxis) - b), 2); }
WORKLOAD(pairwise_distances);

float norm2_all(const Floats& a) { return nd::norm2(a); }
WORKLOAD(norm2_all);

Floats norm2_axis1(const Floats& a) { return nd::norm2(a, 1); }
WORKLOAD(norm2_axis1);

Floats norm1_axis0(const Floats& a) { return nd::norm1(a, 0); }
WORKLOAD(norm1_axis0);

Floats abs_max_axis1(const Floats& a) { return nd::abs_max(a, 1); }
WORKLOAD(abs_max_axis1);

Floats distance2_axis1(const Floats& a, const Floats& b) { return nd::distance2(a, b, 1); }
WORKLOAD(distance2_axis1);

Floats entropy_axis1(const Floats& a) { return nd::entropy(a, 1); }
WORKLOAD(entropy_axis1);

}  // namespace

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

}  // namespace

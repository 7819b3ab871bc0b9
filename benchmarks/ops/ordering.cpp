#include <cstdint>

#include "support/ndarray.hpp"

namespace {

using Positions = nd::NDArray<std::int64_t>;

Doubles cumsum(const Doubles& a) { return nd::cumsum(a); }
WORKLOAD(cumsum);

Floats select_mask(const Floats& a) { return a(a > 0.5); }
WORKLOAD(select_mask);

Floats take_rows(const Floats& a, const Positions& rows) { return nd::take(a, rows, 0); }
WORKLOAD(take_rows);

Floats sort(const Floats& a) { return nd::sort(a); }
WORKLOAD(sort);

Positions argsort(const Floats& a) { return nd::argsort(a); }
WORKLOAD(argsort);

Floats median_axis1(const Floats& a) { return nd::median(a, 1); }
WORKLOAD(median_axis1);

}  // namespace

#include <cstdint>

#include "support/ndarray.hpp"

namespace {

using nd::_, nd::slice, nd::newaxis;

Floats multiply_add(const Floats& a, const Floats& b, const Floats& c, const Floats& d) { return a * b + c * d - a; }
WORKLOAD(multiply_add);

Floats damped_wave(const Floats& a, const Floats& b) { return nd::exp(-a * a) * nd::sin(b); }
WORKLOAD(damped_wave);

Doubles haversine(const Doubles& lat1, const Doubles& lon1, const Doubles& lat2, const Doubles& lon2) {
  return 12742.0 * nd::asin(nd::sqrt(nd::square(nd::sin((lat2 - lat1) * 0.5)) +
                                     nd::cos(lat1) * nd::cos(lat2) * nd::square(nd::sin((lon2 - lon1) * 0.5))));
}
WORKLOAD(haversine);

Floats standardize(const Floats& x, const Floats& mean, const Floats& sd) { return (x - mean) / sd; }
WORKLOAD(standardize);

Floats add_transposed(const Floats& a, const Floats& b) { return a + b.transpose(); }
WORKLOAD(add_transposed);

Floats image_to_planes(const nd::NDArray<std::uint8_t>& image) {
  return nd::astype<float>(image.transpose({2, 0, 1})) / 255;
}
WORKLOAD(image_to_planes);

Doubles stencil(const Doubles& u) {
  const auto before = slice(_, -2);
  const auto inner = slice(1, -1);
  const auto after = slice(2, _);
  return u(before, inner) + u(after, inner) + u(inner, before) + u(inner, after) - 4.0 * u(inner, inner);
}
WORKLOAD(stencil);

Floats where_greater(const Floats& a, const Floats& b) { return nd::where(a > b, a - b, a * b); }
WORKLOAD(where_greater);

Floats outer_wave(const Floats& x, const Floats& y) { return nd::exp(x(_, newaxis)) * nd::sin(y); }
WORKLOAD(outer_wave);

}  // namespace

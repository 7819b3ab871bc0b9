#include <ndarray/half.hpp>

#include "oracle/bind.hpp"

#define OVER_AXES(name) \
  #name, []<class T>(In<T> a, const Shape& axes, bool keep) { return nd::name(a, axes, {.keepdims = keep}); }
#define BETWEEN(name) #name, []<class T>(In<T> a, In<T> b, const Shape& axes) { return nd::name(a, b, axes); }

ORACLE_TOPIC(measures) {
  bind<int8_t, float>(OVER_AXES(norm1));
  bind<float, double, complex64, nd::float16>(OVER_AXES(norm2));
  bind<int32_t, float>("norm2/all", []<class T>(In<T> a) { return nd::norm2(a); });
  bind<float>(OVER_AXES(norm_max));
  bind<int32_t, double>(OVER_AXES(abs_min));
  bind<float>(OVER_AXES(abs_max));
  bind<double>(OVER_AXES(abs_mean));
  bind<float, double>(OVER_AXES(entropy));
  bind<float>(OVER_AXES(shannon_entropy));
  bind<double>(OVER_AXES(log_entropy));
  bind<uint8_t, int64_t, float>(BETWEEN(distance1));
  bind<float>(BETWEEN(distance2));
  bind<double>(BETWEEN(squared_distance));
  bind<float>("argmax/axes", []<class T>(In<T> a, const Shape& axes) { return nd::argmax(a, axes); });
  bind<float, double>("ieee_remainder", []<class T>(In<T> a, In<T> b) { return nd::ieee_remainder(a, b); });
}

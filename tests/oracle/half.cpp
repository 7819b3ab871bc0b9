#include <ndarray/half.hpp>
#include <ndarray/ops/closeness.hpp>
#include <ndarray/ops/floats.hpp>

#include <sstream>

#include "oracle/bind.hpp"

namespace oracle {

using nd::bfloat16, nd::float16;

template <class Lambda>
void both(const char* name, Lambda function) {
  bind<float16, bfloat16>(name, function);
}

}  // namespace oracle

ORACLE_TOPIC(half) {
  both("add", []<class T>(In<T> a, In<T> b) { return a + b; });
  both("add/fused", []<class T>(In<T> a, In<T> b) { return a * b + a; });
  both("add/int8", []<class T>(In<T> a, In<int8_t> b) { return a + b; });
  both("add/int16", []<class T>(In<T> a, In<int16_t> b) { return a + b; });
  bind<float16>("add/bfloat16", []<class T>(In<T> a, In<bfloat16> b) { return a + b; });
  bind<float16>("multiply/scalar", []<class T>(In<T> a, double b) { return a * b; });
  bind<float16>("add/in place", []<class T>(Out<T> a, In<float> b) { a += b; });
  both("divide", []<class T>(In<T> a, In<T> b) { return a / b; });
  both("less", []<class T>(In<T> a, In<T> b) { return a < b; });
  both("nextafter", []<class T>(In<T> a, In<T> b) { return nd::nextafter(a, b); });
  both("where", []<class T>(In<T> a, In<T> b) { return nd::where(a, a, b); });
  both("sqrt", []<class T>(In<T> a) { return nd::sqrt(a); });
  both("exp", []<class T>(In<T> a) { return nd::exp(a); });
  both("isnan", []<class T>(In<T> a) { return nd::isnan(a); });
  bind<float16>("spacing", []<class T>(In<T> a) { return nd::spacing(a); });
  bind<float16>("nan_to_num", []<class T>(In<T> a) { return nd::nan_to_num(a); });
  both("astype/float32", []<class T>(In<T> a) { return nd::astype<float>(a); });
  both("astype/int32", []<class T>(In<T> a) { return nd::astype<int32_t>(a); });
  bind<int32_t, float, double, bfloat16>("astype/float16", []<class T>(In<T> a) { return nd::astype<float16>(a); });
  bind<float>("astype/bfloat16", []<class T>(In<T> a) { return nd::astype<bfloat16>(a); });
  both("sum", []<class T>(In<T> a, int axis) { return nd::sum(a, axis); });
  bind<float16>("mean", []<class T>(In<T> a) { return nd::mean(a); });
  bind<float16>("max", []<class T>(In<T> a, int axis) { return nd::max(a, axis); });
  bind<float16>("argmin", []<class T>(In<T> a) { return nd::argmin(a); });
  bind<float16>("str", []<class T>(In<T> a) { return (std::ostringstream() << a).str(); });
}

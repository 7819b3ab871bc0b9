#include <ndarray/ops/closeness.hpp>
#include <ndarray/ops/factors.hpp>
#include <ndarray/ops/floats.hpp>
#include <ndarray/ops/packbits.hpp>

#include "oracle/bind.hpp"

namespace oracle {

template <const auto& Function, class... Types>
void binary(const char* name) {
  bind<Types...>(name, []<class T>(In<T> a, In<T> b) { return Function(a, b); });
}

}  // namespace oracle

ORACLE_TOPIC(binary) {
  binary<nd::add, bool, int8_t, double>("add");
  binary<nd::subtract, uint32_t, float>("subtract");
  binary<nd::multiply, int64_t, double>("multiply");
  binary<nd::multiply, complex128>("multiply/complex");
  binary<nd::divide, int32_t, float>("divide");
  binary<nd::divide, complex128>("divide/complex");
  binary<nd::floor_divide, int8_t, int32_t, int64_t, float, double>("floor_divide");
  binary<nd::remainder, int32_t, int64_t, uint64_t, double>("remainder");
  binary<nd::fmod, int16_t, int64_t, float, double>("fmod");
  binary<nd::gcd, int8_t, int64_t>("gcd");
  binary<nd::lcm, int32_t, uint64_t>("lcm");
  binary<nd::copysign, double>("copysign");
  binary<nd::heaviside, double>("heaviside");
  binary<nd::nextafter, float, double>("nextafter");
  binary<nd::maximum, int16_t, double>("maximum");
  binary<nd::minimum, float, complex128>("minimum");
  binary<nd::fmax, int32_t, double>("fmax");
  binary<nd::fmin, float, complex128>("fmin");
  binary<nd::atan2, float, double>("atan2");
  binary<nd::hypot, float, double>("hypot");
  binary<nd::logaddexp, float, double>("logaddexp");
  binary<nd::logaddexp2, float, double>("logaddexp2");
  binary<nd::float_power, float>("float_power");
  binary<nd::bitwise_and, bool, int64_t>("bitwise_and");
  binary<nd::bitwise_or, uint8_t>("bitwise_or");
  binary<nd::bitwise_xor, int32_t>("bitwise_xor");
  binary<nd::logical_and, double>("logical_and");
  binary<nd::logical_or, bool>("logical_or");
  binary<nd::logical_xor, int32_t>("logical_xor");
  binary<nd::left_shift, uint8_t, int64_t>("left_shift");
  binary<nd::right_shift, int32_t, uint64_t>("right_shift");
  binary<nd::equal, double>("equal");
  binary<nd::not_equal, complex64>("not_equal");
  binary<nd::less, int64_t, complex128>("less");
  binary<nd::less_equal, float>("less_equal");
  binary<nd::greater, uint8_t>("greater");
  binary<nd::greater_equal, bool, double>("greater_equal");
  bind<int64_t, double>("divmod", []<class T>(In<T> a, In<T> b) { return fields<2>(nd::divmod(a, b)); });
  bind<int32_t, int64_t>("floor_divide/scalar", []<class T>(In<T> a, int64_t b) { return nd::floor_divide(a, b); });
  bind<float, double>("ldexp", []<class T>(In<T> a, In<int32_t> n) { return nd::ldexp(a, n); });
  bind<int32_t, float, double>("pow", []<class T>(In<T> a, In<T> b) { return nd::pow(a, b); });
  bind<complex128>("pow/complex", []<class T>(In<T> a, In<T> b) { return nd::pow(a, b); });
  bind<float, double>("pow/scalar", []<class T>(In<T> a, double b) { return nd::pow(a, b); });
  bind<int32_t, float>("fma", []<class T>(In<T> a, In<T> b, In<T> c) { return nd::fma(a, b, c); });
  bind<int8_t, double>("where", []<class T>(In<bool> c, In<T> a, In<T> b) { return nd::where(c, a, b); });
  bind<double>("clip", []<class T>(In<T> a, In<T> low, In<T> high) { return nd::clip(a, low, high); });
  bind<uint8_t, float>("clip/scalars", []<class T>(In<T> a, int low, int high) { return nd::clip(a, low, high); });
  bind<int32_t, float, complex128>("isclose", []<class T>(In<T> a, In<T> b, double rtol, double atol, bool nan) {
    return nd::isclose(a, b, {.rtol = rtol, .atol = atol, .equal_nan = nan});
  });
  bind<double>("allclose", []<class T>(In<T> a, In<T> b) { return nd::allclose(a, b); });
  bind<double>("array_equiv", []<class T>(In<T> a, In<T> b) { return nd::array_equiv(a, b); });
  bind<double>("array_equal",
               []<class T>(In<T> a, In<T> b, bool nan) { return nd::array_equal(a, b, {.equal_nan = nan}); });
  bind<bool, int32_t>("packbits", []<class T>(In<T> a) { return nd::packbits(a); });
  bind<bool, int8_t>("packbits/axis", []<class T>(In<T> a, int axis, nd::BitOrder order) {
    return nd::packbits(a, axis, {.bitorder = order});
  });
  bind<uint8_t>("unpackbits", []<class T>(In<T> a) { return nd::unpackbits(a); });
  bind<uint8_t>("unpackbits/axis", []<class T>(In<T> a, int axis, int64_t count, nd::BitOrder order) {
    return nd::unpackbits(a, axis, {.count = count, .bitorder = order});
  });
}

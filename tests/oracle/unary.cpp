#include <ndarray/ops/closeness.hpp>
#include <ndarray/ops/floats.hpp>

#include "oracle/bind.hpp"

// A function template is no value, so only a macro can pass its name.
#define UNARY(name, ...) bind<__VA_ARGS__>(#name, []<class T>(In<T> a) { return nd::name(a); })

ORACLE_TOPIC(unary) {
  UNARY(abs, int8_t, float, complex128);
  UNARY(fabs, int16_t, double);
  UNARY(negative, uint16_t, double);
  UNARY(positive, float);
  UNARY(sign, int32_t, double, complex128);
  UNARY(square, int16_t, double);
  UNARY(reciprocal, int32_t, uint8_t, float, complex128);
  UNARY(conj, complex64);
  UNARY(real, double, complex128);
  UNARY(imag, double, complex128);
  UNARY(angle, double, complex64);
  UNARY(floor, int32_t, double);
  UNARY(ceil, float);
  UNARY(trunc, double);
  UNARY(rint, float, complex128);
  UNARY(round, double);
  UNARY(spacing, float, double);
  UNARY(isnan, double, complex64);
  UNARY(isinf, float);
  UNARY(isfinite, int32_t, double, complex128);
  UNARY(isposinf, double);
  UNARY(isneginf, float);
  UNARY(signbit, double);
  UNARY(invert, bool, int32_t);
  UNARY(logical_not, bool, double);
  UNARY(bitwise_count, int8_t, uint16_t, int64_t);
  UNARY(deg2rad, double);
  UNARY(rad2deg, float);
  bind<float, double>("frexp", []<class T>(In<T> a) { return fields<2>(nd::frexp(a)); });
  bind<double>("modf", []<class T>(In<T> a) { return fields<2>(nd::modf(a)); });
  bind<int64_t, float, double, complex128>("round/decimals", []<class T>(In<T> a, int n) { return nd::round(a, n); });
  bind<int32_t, float, complex128>("nan_to_num", []<class T>(In<T> a) { return nd::nan_to_num(a); });
  bind<double>("nan_to_num/keywords", []<class T>(In<T> a, double nan, double high, double low) {
    return nd::nan_to_num(a, {.nan = nan, .posinf = high, .neginf = low});
  });
  bind<bool, int64_t, double>("astype/float32", []<class T>(In<T> a) { return nd::astype<float>(a); });
  bind<int64_t, float, complex128>("astype/int32", []<class T>(In<T> a) { return nd::astype<int32_t>(a); });
  bind<int32_t, double>("astype/uint8", []<class T>(In<T> a) { return nd::astype<uint8_t>(a); });
  bind<uint8_t, uint64_t, float>("astype/float64", []<class T>(In<T> a) { return nd::astype<double>(a); });
  bind<double>("astype/int64", []<class T>(In<T> a) { return nd::astype<int64_t>(a); });
  bind<float>("astype/bool", []<class T>(In<T> a) { return nd::astype<bool>(a); });
  bind<double, complex64>("astype/complex128", []<class T>(In<T> a) { return nd::astype<complex128>(a); });
}

#include "oracle/bind.hpp"

// A function template is no value, so only a macro can pass its name.
#define FLOATING(name, ...) \
  bind<float, double __VA_OPT__(, ) __VA_ARGS__>(#name, []<class T>(In<T> a) { return nd::name(a); })

ORACLE_TOPIC(transcendental) {
  FLOATING(sqrt, int16_t, complex128);
  FLOATING(cbrt);
  FLOATING(exp, complex128);
  FLOATING(exp2, complex128);
  FLOATING(expm1, complex128);
  FLOATING(log, int64_t, complex128);
  FLOATING(log2, complex128);
  FLOATING(log10, complex128);
  FLOATING(log1p, complex128);
  FLOATING(sin, complex128);
  FLOATING(cos, complex128);
  FLOATING(tan, complex128);
  FLOATING(asin, complex128);
  FLOATING(acos, complex128);
  FLOATING(atan, complex128);
  FLOATING(sinh, complex128);
  FLOATING(cosh, complex128);
  FLOATING(tanh, complex128);
  FLOATING(asinh, complex128);
  FLOATING(acosh, complex128);
  FLOATING(atanh, complex128);
  FLOATING(sinc, int16_t, complex128);
  FLOATING(i0);
  FLOATING(erf);
  FLOATING(erfc);
  FLOATING(lgamma);
}

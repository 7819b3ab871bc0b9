#include "oracle/bind.hpp"

ORACLE_TOPIC(assignment) {
  bind<uint8_t, float, complex128>("copyto", []<class T>(Out<T> a, In<T> b) { a.assign(b); });
  bind<double>("copyto/scalar", []<class T>(Out<T> a, double b) { a.assign(b); });
  bind<int16_t, double>("copyto/int32", []<class T>(Out<T> a, In<int32_t> b) { a.assign(b); });
  bind<int32_t, double>("copyto/expression", []<class T>(Out<T> a, In<T> b, In<T> c) { a.assign(b * c - a); });
  bind<int8_t, double>("add/in place", []<class T>(Out<T> a, In<T> b) { a += b; });
  bind<float>("add/float64 in place", []<class T>(Out<T> a, In<double> b) { a += b; });
  bind<uint8_t>("add/scalar in place", []<class T>(Out<T> a, int b) { a += b; });
  bind<float>("subtract/in place", []<class T>(Out<T> a, In<T> b) { a -= b; });
  bind<int64_t>("multiply/in place", []<class T>(Out<T> a, In<T> b) { a *= b; });
  bind<double>("divide/in place", []<class T>(Out<T> a, In<T> b) { a /= b; });
  bind<int32_t>("remainder/in place", []<class T>(Out<T> a, In<T> b) { a %= b; });
  bind<bool>("bitwise_and/in place", []<class T>(Out<T> a, In<T> b) { a &= b; });
  bind<uint16_t>("bitwise_or/in place", []<class T>(Out<T> a, In<T> b) { a |= b; });
  bind<int32_t>("bitwise_xor/in place", []<class T>(Out<T> a, In<T> b) { a ^= b; });
  bind<uint32_t>("left_shift/in place", []<class T>(Out<T> a, In<T> b) { a <<= b; });
  bind<int32_t>("right_shift/in place", []<class T>(Out<T> a, In<T> b) { a >>= b; });
}

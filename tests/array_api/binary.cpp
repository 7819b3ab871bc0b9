#include "array_api/kinds.hpp"

ORACLE_TOPIC(api_binary) {
  BINARY(add, numeric);
  BINARY(divide, numeric);
  BINARY(multiply, numeric);
  BINARY(pow, numeric);
  BINARY(subtract, numeric);
  BINARY(atan2, real_floating);
  BINARY(copysign, real_floating);
  BINARY(hypot, real_floating);
  BINARY(logaddexp, real_floating);
  BINARY(nextafter, real_floating);
  BINARY(bitwise_and, integral + boolean);
  BINARY(bitwise_or, integral + boolean);
  BINARY(bitwise_xor, integral + boolean);
  BINARY(bitwise_left_shift, integral);
  BINARY(bitwise_right_shift, integral);
  BINARY(floor_divide, real_valued);
  BINARY(remainder, real_valued);
  // One exponent for every element has a kernel of its own.
  bind("pow/scalar", real_valued, []<class T>(In<T> a, T exponent) { return nd::pow(a, exponent); });
}

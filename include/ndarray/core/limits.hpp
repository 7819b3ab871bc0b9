// finfo and iinfo: the limits of the element types.
#pragma once

#include <ndarray/core/dtype.hpp>

#include <limits>

namespace nd {

template <Floating T>
struct FloatInfo {
  using Limits = std::numeric_limits<T>;
  int bits = 8 * sizeof(T);
  int nmant = Limits::digits - 1;
  int nexp = bits - Limits::digits;
  int iexp = nexp;
  int machep = -nmant;
  int negep = -Limits::digits;
  int minexp = Limits::min_exponent - 1;
  int maxexp = Limits::max_exponent;
  int precision = Limits::digits10;
  T eps = Limits::epsilon();
  T epsneg = eps / 2;
  T resolution = static_cast<T>(sizeof(T) == 4 ? 1e-6 : 1e-15);
  T max = (Limits::max)();
  T min = Limits::lowest();
  T smallest_normal = (Limits::min)();
  T tiny = smallest_normal;
  T smallest_subnormal = Limits::denorm_min();
};

template <Integer T>
struct IntegerInfo {
  int bits = 8 * sizeof(T);
  T min = std::numeric_limits<T>::lowest();
  T max = (std::numeric_limits<T>::max)();
};

/// The limits of a floating type, or of the parts of a complex one: `nd::finfo<float>().eps`.
template <class T>
  requires Floating<detail::Real<T>>
constexpr FloatInfo<detail::Real<T>> finfo() {
  return {};
}

/// The limits of an integer type: `nd::iinfo<std::int8_t>().max`.
template <Integer T>
constexpr IntegerInfo<T> iinfo() {
  return {};
}

}  // namespace nd

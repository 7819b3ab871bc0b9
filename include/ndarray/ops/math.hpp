// Exponentials, logarithms, and the trigonometric, hyperbolic and special functions.
#pragma once

#include <ndarray/engine/math/elements.hpp>
#include <ndarray/engine/math/exponential.hpp>
#include <ndarray/engine/math/hyperbolic.hpp>
#include <ndarray/engine/math/logarithm.hpp>
#include <ndarray/engine/math/power.hpp>
#include <ndarray/engine/math/special.hpp>
#include <ndarray/engine/math/trigonometric.hpp>
#include <ndarray/ops/binary.hpp>

#include <cmath>
#include <complex>
#include <numbers>

// A functor that uses element::call on elements and simd::call on registers. An overload set is not a value, so
// only a macro can pass its name. Complex numbers are accepted where there is a function for them.
#define NDARRAY_MATH_FUNCTOR(Op, call, Base)                                \
  namespace detail::inline NDARRAY_TARGET {                                 \
  struct Op : Base {                                                        \
    static constexpr const char* name = #call;                              \
    static constexpr int cost = 20;                                         \
    template <lane::Scalar... T>                                            \
    auto operator()(const T&... x) const -> decltype(element::call(x...)) { \
      return element::call(x...);                                           \
    }                                                                       \
    template <Floating... T>                                                \
    NDARRAY_STEP auto operator()(const Batch<T>&... x) const {              \
      return simd::call(x...);                                              \
    }                                                                       \
  };                                                                        \
  }

#define NDARRAY_MATH_FUNCTION(Op, call)        \
  NDARRAY_MATH_FUNCTOR(Op, call, InexactUfunc) \
  inline namespace NDARRAY_TARGET {            \
  NDARRAY_UNARY(call, Op)                      \
  }

namespace nd {
namespace detail::inline NDARRAY_TARGET {

struct AddsLengths : InexactUfunc {
  template <class T>
  static constexpr T identity() {
    return T(0);
  }
};

struct AddsLogarithms : InexactUfunc {
  template <class T>
  static constexpr T identity() {
    return -std::numeric_limits<T>::infinity();
  }
};

}  // namespace detail::inline NDARRAY_TARGET

NDARRAY_MATH_FUNCTION(Exp, exp)
NDARRAY_MATH_FUNCTION(Exp2, exp2)
NDARRAY_MATH_FUNCTION(Expm1, expm1)
NDARRAY_MATH_FUNCTION(Log, log)
NDARRAY_MATH_FUNCTION(Log2, log2)
NDARRAY_MATH_FUNCTION(Log10, log10)
NDARRAY_MATH_FUNCTION(Log1p, log1p)
NDARRAY_MATH_FUNCTION(Cbrt, cbrt)
NDARRAY_MATH_FUNCTION(Sin, sin)
NDARRAY_MATH_FUNCTION(Cos, cos)
NDARRAY_MATH_FUNCTION(Tan, tan)
NDARRAY_MATH_FUNCTION(Asin, asin)
NDARRAY_MATH_FUNCTION(Acos, acos)
NDARRAY_MATH_FUNCTION(Atan, atan)
NDARRAY_MATH_FUNCTION(Sinh, sinh)
NDARRAY_MATH_FUNCTION(Cosh, cosh)
NDARRAY_MATH_FUNCTION(Tanh, tanh)
NDARRAY_MATH_FUNCTION(Asinh, asinh)
NDARRAY_MATH_FUNCTION(Acosh, acosh)
NDARRAY_MATH_FUNCTION(Atanh, atanh)
NDARRAY_MATH_FUNCTION(Erf, erf)
NDARRAY_MATH_FUNCTION(Erfc, erfc)
NDARRAY_MATH_FUNCTION(Lgamma, lgamma)
NDARRAY_MATH_FUNCTOR(I0, i0, QuotientUfunc)
NDARRAY_MATH_FUNCTOR(Sinc, sinc, QuotientUfunc)
NDARRAY_MATH_FUNCTOR(Atan2, atan2, InexactUfunc)
NDARRAY_MATH_FUNCTOR(Hypot, hypot, AddsLengths)
NDARRAY_MATH_FUNCTOR(LogAddExp, logaddexp, AddsLogarithms)
NDARRAY_MATH_FUNCTOR(LogAddExp2, logaddexp2, AddsLogarithms)

namespace detail::inline NDARRAY_TARGET {

template <bool ToRadians>
struct ConvertAngle : InexactUfunc {
  static constexpr const char* name = ToRadians ? "deg2rad" : "rad2deg";
  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x) const {
    constexpr auto pi = std::numbers::pi_v<lane::Element<V>>;
    return lane::multiply(x, V(ToRadians ? pi / 180 : 180 / pi));
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

inline constexpr detail::Binary<detail::Atan2> atan2;
inline constexpr detail::Binary<detail::Atan2> arctan2;
inline constexpr detail::Binary<detail::Hypot> hypot;
inline constexpr detail::Binary<detail::LogAddExp> logaddexp;
inline constexpr detail::Binary<detail::LogAddExp2> logaddexp2;
NDARRAY_UNARY(i0, I0)
NDARRAY_UNARY(sinc, Sinc)
NDARRAY_UNARY(arcsin, Asin)
NDARRAY_UNARY(arccos, Acos)
NDARRAY_UNARY(arctan, Atan)
NDARRAY_UNARY(arcsinh, Asinh)
NDARRAY_UNARY(arccosh, Acosh)
NDARRAY_UNARY(arctanh, Atanh)
NDARRAY_UNARY(deg2rad, ConvertAngle<true>)
NDARRAY_UNARY(radians, ConvertAngle<true>)
NDARRAY_UNARY(rad2deg, ConvertAngle<false>)
NDARRAY_UNARY(degrees, ConvertAngle<false>)

}  // namespace NDARRAY_TARGET

inline constexpr double pi = std::numbers::pi;
inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();

}  // namespace nd

#undef NDARRAY_MATH_FUNCTION
#undef NDARRAY_MATH_FUNCTOR

// Addition, subtraction, multiplication and signs.
#pragma once

#include <ndarray/engine/math/power.hpp>
#include <ndarray/ops/binary.hpp>

#include <cmath>
#include <complex>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

struct Add : Ufunc {
  static constexpr const char* name = "add";
  template <class T>
  static constexpr T identity() {
    return T(0);
  }
  template <lane::Numbers V>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    return lane::add(a, b);
  }
};

struct Subtract : Ufunc {
  static constexpr const char* name = "subtract";
  template <lane::Quantities V>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    return lane::subtract(a, b);
  }
};

struct Multiply : Ufunc {
  static constexpr const char* name = "multiply";
  template <class T>
  static constexpr T identity() {
    return T(1);
  }
  template <lane::Numbers V>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    return lane::multiply(a, b);
  }
};

struct Square : CountingUfunc {
  static constexpr const char* name = "square";
  template <lane::Numbers V>
  NDARRAY_STEP V operator()(const V& x) const {
    return lane::multiply(x, x);
  }
};

struct Negative : Ufunc {
  static constexpr const char* name = "negative";
  template <lane::Quantities V>
  NDARRAY_STEP V operator()(const V& x) const {
    return lane::negate(x);
  }
};

struct Positive : Ufunc {
  static constexpr const char* name = "positive";
  template <lane::Quantities V>
  NDARRAY_STEP V operator()(const V& x) const {
    return x;
  }
};

struct Absolute : Ufunc {
  static constexpr const char* name = "abs";
  template <lane::Numbers V>
  NDARRAY_STEP auto operator()(const V& x) const {
    if constexpr (lane::Complexes<V>) {
      using simd::hypot, std::hypot;
      return hypot(x.real(), x.imag());
    } else if constexpr (lane::Floats<V>) {
      return lane::abs(x);
    } else if constexpr (std::is_signed_v<lane::Element<V>>) {
      return lane::select(x < lane::constant<V>(0), lane::negate(x), x);
    } else {
      return x;
    }
  }
};

struct Sign : Ufunc {
  static constexpr const char* name = "sign";
  template <lane::Quantities V>
  NDARRAY_STEP V operator()(const V& x) const {
    const V zero = lane::constant<V>(0);
    if constexpr (lane::Complexes<V>) {
      const auto length = Absolute()(x);
      return lane::select(lane::equal(x, zero), zero, V(x.real() / length, x.imag() / length));
    } else {
      const V other = lane::select(lane::less(x, zero), lane::constant<V>(-1), lane::add(x, zero));
      return lane::select(lane::less(zero, x), lane::constant<V>(1), other);
    }
  }
};

struct CopySign : InexactUfunc {
  static constexpr const char* name = "copysign";
  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& magnitude, const V& sign) const {
    using std::copysign;
    return copysign(magnitude, sign);
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

inline constexpr detail::Binary<detail::Add> add;
inline constexpr detail::Binary<detail::Subtract> subtract;
inline constexpr detail::Binary<detail::Multiply> multiply;
inline constexpr detail::Binary<detail::CopySign> copysign;
NDARRAY_UNARY(square, Square)
NDARRAY_UNARY(negative, Negative)
NDARRAY_UNARY(positive, Positive)
NDARRAY_UNARY(abs, Absolute)
NDARRAY_UNARY(absolute, Absolute)
NDARRAY_UNARY(sign, Sign)

}  // namespace NDARRAY_TARGET
}  // namespace nd

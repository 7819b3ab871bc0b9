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

/// Real numbers round once. Without the instruction, that takes the C library's emulation of it.
struct FusedMultiplyAdd : Ufunc {
  static constexpr const char* name = "fma";
  template <lane::Numbers V>
    requires(lane::Scalar<V> || !lane::Floats<V> || simd::has_fused_multiply_add)
  NDARRAY_STEP V operator()(const V& a, const V& b, const V& c) const {
    if constexpr (lane::Floats<V>) {
      using std::fma;
      return fma(a, b, c);
    } else {
      return lane::add(lane::multiply(a, b), c);
    }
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

struct RealAbsolute : InexactUfunc {
  static constexpr const char* name = "fabs";
  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x) const {
    return lane::abs(x);
  }
};

struct Sign : Ufunc {
  static constexpr const char* name = "sign";
  template <lane::Quantities V>
  NDARRAY_STEP V operator()(const V& x) const {
    const V zero = lane::constant<V>(0);
    if constexpr (lane::Complexes<V>) {
      // One infinite part decides the direction, and two leave it open.
      using Component = decltype(x.real());
      const Component length = Absolute()(x), infinity(simd::infinity<lane::Element<Component>>), none(0);
      const auto real = lane::abs(x.real()) == infinity, imaginary = lane::abs(x.imag()) == infinity;
      const V finite = lane::select(length == none, zero, V(x.real() / length, x.imag() / length));
      return lane::select(real && !imaginary, V((*this)(x.real()), none),
                          lane::select(length == infinity && !real, V(none, (*this)(x.imag())), finite));
    } else {
      const V other = lane::select(lane::less(x, zero), lane::constant<V>(-1), lane::add(x, zero));
      return lane::select(lane::less(zero, x), lane::constant<V>(1), other);
    }
  }
};

struct Heaviside : InexactUfunc {
  static constexpr const char* name = "heaviside";
  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x, const V& at_zero) const {
    return lane::select(x == V(0), at_zero, lane::select(x < V(0), V(0), Sign()(x)));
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
inline constexpr detail::Binary<detail::Heaviside> heaviside;
NDARRAY_UNARY(square, Square)
NDARRAY_UNARY(negative, Negative)
NDARRAY_UNARY(positive, Positive)
NDARRAY_UNARY(abs, Absolute)
NDARRAY_UNARY(absolute, Absolute)
NDARRAY_UNARY(fabs, RealAbsolute)
NDARRAY_UNARY(sign, Sign)

/// a * b + c, with one rounding for real numbers.
template <ArrayOrNumber A, ArrayOrNumber B, ArrayOrNumber C>
[[nodiscard]] NDARRAY_INLINE auto fma(A&& a, B&& b, C&& c) {
  return detail::apply<detail::FusedMultiplyAdd>(std::forward<A>(a), std::forward<B>(b), std::forward<C>(c));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Logical and bitwise operations, and tests for special values.
#pragma once

#include <ndarray/ops/arithmetic.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

enum class Gate : std::uint8_t { both, either, one };

template <Gate G>
struct Bitwise : Ufunc {
  static constexpr const char* name = G == Gate::both     ? "bitwise_and"
                                      : G == Gate::either ? "bitwise_or"
                                                          : "bitwise_xor";
  template <class T>
  static constexpr T identity() {
    return static_cast<T>(G == Gate::both ? -1 : 0);
  }
  template <class V>
    requires std::integral<lane::Element<V>>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    if constexpr (lane::Truths<V>) {
      return G == Gate::both ? a && b : G == Gate::either ? a || b : !lane::equal(a, b);
    } else {
      return static_cast<V>(G == Gate::both ? a & b : G == Gate::either ? a | b : a ^ b);
    }
  }
};

struct Invert : Ufunc {
  static constexpr const char* name = "invert";
  template <class V>
    requires std::integral<lane::Element<V>>
  NDARRAY_STEP V operator()(const V& x) const {
    if constexpr (lane::Truths<V>) {
      return !x;
    } else {
      return static_cast<V>(~x);
    }
  }
};

template <Gate G>
struct Logical : Bitwise<G> {
  static constexpr const char* name = G == Gate::both     ? "logical_and"
                                      : G == Gate::either ? "logical_or"
                                                          : "logical_xor";
  template <Number T>
  using Compute = bool;
};

struct LogicalNot : Invert {
  template <Number T>
  using Compute = bool;
};

/// A count that is negative, or as large as the type, shifts everything out. The compiler vectorises these.
template <bool Left>
struct Shift : CountingUfunc {
  static constexpr const char* name = Left ? "left_shift" : "right_shift";
  template <Integer T>
  NDARRAY_STEP T operator()(T x, T count) const {
    using Count = std::make_unsigned_t<T>;
    constexpr Count last = 8 * sizeof(T) - 1;
    const bool within = static_cast<Count>(count) <= last;
    const Count places = within ? static_cast<Count>(count) : last;
    const auto shifted = static_cast<T>(Left ? static_cast<T>(lane::wrapping(x) << places) : x >> places);
    return within || (!Left && std::is_signed_v<T>) ? shifted : T{0};
  }
};

/// The ones in the magnitude.
struct BitwiseCount : CountingUfunc {
  static constexpr const char* name = "bitwise_count";
  template <lane::Integers V>
  NDARRAY_STEP auto operator()(const V& x) const {
    using Word = std::make_unsigned_t<lane::Element<V>>;
    constexpr auto ones = static_cast<Word>(0x0101010101010101U);
    // The counts of each two, four and eight bits, and then the sum of the bytes.
    auto n = lane::wrapping(Absolute()(x));
    n = n - ((n >> 1) & static_cast<Word>(0x55 * ones));
    n = (n & static_cast<Word>(0x33 * ones)) + ((n >> 2) & static_cast<Word>(0x33 * ones));
    n = (n + (n >> 4)) & static_cast<Word>(0x0f * ones);
    for (int places = 8; places < std::numeric_limits<Word>::digits; places *= 2) n = n + (n >> places);
    return lane::narrow<V>(n & Word{0x7f});
  }
};

struct IsNan : Ufunc {
  static constexpr const char* name = "isnan";
  template <class T>
  static constexpr bool ignores = std::integral<T>;

  template <lane::Numbers V>
  NDARRAY_STEP auto operator()(const V& x) const {
    return lane::is_nan(x);
  }
};

template <bool Finite>
struct IsFiniteOrInfinite : Ufunc {
  static constexpr const char* name = Finite ? "isfinite" : "isinf";
  template <class T>
  static constexpr bool ignores = std::integral<T>;

  template <class V>
    requires std::integral<lane::Element<V>>
  NDARRAY_STEP auto operator()(const V& x) const {
    return decltype(lane::equal(x, x))(Finite);
  }
  template <lane::Floats V>
  NDARRAY_STEP auto operator()(const V& x) const {
    const V infinity(std::numeric_limits<lane::Element<V>>::infinity());
    return Finite ? lane::abs(x) < infinity : lane::abs(x) == infinity;
  }
  template <lane::Complexes V>
  NDARRAY_STEP auto operator()(const V& x) const {
    return Finite ? (*this)(x.real()) && (*this)(x.imag()) : (*this)(x.real()) || (*this)(x.imag());
  }
};

template <bool Positive>
struct IsSignedInfinity : InexactUfunc {
  static constexpr const char* name = Positive ? "isposinf" : "isneginf";
  template <lane::Floats V>
  NDARRAY_STEP auto operator()(const V& x) const {
    constexpr auto infinity = std::numeric_limits<lane::Element<V>>::infinity();
    return x == V(Positive ? infinity : -infinity);
  }
};

struct SignBit : InexactUfunc {
  static constexpr const char* name = "signbit";
  template <lane::Floats V>
  NDARRAY_STEP auto operator()(const V& x) const {
    using std::copysign;
    return copysign(V(1), x) < V(0);
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

inline constexpr detail::Binary<detail::Bitwise<detail::Gate::both>> bitwise_and;
inline constexpr detail::Binary<detail::Bitwise<detail::Gate::either>> bitwise_or;
inline constexpr detail::Binary<detail::Bitwise<detail::Gate::one>> bitwise_xor;
inline constexpr detail::Binary<detail::Logical<detail::Gate::both>> logical_and;
inline constexpr detail::Binary<detail::Logical<detail::Gate::either>> logical_or;
inline constexpr detail::Binary<detail::Logical<detail::Gate::one>> logical_xor;
inline constexpr detail::Binary<detail::Shift<true>> left_shift;
inline constexpr detail::Binary<detail::Shift<false>> right_shift;
inline constexpr detail::Binary<detail::Shift<true>> bitwise_left_shift;
inline constexpr detail::Binary<detail::Shift<false>> bitwise_right_shift;
NDARRAY_UNARY(invert, Invert)
NDARRAY_UNARY(bitwise_invert, Invert)
NDARRAY_UNARY(bitwise_not, Invert)
NDARRAY_UNARY(logical_not, LogicalNot)
NDARRAY_UNARY(isnan, IsNan)
NDARRAY_UNARY(isinf, IsFiniteOrInfinite<false>)
NDARRAY_UNARY(isfinite, IsFiniteOrInfinite<true>)
NDARRAY_UNARY(isposinf, IsSignedInfinity<true>)
NDARRAY_UNARY(isneginf, IsSignedInfinity<false>)
NDARRAY_UNARY(signbit, SignBit)

/// The number of ones in the magnitude of each integer, as uint8.
template <ArrayOrNumber X>
[[nodiscard]] NDARRAY_INLINE auto bitwise_count(X&& x) {
  return detail::cast_to<std::uint8_t>(detail::apply<detail::BitwiseCount>(std::forward<X>(x)));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// The parts of floating-point numbers, and their neighbours.
#pragma once

#include <ndarray/engine/math/scaling.hpp>
#include <ndarray/ops/arithmetic.hpp>
#include <ndarray/ops/cast.hpp>
#include <ndarray/ops/rounding.hpp>
#include <ndarray/ops/select.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd {

template <class Mantissa, class Exponent>
struct FrexpResult {
  Mantissa mantissa;
  Exponent exponent;
};

template <class Value>
struct ModfResult {
  Value fractional;
  Value integral;
};

namespace detail::inline NDARRAY_TARGET {

/// The neighbour of x that is further from zero or, in the `inward` lanes, nearer to it.
template <class V, class Truth>
NDARRAY_STEP V neighbour(const V& x, const Truth& inward) {
  using Word = Unsigned<sizeof(lane::Element<V>)>;
  if constexpr (lane::Register<V>) {
    const Batch<Word> bits = simd::to_bits(x);
    return simd::from_bits<lane::Element<V>>(lane::select(inward, bits - Word{1}, bits + Word{1}));
  } else {
    return std::bit_cast<V>(static_cast<Word>(std::bit_cast<Word>(x) + 1 - 2 * static_cast<Word>(inward)));
  }
}

struct NextAfter : InexactUfunc {
  static constexpr const char* name = "nextafter";
  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x, const V& toward) const {
    const V start = lane::select(x == V(0), CopySign()(x, toward), x);
    const V next = neighbour(start, (x > V(0) && toward < x) || (x < V(0) && toward > x));
    return lane::select(x < toward || x > toward, next, lane::select(lane::is_nan(x), x, toward));
  }

  static constexpr bool takes_halves = true;
  template <Half T>
  T operator()(T x, T toward) const {
    const auto from = static_cast<float>(x), to = static_cast<float>(toward);
    if (!std::islessgreater(from, to)) return std::isnan(from) ? x : toward;
    if (from == 0) return neighbour(T(std::copysign(0.0F, to)), false);
    return neighbour(x, (to < from) == (from > 0));
  }
};

struct Spacing : InexactUfunc {
  static constexpr const char* name = "spacing";
  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x) const {
    const V start = lane::select(x == V(0), V(0), x);
    return neighbour(start, lane::is_nan(x)) - start;
  }

  /// NumPy's float16 steps upward, and all other types away from zero.
  static constexpr bool takes_halves = true;
  template <Half T>
  T operator()(T x) const {
    const auto from = static_cast<float>(x);
    const T next = neighbour(from == 0 ? T(0.0F) : x, std::same_as<T, Eigen::half> && from < 0);
    return T(std::isfinite(from) ? static_cast<float>(next) - from : from * 0);
  }
};

/// The exponent comes as a floating number, which is exact wherever that matters.
struct Ldexp : InexactUfunc {
  static constexpr const char* name = "ldexp";
  static constexpr int cost = 4;
  static constexpr bool keeps_scalars = true;
  template <Floating T>
  T operator()(T x, T exponent) const {
    return std::ldexp(x, static_cast<int>(Clip()(exponent, T(-4096), T(4096))));
  }
  template <Floating T>
  NDARRAY_STEP Batch<T> operator()(const Batch<T>& x, const Batch<T>& exponent) const {
    return simd::unless_rare(
        xsimd::abs(exponent) >= T(simd::exponent_bias<T>), x * simd::power_of_two(exponent),
        [](T a, T b) { return Ldexp()(a, b); }, x, exponent);
  }
};

template <class X, class Exponent>
struct ComputeType<Ldexp, X, Exponent> : std::enable_if<std::integral<TypeIn<Exponent>>, Inexact<TypeIn<X>>> {};

/// The mantissa, from 1/2 up to 1, or the exponent as an integer of the same width.
template <bool Exponent>
struct Frexp : InexactUfunc {
  static constexpr const char* name = "frexp";
  template <class T>
  using Result = std::conditional_t<Exponent, std::make_signed_t<Unsigned<sizeof(T)>>, T>;

  template <Floating T>
  Result<T> operator()(T x) const {
    int exponent = 0;
    const T mantissa = std::isfinite(x) ? std::frexp(x, &exponent) : x;
    if constexpr (Exponent)
      return exponent;
    else
      return mantissa;
  }
  template <Floating T>
  NDARRAY_STEP Batch<Result<T>> operator()(const Batch<T>& x) const {
    using namespace simd;
    const Mask<T> subnormal = xsimd::abs(x) < smallest_normal<T>;
    const Batch<T> normal = x * choose(subnormal, T(0x1p64), T(1));
    const Mask<T> regular = is_positive_normal(xsimd::abs(normal));
    if constexpr (Exponent) {
      using Signed = Batch<Result<T>>;
      const Signed biased = lane::narrow<Signed>(to_bits(normal & infinity<T>) >> fraction_bits<T>);
      const Signed bias = lane::select(subnormal, Signed(exponent_bias<T> + 63), Signed(exponent_bias<T> - 1));
      return lane::select(regular, biased - bias, Signed(0));
    } else {
      return choose(regular, (normal ^ (normal & infinity<T>)) | T(0.5), x);
    }
  }
};

struct FractionalPart : InexactUfunc {
  static constexpr const char* name = "modf";
  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x) const {
    const V whole = Round<Rounding::toward_zero>()(x);
    return CopySign()(lane::select(whole == x, V(0), x - whole), x);
  }
};

struct IntegralPart : Round<Rounding::toward_zero> {
  template <Number T>
  using Compute = Inexact<T>;
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// The next number after the first argument, toward the second.
inline constexpr detail::Binary<detail::NextAfter> nextafter;
/// x * 2^n, for integers n.
inline constexpr detail::Binary<detail::Ldexp> ldexp;
NDARRAY_UNARY(spacing, Spacing)

/// The inverse of `ldexp`. The exponents are int32.
template <ArrayOrNumber X>
[[nodiscard]] auto frexp(X&& x) {
  const auto& values = detail::computed(std::forward<X>(x));
  return FrexpResult{detail::computed(detail::apply<detail::Frexp<false>>(values)),
                     detail::computed(detail::cast_to<std::int32_t>(detail::apply<detail::Frexp<true>>(values)))};
}

/// Both parts have the sign of x.
template <ArrayOrNumber X>
[[nodiscard]] auto modf(X&& x) {
  const auto& values = detail::computed(std::forward<X>(x));
  return ModfResult{detail::computed(detail::apply<detail::FractionalPart>(values)),
                    detail::computed(detail::apply<detail::IntegralPart>(values))};
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

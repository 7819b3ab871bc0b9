// Choosing between values: where, maximum, minimum, fmax, fmin and clip.
#pragma once

#include <ndarray/ops/binary.hpp>

#include <limits>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

struct Where : Operation {
  static constexpr const char* name = "where";
  template <class Truth, class V>
  NDARRAY_STEP V operator()(const Truth& condition, const V& a, const V& b) const {
    return lane::select(condition, a, b);
  }
};

/// NaN wins over any number.
template <bool Largest>
struct Extreme : Ufunc {
  static constexpr const char* name = Largest ? "maximum" : "minimum";

  template <class T>
  static constexpr T identity() {
    using Limits = std::numeric_limits<Real<T>>;
    if constexpr (std::integral<T>) {
      return Largest ? Limits::lowest() : (Limits::max)();
    } else if constexpr (Complex<T>) {
      return {identity<Real<T>>(), identity<Real<T>>()};
    } else {
      return Largest ? -Limits::infinity() : Limits::infinity();
    }
  }

  template <class V>
  NDARRAY_STEP static auto prefers(const V& a, const V& b) {
    return Largest ? lane::less(b, a) : lane::less(a, b);
  }

  /// For registers, with any result in a lane that holds NaN.
  template <lane::Register V>
  NDARRAY_STEP static V of_numbers(const V& a, const V& b) {
    return Largest ? (xsimd::max)(a, b) : (xsimd::min)(a, b);
  }

  /// `a` where it is preferred or where `tested` is NaN, and `b` elsewhere.
  template <class V>
  NDARRAY_STEP static V first_if_nan(const V& tested, const V& a, const V& b) {
#ifdef __AVX512BW__
    // These instructions give `b` for a tie or a NaN.
    if constexpr (std::same_as<V, Batch<float>>) {
      const auto number = _mm512_cmp_ps_mask(tested, tested, _CMP_ORD_Q);
      return Largest ? _mm512_mask_max_ps(a, number, a, b) : _mm512_mask_min_ps(a, number, a, b);
    } else if constexpr (std::same_as<V, Batch<double>>) {
      const auto number = _mm512_cmp_pd_mask(tested, tested, _CMP_ORD_Q);
      return Largest ? _mm512_mask_max_pd(a, number, a, b) : _mm512_mask_min_pd(a, number, a, b);
    }
#endif
    return lane::select(prefers(a, b) || lane::is_nan(tested), a, b);
  }

  template <lane::Numbers V>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    if constexpr (lane::Integers<V> && lane::Register<V>) {
      return of_numbers(a, b);
    } else {
      return first_if_nan(a, a, b);
    }
  }
};

using Maximum = Extreme<true>;
using Minimum = Extreme<false>;

/// Any number wins over NaN.
template <bool Largest>
struct ExtremeNumber : Ufunc {
  static constexpr const char* name = Largest ? "fmax" : "fmin";

  template <class T>
  static constexpr T identity() {
    if constexpr (std::integral<T>) {
      return Extreme<Largest>::template identity<T>();
    } else {
      return T(std::numeric_limits<Real<T>>::quiet_NaN());
    }
  }

  template <lane::Numbers V>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    if constexpr (std::integral<lane::Element<V>>) {
      return Extreme<Largest>()(a, b);
    } else {
      return Extreme<Largest>::first_if_nan(b, a, b);
    }
  }
};

using FMax = ExtremeNumber<true>;
using FMin = ExtremeNumber<false>;

struct Clip : Ufunc {
  static constexpr const char* name = "clip";
  template <lane::Numbers V>
  NDARRAY_STEP V operator()(const V& x, const V& low, const V& high) const {
    return Minimum()(Maximum()(x, low), high);
  }
};

/// A bound for elements T. As in NumPy, `_` or an integer beyond T's range on the open side is no bound.
template <class Op, class T, class Bound>
decltype(auto) clip_bound(Bound&& bound) {
  using Plain = std::remove_cvref_t<Bound>;
  if constexpr (std::same_as<Plain, Whole>) {
    return Op::template identity<T>();
  } else if constexpr (Integer<Plain> && Integer<T>) {
    const bool open = !fits<T>(bound) && (bound > 0) == std::same_as<Op, Minimum>;
    return open ? Op::template identity<T>() : element_from<T>("clip", bound);
  } else {
    return std::forward<Bound>(bound);
  }
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

inline constexpr detail::Binary<detail::Maximum> maximum;
inline constexpr detail::Binary<detail::Minimum> minimum;
/// These two give NaN only where both arguments are NaN.
inline constexpr detail::Binary<detail::FMax> fmax;
inline constexpr detail::Binary<detail::FMin> fmin;

/// `a` where the condition is nonzero, and `b` elsewhere. Both are computed everywhere.
template <ArrayOrNumber C, class A, class B, class T = typename detail::Common<A, B>::type>
[[nodiscard]] NDARRAY_INLINE auto where(C&& condition, A&& a, B&& b) {
  return detail::apply_as<bool, T, T>(detail::Where(), std::forward<C>(condition), std::forward<A>(a),
                                      std::forward<B>(b));
}

/// Either bound may be `nd::_`.
template <ArrayOrNumber X, class Low, class High>
[[nodiscard]] auto clip(X&& x, Low&& low, High&& high) {
  using detail::TypeIn;
  using T = typename detail::Common<X, std::conditional_t<std::same_as<TypeIn<Low>, Whole>, bool, Low>,
                                    std::conditional_t<std::same_as<TypeIn<High>, Whole>, bool, High>>::type;
  return detail::apply_as<T, T, T>(detail::Clip(), std::forward<X>(x),
                                   detail::clip_bound<detail::Maximum, T>(std::forward<Low>(low)),
                                   detail::clip_bound<detail::Minimum, T>(std::forward<High>(high)));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

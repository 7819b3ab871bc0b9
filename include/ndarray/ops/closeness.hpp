// Comparisons within a tolerance, and replacing the values that are not finite.
#pragma once

#include <ndarray/core/keyword.hpp>
#include <ndarray/ops/arithmetic.hpp>
#include <ndarray/ops/logic.hpp>
#include <ndarray/ops/rounding.hpp>
#include <ndarray/ops/truth.hpp>

#include <limits>
#include <utility>

namespace nd {

struct CloseOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  double rtol = 1e-5;
  double atol = 1e-8;
  bool equal_nan = false;
};

struct NanToNumOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  double nan = 0;
  /// By default, the largest and the lowest finite number.
  detail::Keyword<double> posinf = detail::Keyword<double>();
  detail::Keyword<double> neginf = detail::Keyword<double>();
};

namespace detail::inline NDARRAY_TARGET {

template <Floating T>
struct IsClose : Operation {
  static constexpr const char* name = "isclose";
  static constexpr int cost = 4;

  template <class V>
  NDARRAY_STEP auto operator()(const V& a, const V& b) const {
    const auto distance = Absolute()(a - b);
    using Length = std::remove_const_t<decltype(distance)>;
    const Length allowed = Length(atol) + lane::multiply(Length(rtol), Absolute()(b));
    const auto close = (distance <= allowed && IsFiniteOrInfinite<true>()(b)) || lane::equal(a, b);
    return equal_nan ? close || (lane::is_nan(a) && lane::is_nan(b)) : close;
  }

  T rtol;
  T atol;
  bool equal_nan;
};

template <class T>
struct NanToNum : Operation {
  static constexpr const char* name = "nan_to_num";

  template <class V>
  NDARRAY_STEP V operator()(const V& x) const {
    if constexpr (lane::Complexes<V>) {
      return V((*this)(x.real()), (*this)(x.imag()));
    } else {
      const V signed_infinity = lane::select(x > V(0), V(posinf), V(neginf));
      return lane::select(IsFiniteOrInfinite<true>()(x), x, lane::select(lane::is_nan(x), V(nan), signed_infinity));
    }
  }

  T nan;
  T posinf;
  T neginf;
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// Whether |a - b| <= atol + rtol * |b|. An infinity is close only to itself.
template <ArrayOrNumber A, ArrayOrNumber B>
[[nodiscard]] auto isclose(A&& a, B&& b, const CloseOptions& options = {}) {
  using namespace detail;
  using Reference = std::conditional_t<ArrayLike<B>, View<Quotient<TypeIn<B>>>, Quotient<TypeIn<B>>>;
  using T = typename Common<A, Reference>::type;
  using Component = Carrier<Real<T>>;
  const IsClose<Component> op{
      {}, static_cast<Component>(options.rtol), static_cast<Component>(options.atol), options.equal_nan};
  return apply_as<T, T>(op, std::forward<A>(a), std::forward<B>(b));
}

template <ArrayOrNumber A, ArrayOrNumber B>
[[nodiscard]] bool allclose(A&& a, B&& b, const CloseOptions& options = {}) {
  if constexpr (ArrayLike<A> || ArrayLike<B>) {
    return nd::all(nd::isclose(std::forward<A>(a), std::forward<B>(b), options));
  } else {
    return nd::isclose(a, b, options);
  }
}

/// Replaces NaN and the infinities, in each part of a complex number.
template <ArrayOrNumber X>
[[nodiscard]] auto nan_to_num(X&& x, const NanToNumOptions& options = {}) {
  using T = typename detail::Common<X>::type;
  if constexpr (std::integral<T>) {
    return detail::apply_as<T>(detail::Round<detail::Rounding::down>(), std::forward<X>(x));
  } else {
    using Component = detail::Carrier<detail::Real<T>>;
    const double largest = static_cast<Component>((std::numeric_limits<detail::Real<T>>::max)());
    const detail::NanToNum<Component> op{{},
                                         detail::cast<Component>(options.nan),
                                         detail::cast<Component>(options.posinf.value_or(largest)),
                                         detail::cast<Component>(options.neginf.value_or(-largest))};
    return detail::apply_as<T>(op, std::forward<X>(x));
  }
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

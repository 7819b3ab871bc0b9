// The largest and smallest elements, and their positions. The first NaN wins, and an empty axis throws.
#pragma once

#include <ndarray/ops/reduction.hpp>
#include <ndarray/ops/select.hpp>

#include <type_traits>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

template <class Kind>
struct Pick {
  static constexpr bool reduces_once = true;

  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    static_assert(std::same_as<DType, Inferred>, "this reduction takes no dtype");
    using T = TypeOf<dtype_of<ElementOf<X>>>;
    if constexpr (Half<typename Kind::template Result<T>>) {
      return computed(cast_to<T>(reduce<float>(Kind(), std::forward<X>(x), to, NoIdentity()).value));
    } else {
      return reduce<Carrier<T>>(Kind(), std::forward<X>(x), to, NoIdentity()).value;
    }
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_REDUCTION(min, Pick<detail::Fold<detail::Minimum>>)
NDARRAY_REDUCTION(max, Pick<detail::Fold<detail::Maximum>>)
NDARRAY_REDUCTION(amin, Pick<detail::Fold<detail::Minimum>>)
NDARRAY_REDUCTION(amax, Pick<detail::Fold<detail::Maximum>>)

template <ArrayLike X, ArrayOrNumber Y>
  requires(!AxisList<std::remove_cvref_t<Y>>)
detail::Refused min(X&& /*x*/, Y&& /*axis*/) {
  static_assert(detail::never<X>, "the second argument is an axis: nd::minimum compares elements");
  return {};
}

template <ArrayLike X, ArrayOrNumber Y>
  requires(!AxisList<std::remove_cvref_t<Y>>)
detail::Refused max(X&& /*x*/, Y&& /*axis*/) {
  static_assert(detail::never<X>, "the second argument is an axis: nd::maximum compares elements");
  return {};
}

/// Over several axes, the position counts through them in C order.
NDARRAY_REDUCTION(argmin, Pick<detail::Position<detail::Minimum>>)
NDARRAY_REDUCTION(argmax, Pick<detail::Position<detail::Maximum>>)

}  // namespace NDARRAY_TARGET
}  // namespace nd

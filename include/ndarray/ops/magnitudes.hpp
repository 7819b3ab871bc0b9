// What the norms share: squared magnitudes, and the extremes of magnitudes.
#pragma once

#include <ndarray/ops/extrema.hpp>
#include <ndarray/ops/sum.hpp>

#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

struct SquaredMagnitude : Operation {
  static constexpr const char* name = "norm";
  template <lane::Numbers V>
  NDARRAY_STEP auto operator()(const V& x) const {
    if constexpr (lane::Complexes<V>) {
      return Square()(x.real()) + Square()(x.imag());
    } else {
      return Square()(x);
    }
  }
};

/// The largest of some magnitudes, and zero if there are none; or else the least.
template <ArrayLike X, class To>
auto extreme_magnitude(X&& x, const To& to, bool largest) {
  if (!largest) return Pick<Fold<Minimum>>::run<Inferred>(std::forward<X>(x), to);
  return reduce<ElementOf<X>>(Fold<Maximum>(), std::forward<X>(x), to, ElementOf<X>{}).value;
}

}  // namespace nd::detail::inline NDARRAY_TARGET

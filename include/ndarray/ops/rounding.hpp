// Rounding to whole numbers.
#pragma once

#include <ndarray/ops/ufunc.hpp>

#include <cmath>
#include <cstdint>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

enum class Rounding : std::uint8_t { down, up, toward_zero, to_even };

/// Integers keep their type, except in `rint`.
template <Rounding Way>
struct Round : std::conditional_t<Way == Rounding::to_even, InexactUfunc, Ufunc> {
  static constexpr const char* name = "round";

  template <lane::Numbers V>
    requires(Way == Rounding::to_even || !lane::Complexes<V>)
  NDARRAY_STEP V operator()(const V& x) const {
    using std::ceil, std::copysign, std::floor, std::nearbyint, std::trunc;
    if constexpr (lane::Complexes<V>) {
      return V((*this)(x.real()), (*this)(x.imag()));
    } else if constexpr (!lane::Floats<V>) {
      return x;
    } else {
      // Without SSE4.1, xsimd rounds through an integer and loses the sign of a zero.
      return copysign(Way == Rounding::down          ? floor(x)
                      : Way == Rounding::up          ? ceil(x)
                      : Way == Rounding::toward_zero ? trunc(x)
                                                     : nearbyint(x),
                      x);
    }
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_UNARY(floor, Round<detail::Rounding::down>)
NDARRAY_UNARY(ceil, Round<detail::Rounding::up>)
NDARRAY_UNARY(trunc, Round<detail::Rounding::toward_zero>)
NDARRAY_UNARY(rint, Round<detail::Rounding::to_even>)

/// To the nearest whole number, with halves going to the even one. Integers are unchanged.
template <ArrayOrNumber X>
[[nodiscard]] auto round(X&& x) {
  using Op = std::conditional_t<Integer<detail::TypeIn<X>>, detail::Round<detail::Rounding::down>,
                                detail::Round<detail::Rounding::to_even>>;
  return detail::apply<Op>(std::forward<X>(x));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

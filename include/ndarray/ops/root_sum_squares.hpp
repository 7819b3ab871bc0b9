// The Euclidean norm, with no overflow or underflow on the way.
#pragma once

#include <ndarray/ops/magnitudes.hpp>
#include <ndarray/ops/truth.hpp>

#include <cmath>
#include <concepts>
#include <limits>
#include <utility>

#include <cmath>

namespace nd::detail::inline NDARRAY_TARGET {

/// A squared magnitude that is zero only for zero, so that a sum of them shows whether any underflowed.
struct FlooredSquare : Operation {
  static constexpr const char* name = "norm2";
  template <lane::Numbers V>
  NDARRAY_STEP auto operator()(const V& x) const {
    if constexpr (lane::Complexes<V>) {
      return (*this)(x.real()) + (*this)(x.imag());
    } else {
      const V square = Square()(x);
      return lane::select(x == V(0), square, V(square + V((std::numeric_limits<lane::Element<V>>::min)())));
    }
  }
};

template <class R>
struct ScaledSquare : Operation {
  static constexpr const char* name = "norm2";
  static constexpr int cost = 20;  // It is rare, and a costly formula gets no kernels of its own for the fold.
  template <lane::Numbers V>
  NDARRAY_STEP auto operator()(const V& x) const {
    if constexpr (lane::Complexes<V>) {
      return (*this)(x.real()) + (*this)(x.imag());
    } else {
      return Square()(V(x * V(scale)));
    }
  }
  R scale;
};

template <class R>
struct Between : Operation {
  static constexpr const char* name = "norm2";
  template <class V>
  NDARRAY_STEP auto operator()(const V& x) const {
    return x > V(low) && x <= V(high);
  }
  R low;
  R high;
};

/// One pass serves unless a sum of squares leaves the range of R. Those sums are then taken again, on elements that are
/// scaled by a fixed power of two: the one that makes the square of the least subnormal normal.
template <class T, ArrayLike X, class To>
auto root_sum_squares(X&& x, const To& to) {
  if constexpr (requires { requires decltype(x.node)::Formula::opaque; }) {
    return root_sum_squares<T>(stored(std::forward<X>(x)), to);
  } else {
    using R = Real<T>;
    using Limits = std::numeric_limits<R>;
    refuse_named_lazy<X>();
    const auto sum_of = [&](auto square) { return reduce<R>(Fold<Add>(), apply_as<T>(square, nd::lazy(x)), to, R{}); };
    auto [norm, count] = sum_of(FlooredSquare());
    const R least = std::sqrt(static_cast<R>(count) * (Limits::min)() * 64 / Limits::epsilon());
    const R up = std::ldexp(R{1}, Limits::digits - 1 - (Limits::min_exponent - 1) / 2);
    const auto again = [&](R scale) { return sum_of(ScaledSquare<R>{{}, scale}).value; };
    if constexpr (std::same_as<To, ToScalar>) {
      norm = std::sqrt(norm);
      const R scale = norm > (Limits::max)() ? 1 / up : norm > 0 && norm < least ? up : 1;
      return scale == 1 ? norm : std::sqrt(again(scale)) / scale;
    } else {
      norm.assign(nd::sqrt(norm));
      const auto mend = [&](R low, R high, R scale) {
        const auto unsafe = [&] { return apply_as<R>(Between<R>{{}, low, high}, norm); };
        if (nd::any(unsafe())) norm.assign(nd::where(unsafe(), nd::sqrt(again(scale)) / scale, norm));
      };
      mend(0, least, up);
      mend((Limits::max)(), Limits::infinity(), 1 / up);
      return std::move(norm);
    }
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

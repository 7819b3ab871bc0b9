// The Euclidean norm, with no overflow or underflow on the way.
#pragma once

#include <ndarray/ops/magnitudes.hpp>
#include <ndarray/ops/truth.hpp>

#include <cmath>
#include <concepts>
#include <limits>
#include <utility>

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

/// Whether a norm is positive but under `least`, or is over `most`.
template <class R>
struct OutOfRange : Operation {
  static constexpr const char* name = "norm2";
  template <class V>
  NDARRAY_STEP auto operator()(const V& x) const {
    return (x > V(0) && x < V(least)) || x > V(most);
  }
  R least;
  R most;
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
    auto squares = sum_of(FlooredSquare());
    auto& norm = squares.value;
    const R least = std::sqrt(static_cast<R>(squares.count) * (Limits::min)() * 64 / Limits::epsilon());
    const R up = std::ldexp(R{1}, Limits::digits - 1 - (Limits::min_exponent - 1) / 2);
    const auto again = [&](R scale) { return sum_of(ScaledSquare<R>{{}, scale}).value; };
    if constexpr (std::same_as<To, ToScalar>) {
      norm = std::sqrt(norm);
      const R scale = norm > (Limits::max)() ? 1 / up : norm > 0 && norm < least ? up : 1;
      return scale == 1 ? norm : std::sqrt(again(scale)) / scale;
    } else {
      norm.assign(nd::sqrt(norm));
      const auto outside = [&](R low, R high) { return apply_as<R>(OutOfRange<R>{{}, low, high}, norm); };
      const auto mend = [&](R low, R high, R scale) {
        if (nd::any(outside(low, high)))
          norm.assign(nd::where(outside(low, high), nd::sqrt(again(scale)) / scale, norm));
      };
      if (nd::any(outside(least, (Limits::max)()))) {
        mend(least, Limits::infinity(), up);
        mend(0, (Limits::max)(), 1 / up);
      }
      return std::move(norm);
    }
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// Arithmetic on small matrices side by side, which reads the same for real and complex registers.
#pragma once

#include <ndarray/engine/cpu/small_matrices.hpp>
#include <ndarray/engine/lanes.hpp>

#include <cstdint>
#include <limits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace grouped {

template <class V>
NDARRAY_STEP V from_real(const Reals& x) {
  if constexpr (lane::Complexes<V>) {
    return V(x, Reals(0.0));
  } else {
    return x;
  }
}

/// Applies `function` to the real part, and to the imaginary one if there is one.
template <class V, class Function>
NDARRAY_STEP V each_part(const V& x, const Function& function) {
  if constexpr (lane::Complexes<V>) {
    return V(function(x.real()), function(x.imag()));
  } else {
    return function(x);
  }
}

template <class V>
NDARRAY_STEP V times(const V& x, const Reals& factor) {
  return each_part(x, [&](const Reals& part) NDARRAY_LAMBDA { return part * factor; });
}

template <class V>
NDARRAY_STEP V over(const V& x, const Reals& divisor) {
  return each_part(x, [&](const Reals& part) NDARRAY_LAMBDA { return part / divisor; });
}

template <class V>
NDARRAY_STEP V conjugate(const V& x) {
  if constexpr (lane::Complexes<V>) {
    return V(x.real(), -x.imag());
  } else {
    return x;
  }
}

template <class V>
NDARRAY_STEP Reals squared(const V& x) {
  if constexpr (lane::Complexes<V>) {
    return x.real() * x.real() + x.imag() * x.imag();
  } else {
    return x * x;
  }
}

/// x - a b
template <class V>
NDARRAY_STEP V less_product(const V& x, const V& a, const V& b) {
  if constexpr (lane::Complexes<V>) {
    return V(x.real() - a.real() * b.real() + a.imag() * b.imag(),
             x.imag() - a.real() * b.imag() - a.imag() * b.real());
  } else {
    return x - a * b;
  }
}

/// The magnitude by which LAPACK chooses pivots.
template <class V>
NDARRAY_STEP Reals weight(const V& x) {
  if constexpr (lane::Complexes<V>) {
    return xsimd::abs(x.real()) + xsimd::abs(x.imag());
  } else {
    return xsimd::abs(x);
  }
}

/// A power of two near `size`, whose reciprocal is exact too.
NDARRAY_STEP Reals unit_of(const Reals& size) {
  const Reals power = size & Reals(std::numeric_limits<double>::infinity());
  return xsimd::min(xsimd::max(power, Reals(0x1p-1022)), Reals(0x1p1022));
}

template <class V>
NDARRAY_STEP Reals unit_of(const Matrix<V>& m) {
  Reals largest(0.0);
  for (std::int64_t j = 0; j < m.columns; ++j) {
    for (std::int64_t i = 0; i < m.rows; ++i) largest = xsimd::max(largest, weight(m(i, j)));
  }
  return unit_of(largest);
}

/// Exactly one for equal arguments, so that equal rows cancel.
template <class V>
NDARRAY_STEP V quotient(const V& x, const V& divisor) {
  if constexpr (lane::Complexes<V>) {
    const Reals factor = 1.0 / unit_of(weight(divisor));
    const V scaled = times(divisor, factor);
    return over(lane::multiply(times(x, factor), conjugate(scaled)), lane::multiply(scaled, conjugate(scaled)).real());
  } else {
    return x / divisor;
  }
}

template <class V>
NDARRAY_STEP void swap_where(const Truths& chosen, V& a, V& b) {
  const V first = a;
  a = lane::select(chosen, b, a);
  b = lane::select(chosen, first, b);
}

template <class V>
NDARRAY_STEP void set_identity(const Matrix<V>& m) {
  for (std::int64_t i = 0; i < m.rows; ++i) {
    for (std::int64_t j = 0; j < m.columns; ++j) m(i, j) = from_real<V>(i == j ? 1.0 : 0.0);
  }
}

}  // namespace grouped
}  // namespace nd::detail::inline NDARRAY_TARGET

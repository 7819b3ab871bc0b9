// The arithmetic in which a sampler is written once, for an element and for a register of them.
#pragma once

#include <ndarray/engine/lanes.hpp>
#include <ndarray/engine/math/logarithm.hpp>
#include <ndarray/engine/math/trigonometric.hpp>

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

/// A value for each element, or with no step one for all.
template <class T>
struct Parameter {
  const T* data;
  std::int64_t step;

  const T& operator[](std::int64_t i) const { return data[i * step]; }
  Parameter operator+(std::int64_t i) const { return {data + i * step, step}; }
};

/// What an attempt gives when it fails.
inline constexpr double rejected = std::numeric_limits<double>::lowest();

template <class V>
NDARRAY_STEP V pick(const decltype(V() < V())& condition, const V& yes, const std::type_identity_t<V>& no) {
  return lane::select(condition, yes, no);
}

template <class M>
NDARRAY_STEP bool any_lane(const M& condition) {
  if constexpr (lane::Register<M>) {
    return xsimd::any(condition);
  } else {
    return condition;
  }
}

/// Guards a shortcut that pays for one element. For a register, the branch could not be predicted.
template <class M>
NDARRAY_STEP bool surely(const M& condition) {
  return lane::Scalar<M> && any_lane(condition);
}

template <class T, class W>
NDARRAY_STEP auto to_real(const W& word) {
  if constexpr (lane::Register<W>) {
    return xsimd::batch_cast<T>(word);
  } else {
    return static_cast<T>(word);
  }
}

/// The same for a word whose top bit is clear, which most instruction sets convert faster.
template <class T, class W>
NDARRAY_STEP auto small_to_real(const W& word) {
  using Signed = std::make_signed_t<lane::Element<W>>;
  return to_real<T>(lane::narrow<std::conditional_t<lane::Register<W>, Batch<Signed>, Signed>>(word));
}

template <class V>
NDARRAY_STEP V root(const V& x) {
  using std::sqrt;
  return sqrt(x);
}

template <class V>
NDARRAY_STEP V round_down(const V& x) {
  using std::floor;
  return floor(x);
}

template <class V>
NDARRAY_STEP V exponential(const V& x) {
  if constexpr (lane::Register<V>) {
    return simd::exp(x);
  } else {
    return std::exp(x);
  }
}

/// For a positive normal number. Any other gives a meaningless result.
template <class V>
NDARRAY_STEP V logarithm(const V& x) {
  if constexpr (lane::Register<V>) {
    const auto parts = simd::normalize(x);
    return simd::add_log_twos(parts.exponent, simd::reduced_log1p(parts.mantissa - V(1)));
  } else {
    return std::log(x);
  }
}

/// log(1 - p)
template <class V>
NDARRAY_STEP V log_complement(const V& p) {
  if constexpr (lane::Register<V>) {
    return simd::log1p(-p);
  } else {
    return std::log1p(-p);
  }
}

/// log(1 + y) - y for y > -1, with no cancellation: huge parameters multiply it.
template <class V>
NDARRAY_STEP V log1p_excess(const V& y) {
  const V sum = y + 1.0;
  return pick<V>(lane::abs(y) < 1e-4, y * y * (-0.5 + y * (1.0 / 3 + y * (-0.25 + y * 0.2))),
                 logarithm(sum) - (sum - 1.0));
}

/// The sine of at most half of a half turn either way, negated if `word` is odd.
template <class V, class W>
NDARRAY_STEP V signed_sine(const V& half_turns, const W& word) {
  using T = lane::Element<V>;
  if constexpr (lane::Register<V>) {
    return simd::signed_sine(half_turns * simd::half_turn<T>, simd::from_bits<T>(word));
  } else {
    return std::sin(half_turns * simd::half_turn<T>) * (1 - 2 * static_cast<T>(word & 1U));
  }
}

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

// The sources that turn two random words into two values, and the distributions that only shift and scale them.
//
// A distribution has a `cost` for each element, in the units of `threads_for`. It is called with a run of `count`
// elements from `begin`, their output and their parameters. The engine's run offers:
//   standard(part, source, buffer)                     a source's values for these elements
//   blocks(part, turn, elements, listed, ...)          the raw words that are some elements' own
//   until_accepted<Sampler>(part, out, parameters...)  the first attempt of each element that is not rejected
//   map(function, out, parameters...)                  a function of elements or of registers
#pragma once

#include <ndarray/engine/sampling/elements.hpp>
#include <ndarray/engine/sampling/philox.hpp>

#include <cstdint>
#include <limits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

/// The bits of a word that a uniform T has no room for.
template <class T>
inline constexpr int spare_bits = 8 * static_cast<int>(sizeof(T)) - std::numeric_limits<T>::digits;

template <class T>
inline constexpr T word_unit = simd::is_single<T> ? T(0x1p-32) : T(0x1p-64);

/// In [0, 1), and exact.
template <class T, class W>
NDARRAY_STEP auto unit_interval(const W& word) {
  return small_to_real<T>(word >> spare_bits<T>) * (std::numeric_limits<T>::epsilon() / 2);
}

/// In (0, 1]. Small values keep every bit of the word, since their logarithms make the tails.
template <class T, class W>
NDARRAY_STEP auto positive_unit(const W& word) {
  return (to_real<T>(word) + T(0.5)) * word_unit<T>;
}

struct Words {
  template <class W>
  NDARRAY_STEP Pair<W> operator()(const W& first, const W& second) const {
    return {first, second};
  }
};

template <class T>
struct UnitUniform {
  template <class W>
  NDARRAY_STEP auto operator()(const W& first, const W& second) const {
    return Pair<decltype(to_real<T>(first))>{unit_interval<T>(first), unit_interval<T>(second)};
  }
};

template <class T>
struct UnitExponential {
  template <class W>
  NDARRAY_STEP auto operator()(const W& first, const W& second) const {
    return Pair<decltype(to_real<T>(first))>{lane::abs(logarithm(positive_unit<T>(first))),
                                             lane::abs(logarithm(positive_unit<T>(second)))};
  }
};

/// Box and Muller's transform. The second word holds the angle, a sign, and more low bits for the radius, which so
/// reaches 7.4 in float and 10.1 in double.
template <class T>
struct UnitNormal {
  template <class W>
  NDARRAY_STEP auto operator()(const W& first, const W& second) const {
    using V = decltype(to_real<T>(first));
    constexpr simd::Word<T> steps = 1U << (spare_bits<T> - 1);
    const V fraction = (small_to_real<T>((second >> 1) & W(steps - 1)) + T(0.5)) * (T(1) / steps);
    const V radius = root(lane::abs(T(2) * logarithm((to_real<T>(first) + fraction) * word_unit<T>)));
    const V angle = (unit_interval<T>(second) - T(0.5)) + std::numeric_limits<T>::epsilon() / 4;
    return Pair<V>{radius * signed_sine(angle, second), radius * signed_sine(T(0.5) - lane::abs(angle), second)};
  }
};

/// A source as it is, or scaled, or scaled and shifted. The product is rounded, so all instruction sets agree.
template <template <class> class Source>
struct Scaled {
  static constexpr int cost = 4;

  template <class Run, class T, class... Parameters>
  void operator()(const Run& run, T* out, Parameters... parameters) const {
    T buffer[Run::capacity];
    run.map(*this, out, run.standard(0, Source<T>(), buffer), parameters...);
  }

  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x) const {
    return x;
  }
  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x, const V& scale) const {
    return x * scale;
  }
  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x, const V& shift, const V& scale) const {
    return shift + lane::multiply(x, scale);
  }
};

using Uniform = Scaled<UnitUniform>;
using Exponential = Scaled<UnitExponential>;
using Normal = Scaled<UnitNormal>;

struct Lognormal {
  static constexpr int cost = 8;

  template <class Run>
  void operator()(const Run& run, double* out, Parameter<double> mean, Parameter<double> sigma) const {
    Normal()(run, out, mean, sigma);
    run.map([](auto x) NDARRAY_LAMBDA { return exponential(x); }, out, Parameter<double>{out, 1});
  }
};

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

// Attempts at Poisson and binomial variates: inversion for a small mean, and for the rest Hörmann's transformed
// rejection (PTRS and BTRS, 1993). They give the distance from the whole part of the mean, which a double holds
// exactly.
#pragma once

#include <ndarray/engine/sampling/standard.hpp>

#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

/// Transformed rejection is valid from this mean on.
inline constexpr double large_mean = 10;

/// log(k!) less Stirling's formula for the gamma function at k + 1.
template <class V>
NDARRAY_STEP V stirling_error(const V& k) {
  static constexpr double table[16] = {
      0.08106146679532726,  0.0413406959554093,    0.02767792568499834,  0.020790672103765093,
      0.016644691189821193, 0.013876128823070748,  0.01189670994589177,  0.010411265261972096,
      0.009255462182712733, 0.00833056343336287,   0.007573675487951841, 0.00694284010720953,
      0.006408994188004207, 0.0059513701127588475, 0.005554733551962801, 0.0052076559196096404};
  const V r = 1.0 / (k + 1.0), square = r * r;
  const V series = r * (1.0 / 12 - square * (1.0 / 360 - square * (1.0 / 1260 - square * (1.0 / 1680))));
  if constexpr (lane::Register<V>) {
    return pick<V>(k < 16.0, simd::look_up(table, simd::to_bits(k + simd::rounding_shift<double>)), series);
  } else {
    return k >= 0 && k < 16 ? table[static_cast<int>(k)] : series;
  }
}

/// The Poisson probability of k = mean + excess is `exp(this) * sqrt((k + 1) / (2 pi)) / mean`. No large terms cancel.
template <class V>
NDARRAY_STEP V poisson_exponent(const V& k, const V& excess, const V& inverse_mean) {
  const V y = (excess + 1.0) * inverse_mean;
  return -((excess + 1.0) * y + (k + 1.0) * log1p_excess(y) + stirling_error(k));
}

/// Searches from zero, whose probability is `mass`. That of k + 1 is `(rate - k * slope) / (k + 1)` times that of k.
template <class V>
NDARRAY_STEP V invert(V u, V mass, const V& rate, const V& slope) {
  constexpr int limit = 80;  // Only rounding leads further.
  V count(0.0);
  auto searching = u >= mass;
  for (int k = 0; k < limit && any_lane(searching); ++k) {
    count += pick<V>(searching, V(1.0), 0.0);
    u -= mass;
    mass *= (rate - static_cast<double>(k) * slope) * (1.0 / (k + 1));
    searching = searching && u >= mass;
  }
  return pick<V>(searching, V(rejected), count);
}

/// The hat of transformed rejection, in Hörmann's letters.
template <class V>
struct Hat {
  struct Proposal {
    V offset, height;
    decltype(V() < V()) squeezed;
  };

  template <class W>
  NDARRAY_STEP Proposal propose(const Pair<W>& bits) const {
    const V u = (unit_interval<double>(bits.first) - 0.5) + 0x1p-54, v = positive_unit<double>(bits.second);
    const V margin = 0.5 - lane::abs(u), inverse = 1.0 / margin;
    return {round_down((2.0 * a * inverse + b) * u + shift), v / (a * inverse * inverse + b),
            margin >= 0.07 && v <= squeeze};
  }

  V a, b, shift, squeeze;
};

/// Each lane takes the method for its own mean. Both may run on every lane, so neither may hang on the other's.
template <class Law, class V>
class CountSampler {
 public:
  static constexpr int blocks = 1;

  template <class... Parameters>
  NDARRAY_STEP explicit CountSampler(const Parameters&... parameters) : law_(parameters...) {
    if (any_lane(law_.mean >= large_mean)) hat_ = law_.hat();
  }

  template <class W>
  NDARRAY_STEP V operator()(const Pair<W>* bits) {
    const auto small = law_.mean < large_mean;
    const V whole = round_down(law_.mean);
    V result(rejected);
    if (any_lane(small)) {
      const V u = unit_interval<double>(bits->first);
      if (surely(u < 1.0 - law_.mean)) return 0.0;
      if (!std::exchange(has_zero_mass_, true)) zero_mass_ = pick<V>(small, law_.zero_mass(), 1.0);
      result = law_.inverse(u, zero_mass_) - whole;
    }
    if (!any_lane(!small)) return result;
    const auto [offset, height, squeezed] = hat_.propose(*bits);
    if (surely(squeezed)) return offset;
    const auto accepted = squeezed || law_.covers(whole + offset, offset - (law_.mean - whole), height, hat_);
    return pick<V>(small, result, pick<V>(accepted, offset, rejected));
  }

 private:
  Law law_;
  V zero_mass_ = 1.0;
  bool has_zero_mass_ = false;
  Hat<V> hat_{0.0, 0.0, 0.0, 0.0};
};

template <class V>
struct PoissonLaw {
  NDARRAY_STEP explicit PoissonLaw(const V& lam) : mean(lam) {}

  NDARRAY_STEP V zero_mass() const { return exponential(-mean); }
  NDARRAY_STEP V inverse(const V& u, const V& mass) const { return invert(u, mass, mean, V(0.0)); }

  NDARRAY_STEP Hat<V> hat() {
    const V b = 0.931 + 2.53 * root(mean);
    inverse_mean = 1.0 / mean;
    area = (1.1239 + 1.1328 / (b - 3.4)) * mean * 2.5066282746310002;
    return {-0.059 + 0.02483 * b, b, (mean - round_down(mean)) + 0.43, 0.9277 - 3.6224 / (b - 2.0)};
  }

  NDARRAY_STEP auto covers(const V& k, const V& excess, const V& height, const Hat<V>& /*hat*/) const {
    return k >= 0.0 && height * area <= exponential(poisson_exponent(k, excess, inverse_mean)) * root(k + 1.0);
  }

  V mean, inverse_mean = 0.0, area = 0.0;
};

/// Counts the rarer outcome. Its probabilities are in proportion to the product of two Poisson ones.
template <class V>
struct BinomialLaw {
  NDARRAY_STEP BinomialLaw(const V& trials, const V& chance)
      : n(trials), p(rarer(chance)), mean(lane::multiply(n, p)) {}

  NDARRAY_STEP static V rarer(const V& chance) { return pick<V>(chance > 0.5, 1.0 - chance, chance); }

  NDARRAY_STEP V zero_mass() const { return exponential(n * log_complement(p)); }
  NDARRAY_STEP V inverse(const V& u, const V& mass) const {
    const V odds = p / (1.0 - p), count = invert(u, mass, n * odds, odds);
    return pick<V>(count <= n, count, rejected);
  }

  NDARRAY_STEP Hat<V> hat() {
    deviation = root(mean * (1.0 - p));
    const V b = 1.15 + 2.53 * deviation;
    return {-0.0873 + 0.0248 * b + 0.01 * p, b, (mean - round_down(mean)) + 0.5, 0.92 - 4.2 / b};
  }

  NDARRAY_STEP auto covers(const V& k, const V& excess, const V& height, const Hat<V>& hat) {
    if (!has_area) {  // One element seldom needs it.
      const V fraction = mean - round_down(mean), mode_excess = round_down(fraction + p) - fraction;
      inverse_mean = 1.0 / mean;
      inverse_rest = 1.0 / (n - mean);
      area = (2.83 + 5.1 / hat.b) * deviation * weight(round_down(mean) + round_down(fraction + p), mode_excess);
      has_area = true;
    }
    return k >= 0.0 && k <= n && height * area <= weight(k, excess);
  }

  NDARRAY_KERNEL V weight(V k, V excess) const {
    return exponential(poisson_exponent(k, excess, inverse_mean) + poisson_exponent(n - k, -excess, inverse_rest)) *
           root(lane::abs((k + 1.0) * (n - k + 1.0)));
  }

  V n, p, mean, deviation = 0.0, inverse_mean = 0.0, inverse_rest = 0.0, area = 0.0;
  bool has_area = false;
};

template <class V>
using PoissonSampler = CountSampler<PoissonLaw<V>, V>;

template <class V>
using BinomialSampler = CountSampler<BinomialLaw<V>, V>;

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

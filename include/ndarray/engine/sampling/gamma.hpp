// The gamma distribution, and those that are made of it.
#pragma once

#include <ndarray/engine/sampling/standard.hpp>

#include <concepts>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

/// Marsaglia and Tsang's method (2000). A shape below one is raised by one. No test rejects NaN, so none can hang.
template <class V>
class GammaSampler {
 public:
  static constexpr int blocks = 2;

  NDARRAY_STEP explicit GammaSampler(const V& shape)
      : centre_(pick<V>(shape < 1.0, shape + 1.0, shape) - 1.0 / 3), spread_(1.0 / 3 / root(centre_)) {}

  template <class W>
  NDARRAY_STEP V operator()(const Pair<W>* bits) const {
    const V x = UnitNormal<double>()(bits[0].first, bits[0].second).first, u = positive_unit<double>(bits[1].first);
    const V y = x * spread_, base = y + 1.0, value = centre_ * (base * base * base);
    if (surely(u < 1.0 - 0.0331 * (x * x) * (x * x))) return value;
    const V bound = centre_ * (3.0 * log1p_excess(y) + y * y * (1.5 - y));
    return pick<V>(base <= 0.0 || logarithm(u) > bound, V(rejected), value);
  }

 private:
  V centre_, spread_;
};

/// A gamma variate is `core * exp(-decay / shape)`. The factors stay apart, since their product may underflow.
template <class Run>
class GammaFactors {
 public:
  /// Takes this part of the stream and the next.
  GammaFactors(const Run& run, int part, Parameter<double> shape) {
    const bool varies = shape.step != 0;
    if (varies || shape[0] != 1) run.template until_accepted<GammaSampler>(part, cores_, shape);
    if (!varies && shape[0] > 1) return;
    const Parameter<double> waits = run.standard(part + 1, UnitExponential<double>(), waits_);
    if (!varies && shape[0] == 1) {
      core = waits;
    } else if (!varies) {
      decay = waits;
      decays = true;
    } else {
      for (std::int64_t i = 0; i < run.count; ++i) decays |= shape[i] < 1;
      run.map([](auto a, auto wait, auto x) NDARRAY_LAMBDA { return pick(a == 1.0, wait, x); }, cores_, shape, waits,
              core);
      run.map([](auto a, auto wait) NDARRAY_LAMBDA { return pick(a < 1.0, wait, 0.0); }, waits_, shape, waits);
      decay = {waits_, 1};
    }
  }
  GammaFactors(const GammaFactors&) = delete;

  Parameter<double> core{cores_, 1};
  Parameter<double> decay{&zero, 0};
  bool decays = false;

 private:
  static constexpr double zero = 0;
  double cores_[Run::capacity];
  double waits_[Run::capacity];
};

struct Gamma {
  static constexpr int cost = 24;

  template <class Run>
  void operator()(const Run& run, double* out, Parameter<double> shape, Parameter<double> scale) const {
    const GammaFactors<Run> factors(run, 0, shape);
    const auto product = [&](auto core, auto decay, auto a, auto unit) NDARRAY_LAMBDA {
      return (factors.decays ? pick(!(a == 0.0), core * exponential(-decay / a), 0.0) : core) * unit;
    };
    run.map(product, out, factors.core, factors.decay, shape, scale);
  }

  template <class Run>
  void operator()(const Run& run, float* out, Parameter<double> shape, Parameter<double> scale) const {
    double wide[Run::capacity];
    (*this)(run, wide, shape, scale);
    for (std::int64_t i = 0; i < run.count; ++i) out[i] = static_cast<float>(wide[i]);
  }
};

/// The logarithm of a gamma variate, times a unit that is near the shape. It is finite however small that is.
struct LogGamma {
  static constexpr int cost = 24;
  double unit;

  template <class Run>
  void operator()(const Run& run, double* out, Parameter<double> shape) const {
    const GammaFactors<Run> factors(run, 0, shape);
    const auto scaled = [&](auto core, auto decay, auto a) NDARRAY_LAMBDA {
      return pick(!(a == 0.0), logarithm(core) * unit - decay * (unit / a), -simd::infinity<double>);
    };
    run.map(scaled, out, factors.core, factors.decay, shape);
  }
};

struct Beta {
  static constexpr int cost = 48;

  template <class Run>
  void operator()(const Run& run, double* out, Parameter<double> left, Parameter<double> right) const {
    const GammaFactors<Run> first(run, 0, left), second(run, 2, right);
    const auto share = [&]<class V>(V x, V x_decay, V a, V y, V y_decay, V b) NDARRAY_LAMBDA {
      if (first.decays || second.decays) {
        const V least = pick<V>(a < b, a, b), gap = (x_decay * (least / a) - y_decay * (least / b)) / least;
        const V factor = exponential(-lane::abs(gap));
        x = pick<V>(gap > 0.0, x * factor, x);
        y = pick<V>(gap > 0.0, y, y * factor);
      }
      return 0.5 * x / (0.5 * x + 0.5 * y);  // The whole sum could overflow.
    };
    run.map(share, out, first.core, first.decay, left, second.core, second.decay, right);
  }
};

/// Half of the degrees of freedom, which is the shape of the gamma variate behind them.
template <class Run>
Parameter<double> halved(const Run& run, Parameter<double> freedom, double* buffer) {
  for (std::int64_t i = 0; i < (freedom.step == 0 ? 1 : run.count); ++i) buffer[i] = freedom[i] / 2;
  return {buffer, freedom.step};
}

struct ChiSquare {
  static constexpr int cost = 24;

  template <class Run>
  void operator()(const Run& run, double* out, Parameter<double> freedom) const {
    static constexpr double two = 2;
    double shapes[Run::capacity];
    Gamma()(run, out, halved(run, freedom, shapes), {&two, 0});
  }
};

struct StudentT {
  static constexpr int cost = 32;

  template <class Run>
  void operator()(const Run& run, double* out, Parameter<double> freedom) const {
    double shapes[Run::capacity], normals[Run::capacity];
    const GammaFactors<Run> factors(run, 0, halved(run, freedom, shapes));
    const auto ratio = [&](auto normal, auto core, auto decay, auto df) NDARRAY_LAMBDA {
      const auto value = normal * (root(df) / root(core + core));
      return factors.decays ? value * exponential(decay / df) : value;
    };
    run.map(ratio, out, run.standard(2, UnitNormal<double>(), normals), factors.core, factors.decay, freedom);
  }
};

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

// The distributions of counts.
#pragma once

#include <ndarray/engine/sampling/count_samplers.hpp>

#include <cstdint>
#include <limits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

struct Poisson {
  static constexpr int cost = 24;

  template <class Run>
  void operator()(const Run& run, std::int64_t* out, Parameter<double> mean) const {
    double offsets[Run::capacity];
    run.template until_accepted<PoissonSampler>(0, offsets, mean);
    for (std::int64_t i = 0; i < run.count; ++i)
      out[i] = static_cast<std::int64_t>(mean[i]) + static_cast<std::int64_t>(offsets[i]);
  }
};

struct Binomial {
  static constexpr int cost = 32;

  template <class Run>
  void operator()(const Run& run, std::int64_t* out, Parameter<std::int64_t> n, Parameter<double> p) const {
    double buffer[Run::capacity], offsets[Run::capacity];
    buffer[0] = static_cast<double>(n[0]);
    for (std::int64_t i = 1; n.step != 0 && i < run.count; ++i) buffer[i] = static_cast<double>(n[i]);
    const Parameter<double> trials{buffer, n.step};
    run.template until_accepted<BinomialSampler>(0, offsets, trials, p);
    for (std::int64_t i = 0; i < run.count; ++i) {
      const double mean = BinomialLaw<double>(trials[i], p[i]).mean;
      const std::int64_t rarer = static_cast<std::int64_t>(mean) + static_cast<std::int64_t>(offsets[i]);
      out[i] = p[i] > 0.5 ? n[i] - rarer : rarer;
    }
  }
};

/// By inversion. A count that int64 cannot hold becomes its largest value, as in NumPy.
struct Geometric {
  static constexpr int cost = 8;

  template <class Run>
  void operator()(const Run& run, std::int64_t* out, Parameter<double> p) const {
    double waits[Run::capacity], failures[Run::capacity];
    run.map([](auto wait, auto chance) NDARRAY_LAMBDA { return wait / -log_complement(chance); }, failures,
            run.standard(0, UnitExponential<double>(), waits), p);
    for (std::int64_t i = 0; i < run.count; ++i) {
      out[i] = failures[i] < 0x1p63 ? static_cast<std::int64_t>(failures[i]) + 1
                                    : (std::numeric_limits<std::int64_t>::max)();
    }
  }
};

/// An output with several values for each element.
struct CountRows {
  std::int64_t* data;
  std::int64_t width;

  CountRows operator+(std::int64_t rows) const { return {data + rows * width, width}; }
};

/// Each category is a binomial share of what the earlier ones left, and takes one draw. An element of `chances` is the
/// first of a row, whose values are conditional on not being in an earlier category.
struct Multinomial {
  static constexpr int cost = 128;

  template <class Run>
  void operator()(Run run, CountRows out, Parameter<std::int64_t> n, Parameter<double> chances) const {
    std::int64_t left[Run::capacity], taken[Run::capacity];
    double column[Run::capacity];
    for (std::int64_t i = 0; i < run.count; ++i) left[i] = n[i];
    bool any_left = true;
    for (std::int64_t category = 0; category < out.width - 1; ++category, ++run.stream.draw) {
      if (any_left) {
        for (std::int64_t i = 0; i < run.count; ++i) column[i] = (&chances[i])[category];
        Binomial()(run, taken, {left, 1}, {column, 1});
      }
      bool more = false;
      for (std::int64_t i = 0; i < run.count; ++i) {
        left[i] -= (out + i).data[category] = any_left ? taken[i] : 0;
        more |= left[i] > 0;
      }
      any_left = more;
    }
    for (std::int64_t i = 0; i < run.count; ++i) (out + i).data[out.width - 1] = left[i];
  }
};

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

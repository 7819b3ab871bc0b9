// The eigenvalues and eigenvectors of a diagonal matrix plus z z^T, where the poles on the diagonal are distinct and
// ascending and no z is negligible. For singular values, each pole is the square of its `d`.
#pragma once

#include <ndarray/engine/cpu/chase.hpp>
#include <ndarray/engine/cpu/columns.hpp>
#include <ndarray/engine/lanes.hpp>
#include <ndarray/loop/threads.hpp>

#include <cmath>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

/// A root is kept as an offset from its nearest pole, so that its distance to every pole is accurate.
class Secular {
 public:
  /// Replaces `z` by the vector for which the computed roots are exact, which keeps the eigenvectors orthogonal.
  Secular(const double* d, double* z, std::int64_t count, bool squares)
      : d_(d), z_(z), count_(count), squares_(squares), origins_(count), offsets_(count) {
    parallel_for(count, threads_for(count * count, 8), [&](std::int64_t begin, std::int64_t end) {
      const Buffer<double> poles(count);
      for (; begin < end; ++begin) find_root(begin, poles.data());
    });
    for (std::int64_t i = 0; i < count; ++i) z[i] = std::copysign(std::sqrt(std::abs(exact_weight(i))), z[i]);
  }

  [[nodiscard]] double value(std::int64_t j) const {
    return squares_ ? std::sqrt(origins_[j] * origins_[j] + offsets_[j]) : origins_[j] + offsets_[j];
  }

  /// Eigenvector j, of any length, for `d` and `z` in any one order.
  NDARRAY_KERNEL void vector(std::int64_t j, const double* d, const double* z, double* out) const {
    const Line origin(origins_[j]);
    const Line offset(offsets_[j]);
    for_each_line<double>(count_, [&](auto at) NDARRAY_LAMBDA {
      store(out, at, load(z, at) / (distance(load(d, at), origin) - offset));
    });
  }

 private:
  struct Sum {
    double value;
    double slope;
  };

  template <class V>
  [[nodiscard]] NDARRAY_STEP V distance(const V& to, const V& from) const {
    return squares_ ? lane::rounded((to - from) * (to + from)) : to - from;
  }

  NDARRAY_STEP Sum sum(const double* poles, std::int64_t first, std::int64_t last, double offset) const {
    Line value(0.0);
    Line slope(0.0);
    for_each_line<double>(last - first, [&](auto at) NDARRAY_LAMBDA {
      const Line z = load(z_ + first, at);
      const Line ratio = z / (load(poles + first, at) - offset);
      value = xsimd::fma(z, ratio, value);
      slope = xsimd::fma(ratio, ratio, slope);
    });
    return {xsimd::reduce_add(value), xsimd::reduce_add(slope)};
  }

  /// Solves 1 + sum(z^2 / (pole - root)) = 0 above pole j. Each step fits one pole to the terms on either side.
  NDARRAY_KERNEL void find_root(std::int64_t j, double* poles) const {
    const auto measure_from = [&](std::int64_t origin) {
      const Line from(origins_[j] = d_[origin]);
      for_each_line<double>(count_, [&](auto at) NDARRAY_LAMBDA { store(poles, at, distance(load(d_, at), from)); });
    };
    const bool last = j + 1 == count_;
    measure_from(j);
    double low = 0;
    double high = last ? dot(z_, z_, count_) : distance(d_[j + 1], d_[j]) / 2;
    double offset = high;
    for (int step = 0; step < 400; ++step) {
      const Sum below = sum(poles, 0, j + 1, offset);
      const Sum above = sum(poles, j + 1, count_, offset);
      const double f = 1 + below.value + above.value;
      if (std::abs(f) <= 2 * epsilon * (1 - below.value + above.value)) break;
      if (step == 0 && f < 0 && !last) measure_from(j + 1), offset = -high, high = 0;
      (f < 0 ? low : high) = offset;
      const double left = poles[j];
      const double right = last ? 0 : poles[j + 1];
      const double left_weight = (left - offset) * (left - offset) * below.slope;
      const double right_weight = (right - offset) * (right - offset) * above.slope;
      const double c = f - (left - offset) * below.slope - (right - offset) * above.slope;
      const double a = c * (left + right) + left_weight + right_weight;
      const double b = left_weight * right + right_weight * left;
      const double other = c * (right - left) + right_weight - left_weight;
      const double root = std::sqrt(other * other + 4 * left_weight * right_weight);
      double next = last ? left_weight / c : a <= 0 ? (a - root) / (2 * c) : 2 * b / (a + root);
      if (std::abs(next - offset) <= epsilon * std::abs(offset)) break;
      if (!(next > low && next < high)) next = (low + high) / 2;
      if (next == low || next == high) break;
      offset = next;
    }
    offsets_[j] = offset;
  }

  /// By Loewner's formula.
  [[nodiscard]] NDARRAY_KERNEL double exact_weight(std::int64_t i) const {
    const Line own(d_[i]);
    Line products(1.0);
    for_each_line<double>(count_, [&](auto at) NDARRAY_LAMBDA {
      const Line offset = load(offsets_.data(), at);
      const Line gap = distance(load(d_, at), own);
      const Line ratio =
          (distance(load(origins_.data(), at), own) + offset) / xsimd::select(gap == Line(0.0), Line(1.0), gap);
      products *= xsimd::select(offset == Line(0.0), Line(1.0), ratio);  // Only lanes past the end have no offset.
    });
    double factors[Line::size];
    products.store_unaligned(factors);
    double product = 1;
    for (const double factor : factors) product *= factor;
    return product;
  }

  const double* d_;
  double* z_;
  std::int64_t count_;
  bool squares_;
  Buffer<double> origins_;
  Buffer<double> offsets_;
};

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

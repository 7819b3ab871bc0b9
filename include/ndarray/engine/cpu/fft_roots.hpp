// Roots of unity, and the lengths that the Fourier kernels take directly.
#pragma once

#include <ndarray/engine/cpu/fft_cache.hpp>
#include <ndarray/loop/operand.hpp>

#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <numbers>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier {

/// A pass costs time in proportion to its radix. Above this one, a convolution with a chirp is faster.
inline constexpr std::int64_t largest_radix = 127;

/// Whether no prime factor is above `limit`.
inline bool is_smooth(std::int64_t n, std::int64_t limit) {
  while (n % 2 == 0) n /= 2;
  for (std::int64_t factor = 3; factor <= limit && n > limit; factor += 2) {
    while (n % factor == 0) n /= factor;
  }
  return n <= limit;
}

/// The length of the convolution for a transform of length n. It has only small factors, and enough twos to fill
/// registers.
inline std::int64_t convolution_length(std::int64_t n) {
  std::int64_t best = std::numeric_limits<std::int64_t>::max();
  for (const std::int64_t odd : {1, 3, 5, 7, 9, 15, 25}) {
    std::int64_t length = odd * 64;
    while (length < 2 * n - 1) length *= 2;
    best = lesser(best, length);
  }
  return best;
}

/// Gives exp(-2 pi i k / n). The angle is reduced to the first octant in integers, so the symmetries are exact. There
/// it is the product of two tabulated roots, in more precision than T where the hardware has it.
template <class T>
class Roots {
 public:
  NDARRAY_NOINLINE explicit Roots(std::int64_t n)
      : n_(n), shift_(half_bits(n)), fine_(std::int64_t{1} << shift_), coarse_((n >> shift_) + 1) {
    const auto root = [n](std::int64_t eighths) {
      const Wide angle = std::numbers::pi_v<Wide> / 4 * static_cast<Wide>(eighths) / static_cast<Wide>(n);
      return Root{std::cos(angle), std::sin(angle)};
    };
    for (std::int64_t i = 0; i < std::int64_t{1} << shift_; ++i) fine_[i] = root(i);
    for (std::int64_t i = 0; i <= n >> shift_; ++i) coarse_[i] = root(i << shift_);
  }

  /// For k from 0 to n.
  NDARRAY_NOINLINE std::complex<T> operator()(std::int64_t k) const {
    std::int64_t eighths = 8 * k;
    const auto reflect = [&](std::int64_t about) {
      const bool beyond = eighths > about;
      if (beyond) eighths = 2 * about - eighths;
      return beyond;
    };
    const bool below = reflect(4 * n_);
    const bool left = reflect(2 * n_);
    const bool steep = reflect(n_);
    const Root& a = coarse_[eighths >> shift_];
    const Root& b = fine_[eighths & ((std::int64_t{1} << shift_) - 1)];
    auto cosine = static_cast<T>(a.cosine * b.cosine - a.sine * b.sine);
    auto sine = static_cast<T>(a.sine * b.cosine + a.cosine * b.sine);
    if (steep) std::swap(cosine, sine);
    return {left ? -cosine : cosine, below ? sine : -sine};
  }

 private:
  using Wide =
      std::conditional_t<sizeof(T) == 8 && std::numeric_limits<long double>::digits == 64, long double, double>;

  struct Root {
    Wide cosine;
    Wide sine;
  };

  static int half_bits(std::int64_t n) {
    int bits = 0;
    while (n >> 2 * bits > 1) ++bits;
    return bits;
  }

  std::int64_t n_;
  int shift_;
  PlanTable<Root> fine_;
  PlanTable<Root> coarse_;
};

}  // namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier

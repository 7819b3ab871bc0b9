// What reduces any transform to a complex one of smooth length: a fold for real data, and a chirp for large primes.
#pragma once

#include <ndarray/engine/cpu/fft_cache.hpp>
#include <ndarray/engine/cpu/fft_roots.hpp>
#include <ndarray/engine/cpu/fft_split.hpp>
#include <ndarray/loop/fourier.hpp>

#include <algorithm>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier {

/// The work of a transform for each element, as threads_for counts it.
inline constexpr int cost_per_element = 16;

/// The factors of fold_pair for a real transform of even length n.
template <class T>
struct FoldPlan {
  NDARRAY_NOINLINE explicit FoldPlan(std::int64_t n) : roots(n / 4 + 1) {
    const Roots<T> root(n);
    for (std::int64_t k = 0; k <= n / 4; ++k) roots[k] = root(k);
  }

  [[nodiscard]] std::size_t bytes() const { return roots.bytes(); }

  /// The root in the transform's direction, times -i from real data, or times i to it.
  NDARRAY_STEP static Point<T> turn(const Point<T>& root, bool inverse, bool to_real) {
    return {root.im * T(inverse == to_real ? 1 : -1), root.re * T(to_real ? 1 : -1)};
  }

  PlanTable<std::complex<T>> roots;
};

/// Bluestein's algorithm: the transform is `chirp` times the convolution of its conjugate with `chirp` times the input.
template <class T>
struct ChirpPlan {
  NDARRAY_NOINLINE explicit ChirpPlan(std::int64_t n) : length(convolution_length(n)), chirp(n), spectrum(length) {
    const Roots<T> root(2 * n);
    std::fill_n(spectrum.data(), length, std::complex<T>());
    // The phase is k squared modulo 2n, in integers, so it is exact at any length.
    for (std::int64_t k = 0, phase = 0; k < n; ++k) {
      chirp[k] = root(phase);
      spectrum[k] = spectrum[k == 0 ? 0 : length - k] = std::conj(chirp[k]);
      phase += 2 * k + 1;
      if (phase >= 2 * n) phase -= 2 * n;
    }
    (*cached_plan<SplitPlan<T>>(length))(spectrum.data(), spectrum.data(), false, 1 / static_cast<T>(length), 1);
  }

  [[nodiscard]] std::size_t bytes() const { return chirp.bytes() + spectrum.bytes(); }

  std::int64_t length;
  PlanTable<std::complex<T>> chirp;
  /// Of the conjugate chirp, divided by the length.
  PlanTable<std::complex<T>> spectrum;
};

/// The plans that both ways of running a transform need. Those that it can do without are null.
template <class T>
struct Reduction {
  NDARRAY_NOINLINE Reduction(const Fourier& fourier, bool real, std::int64_t rows)
      : inverse(fourier.inverse), scale(static_cast<T>(fourier.scale)), samples(fourier.length), length(samples) {
    if (real && samples % 2 == 0) {
      fold = cached_plan<FoldPlan<T>>(samples);
      length /= 2;
    }
    // With few elements, the butterflies of a large radix would leave most lanes empty.
    const bool few = rows * length < lanes<T> * largest_radix / 2;
    if (!is_smooth(length, few ? largest_radix / 2 : largest_radix)) chirp = cached_plan<ChirpPlan<T>>(length);
  }

  [[nodiscard]] std::int64_t smooth_length() const { return chirp ? chirp->length : length; }

  bool inverse;
  T scale;
  std::int64_t samples;
  /// Of the complex transform.
  std::int64_t length;
  std::shared_ptr<const FoldPlan<T>> fold;
  std::shared_ptr<const ChirpPlan<T>> chirp;
};

}  // namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier

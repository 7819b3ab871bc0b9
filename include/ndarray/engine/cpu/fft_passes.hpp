// A complex transform of smooth length in every lane at once: mixed-radix decimation in time. All others rest on it.
#pragma once

#include <ndarray/engine/cpu/fft_butterflies.hpp>
#include <ndarray/engine/cpu/fft_cache.hpp>
#include <ndarray/engine/cpu/fft_roots.hpp>

#include <complex>
#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier {

/// The radix of the next pass, when `rest` is the product of those that remain.
inline std::int64_t next_radix(std::int64_t rest) {
  if (rest % 8 == 0 && rest % 32 != 16) return 8;
  if (rest % 4 == 0) return 4;
  if (rest % 9 == 0) return 9;
  std::int64_t factor = 2;
  while (rest % factor != 0) ++factor;
  return factor;
}

template <class T>
class LanePlan {
 public:
  NDARRAY_NOINLINE explicit LanePlan(std::int64_t n)
      : length_(n), step_(n == 1 ? 1 : n / next_radix(n)), starts_(step_), roots_(n + most_passes) {
    const Roots<T> root(n);
    std::complex<T>* next = roots_.data();
    starts_[0] = 0;
    for (std::int64_t span = 1; span < n;) {
      const std::int64_t radix = next_radix(n / span);
      passes_[count_++] = {radix, span, next};
      for (std::int64_t j = 0; j < radix; ++j) *next++ = root(j * (n / radix));
      for (std::int64_t k = 1; k < span; ++k) {
        for (std::int64_t j = 1; j < radix; ++j) *next++ = root(j * k * (n / radix / span));
      }
      // Part j of a joined transform is that of every radix-th point from j.
      const std::int64_t butterflies = span / passes_[0].radix;
      for (std::int64_t i = radix * butterflies - 1; i >= 0; --i)
        starts_[i] = i / butterflies + radix * starts_[i % butterflies];
      span *= radix;
    }
  }

  [[nodiscard]] std::int64_t length() const { return length_; }
  [[nodiscard]] std::size_t bytes() const { return sizeof *this + starts_.bytes() + roots_.bytes(); }

  /// The inverse is the forward transform of the input read backwards from its end, so `in` has a spare point there.
  NDARRAY_NOINLINE void operator()(Point<T>* in, Point<T>* out, bool inverse) const {
    in[length_] = out[0] = in[0];
    if (count_ > 0) run({inverse ? in + length_ : in, starts_.data(), step_, inverse ? -1 : 1}, out, count_ - 1);
  }

 private:
  static constexpr int most_passes = 40;

  /// Depth first, so that each block has its passes while it is in the cache.
  NDARRAY_NOINLINE void run(Source<T> source, Point<T>* points, int last) const {
    constexpr auto cached = static_cast<std::int64_t>((16 << 10) / sizeof(Point<T>));
    const Pass<T>& top = passes_[last];
    const std::int64_t count = top.radix * top.span;
    const bool split = count > cached && last > 1;
    for (std::int64_t j = 0; split && j < top.radix; ++j, source.starts += top.span / passes_[0].radix)
      run(source, points + j * top.span, last - 1);
    for (int i = split ? last : 0; i <= last; ++i) kernel_for(passes_[i].radix)(passes_[i], source, points, count);
  }

  static auto kernel_for(std::int64_t radix) {
    return radix == 8   ? run_pass<8, T>
           : radix == 4 ? run_pass<4, T>
           : radix == 2 ? run_pass<2, T>
           : radix == 3 ? run_pass<3, T>
           : radix == 5 ? run_pass<5, T>
           : radix == 7 ? run_pass<7, T>
           : radix == 9 ? run_pass<9, T>
                        : run_pass<any_radix, T>;
  }

  std::int64_t length_;
  std::int64_t step_;
  PlanTable<std::int64_t> starts_;
  PlanTable<std::complex<T>> roots_;
  int count_ = 0;
  Pass<T> passes_[most_passes]{};
};

}  // namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier

// The cpu engine's Fourier transform: the choice between filling registers across lines and within one.
#pragma once

#include <ndarray/engine/cpu/fft_long.hpp>
#include <ndarray/engine/cpu/fft_many.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/loop/fourier.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

namespace cpu::fourier {

/// Whether a line to a lane is the faster way. It changes the rounding, so it must not depend on the thread count.
constexpr bool suits_lanes(std::int64_t length, std::int64_t rows, bool contiguous, std::int64_t width) {
  if (length < 64) return true;
  if (length <= 256) return 4 * rows > width;
  // Long lines leave the cache when they are taken together, but strided ones would be read many times otherwise.
  return contiguous ? rows >= width && length <= 1024 : 2 * rows >= width && length <= 1 << 15;
}

}  // namespace cpu::fourier

template <class In, class Out>
void fft_on(CpuEngine /*engine*/, const Fourier& fourier, const Lines<In, Out>& lines) {
  const std::int64_t rows = lines.in.first.rows;
  const cpu::fourier::Reduction<Real<In>> reduction(fourier, !Complex<In> || !Complex<Out>, rows);
  const std::int64_t length = reduction.smooth_length();
  const int threads = threads_for(lines.in.size() * rows * length, cpu::fourier::cost_per_element);
  if (cpu::fourier::suits_lanes(length, rows, lines.contiguous(), lanes<In>)) {
    cpu::fourier::transform_many(reduction, lines, fourier.count<In, Out>(), threads);
  } else {
    cpu::fourier::transform_long(reduction, lines, fourier.count<In, Out>(), threads);
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// ArrayEx, the seam between meaning and machine: Fourier transforms.
#pragma once

#include <ndarray/engine/cpu/fft.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/loop/fourier.hpp>

// The cpu engine overrides every transform, so only the reference engine's users pay for compiling Eigen.
#ifdef NDARRAY_ENGINE_REFERENCE
#include <ndarray/engine/eigen/fft.hpp>
#endif

namespace nd::detail::inline NDARRAY_TARGET {

namespace ArrayEx {

/// Transforms each line, of which there is at least one. An input line is not empty, and is cut or padded with zeros to
/// the length that it needs. The output is the input itself, or overlaps nothing.
template <class Engine = DefaultEngine, class In, class Out>
void fft(const Fourier& fourier, const Lines<In, Out>& lines) {
  fft_on(Engine(), fourier, lines);
}

}  // namespace ArrayEx

}  // namespace nd::detail::inline NDARRAY_TARGET

// Transforms of many lines, or of short ones: a line to a lane.
#pragma once

#include <ndarray/engine/cpu/fft_passes.hpp>
#include <ndarray/engine/cpu/fft_plans.hpp>
#include <ndarray/engine/cpu/fft_staging.hpp>
#include <ndarray/loop/fourier.hpp>
#include <ndarray/loop/threads.hpp>

#include <complex>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier {

/// Multiplies `count` points by factors or their conjugates, and pads them with zeros.
template <class T>
NDARRAY_KERNEL void multiply_lanes(Point<T>* points, const std::complex<T>* factors, bool conjugate, std::int64_t count,
                                   std::int64_t padded) {
  for (std::int64_t i = 0; i < count; ++i) points[i] = points[i] * broadcast(factors[i]).conjugate_if(conjugate);
  for (std::int64_t i = count; i < padded; ++i) points[i] = {Batch<T>(0), Batch<T>(0)};
}

/// Between half a spectrum and the transform of pairs of samples, in place.
template <class T>
NDARRAY_KERNEL void fold_lanes(const Reduction<T>& reduction, Point<T>* terms, bool to_real) {
  const std::int64_t half = reduction.length;
  const std::complex<T>* const roots = reduction.fold->roots.data();
  const Batch<T> first = terms[0].re;
  const Batch<T> second = to_real ? terms[half].re : terms[0].im;
  terms[0] = {first + second, to_real ? first - second : Batch<T>(0)};
  terms[half] = {first - second, Batch<T>(0)};
  for (std::int64_t k = 1; k <= half / 2; ++k) {
    fold_pair(terms[k], terms[half - k], FoldPlan<T>::turn(broadcast(roots[k]), reduction.inverse, to_real),
              Batch<T>(to_real ? T{1} : T{0.5}));
  }
}

/// The complex transform of `buffers.in()`. Returns the buffer that holds it.
template <class T>
NDARRAY_NOINLINE Point<T>* transform_lanes(const Reduction<T>& reduction, const LanePlan<T>& plan,
                                           const PointBuffers<T>& buffers) {
  if (!reduction.chirp) {
    plan(buffers.in(), buffers.out(), reduction.inverse);
    return buffers.out();
  }
  const ChirpPlan<T>& chirp = *reduction.chirp;
  multiply_lanes(buffers.in(), chirp.chirp.data(), reduction.inverse, reduction.length, chirp.length);
  plan(buffers.in(), buffers.out(), false);
  multiply_lanes(buffers.out(), chirp.spectrum.data(), reduction.inverse, chirp.length, 0);
  plan(buffers.out(), buffers.in(), true);
  multiply_lanes(buffers.in(), chirp.chirp.data(), reduction.inverse, reduction.length, 0);
  return buffers.in();
}

/// Up to a register's worth of lines. `needed` is the number of elements in a whole input line.
template <class In, class Out, class T = Real<In>>
void transform_group(const Reduction<T>& reduction, const LanePlan<T>& plan, const PointBuffers<T>& buffers,
                     const Matrix<const In>& in, std::int64_t needed, const Matrix<Out>& out) {
  const std::int64_t n = reduction.samples;
  const Batch<T> zero(0);
  Point<T>* points = buffers.in();
  gather(in, registers_of(points));
  for (std::int64_t i = parts<In> * in.columns; i < parts<In> * needed; ++i) registers_of(points)[i] = zero;
  if constexpr (!Complex<In>) {
    for (std::int64_t j = n - 1; j >= 0 && !reduction.fold; --j) points[j] = {registers_of(points)[j], zero};
  } else if constexpr (!Complex<Out>) {
    if (reduction.fold) {
      fold_lanes(reduction, points, true);
    } else {
      points[0].im = zero;
      for (std::int64_t k = 1; k < needed; ++k) points[n - k] = points[k].conjugate();
    }
  }
  points = transform_lanes(reduction, plan, buffers);
  if constexpr (!Complex<In>) {
    if (reduction.fold) fold_lanes(reduction, points, false);
    points[0].im = zero;
  } else if constexpr (!Complex<Out>) {
    for (std::int64_t j = 0; j < n && !reduction.fold; ++j) registers_of(points)[j] = points[j].re;
  }
  scatter(out, registers_of(points), reduction.scale);
}

template <class In, class Out, class T = Real<In>>
void transform_many(const Reduction<T>& reduction, const Lines<In, Out>& lines, std::int64_t needed, int threads) {
  const auto plan = cached_plan<LanePlan<T>>(reduction.smooth_length());
  parallel_for(lines.blocks(lanes<T>), threads, [&](std::int64_t begin, std::int64_t end) {
    const PointBuffers<T> buffers(plan->length());
    for (std::int64_t i = begin; i < end; ++i) {
      transform_group(reduction, *plan, buffers, block_of(lines.in, i, lanes<T>, needed), needed,
                      block_of(lines.out, i, lanes<T>, lines.out.first.columns));
    }
  });
}

}  // namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier

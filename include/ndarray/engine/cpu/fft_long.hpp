// Transforms of few lines, or of long ones: a line at a time, with its neighbouring elements in the lanes.
#pragma once

#include <ndarray/engine/cpu/fft_plans.hpp>
#include <ndarray/engine/cpu/fft_split.hpp>
#include <ndarray/loop/fourier.hpp>
#include <ndarray/loop/threads.hpp>

#include <algorithm>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier {

template <class T, class Body>
NDARRAY_KERNEL void run_points(const Body body, std::int64_t first, std::int64_t last) {
  for (; first + lanes<T> <= last; first += lanes<T>) body(first, lanes<T>);
  if (first < last) body(first, last - first);
}

/// Calls `body(first, count)` for each register's worth of `size` elements.
template <class T, class Body>
void for_each_point(std::int64_t size, int threads, const Body& body) {
  parallel_for(divide_up(size, lanes<T>), threads, [&](std::int64_t begin, std::int64_t end) {
    run_points<T>(body, begin * lanes<T>, lesser(end * lanes<T>, size));
  });
}

template <class T>
NDARRAY_NOINLINE void multiply_line(const std::complex<T>* in, const std::complex<T>* factors, bool conjugate,
                                    std::complex<T>* out, std::int64_t size, int threads) {
  for_each_point<T>(size, threads, [=](std::int64_t i, std::int64_t count) NDARRAY_LAMBDA {
    store_point(out + i, count, load_point(in + i, count) * load_point(factors + i, count).conjugate_if(conjugate));
  });
}

template <class T>
NDARRAY_STEP Point<T> reversed(const Point<T>& point) {
  constexpr auto order = []<std::size_t... I>(std::index_sequence<I...>) {
    return xsimd::batch_constant<Unsigned<sizeof(T)>, Arch, (sizeof...(I) - 1 - I)...>();
  }(std::make_index_sequence<Batch<T>::size>());
  return {xsimd::swizzle(point.re, order), xsimd::swizzle(point.im, order)};
}

/// Between half a spectrum and the transform of pairs of samples, perhaps in place.
template <class T>
NDARRAY_NOINLINE void fold_line(const Reduction<T>& reduction, const std::complex<T>* in, std::complex<T>* out,
                                bool to_real, int threads) {
  constexpr std::int64_t side = lanes<T>;
  const std::int64_t half = reduction.length;
  const T first = in[0].real();
  const T second = to_real ? in[half].real() : in[0].imag();
  out[0] = {first + second, to_real ? first - second : 0};
  if (!to_real) out[half] = first - second;
  const std::complex<T>* const roots = reduction.fold->roots.data();
  const bool inverse = reduction.inverse;
  for_each_point<T>(half / 2, threads, [=](std::int64_t i, std::int64_t count) NDARRAY_LAMBDA {
    // The mirror image of a partial register lies in the last lanes, so it goes through a padded copy.
    std::complex<T> padded[Batch<T>::size];
    const std::int64_t mirror = half - i - count;
    if (count < side) std::copy_n(in + mirror, count, padded + side - count);
    Point<T> low = load_point(in + i + 1, count);
    Point<T> high = reversed(load_point(count < side ? padded : in + mirror, side));
    fold_pair(low, high, FoldPlan<T>::turn(load_point(roots + i + 1, count), inverse, to_real),
              Batch<T>(to_real ? T{1} : T{0.5}));
    store_point(out + i + 1, count, low);
    store_point(count < side ? padded : out + mirror, side, reversed(high));
    if (count < side) std::copy_n(padded + side - count, count, out + mirror);
  });
}

/// The complex transform of a contiguous line, perhaps in place.
template <class T>
NDARRAY_NOINLINE void transform_complex(const Reduction<T>& reduction, const SplitPlan<T>& plan,
                                        const std::complex<T>* in, std::complex<T>* out, int threads) {
  if (!reduction.chirp) return plan(in, out, reduction.inverse, reduction.scale, threads);
  const ChirpPlan<T>& chirp = *reduction.chirp;
  const Scratch scratch(chirp.length * static_cast<std::int64_t>(sizeof *in));
  auto* const work = scratch.data<std::complex<T>>();
  multiply_line(in, chirp.chirp.data(), reduction.inverse, work, reduction.length, threads);
  std::fill(scratch.data<T>() + 2 * reduction.length, scratch.data<T>() + 2 * chirp.length, T{0});
  plan(work, work, false, T{1}, threads);
  multiply_line(work, chirp.spectrum.data(), reduction.inverse, work, chirp.length, threads);
  plan(work, work, true, reduction.scale, threads);
  multiply_line(work, chirp.chirp.data(), reduction.inverse, out, reduction.length, threads);
}

/// Any transform of a contiguous line, perhaps in place.
template <class In, class Out, class T = Real<In>>
void transform_line(const Reduction<T>& reduction, const SplitPlan<T>& plan, const In* in, Out* out, int threads) {
  using C = std::complex<T>;
  const std::int64_t n = reduction.samples;
  if constexpr (Complex<In> && Complex<Out>) {
    transform_complex(reduction, plan, in, out, threads);
  } else if (reduction.fold) {
    auto* const terms = reinterpret_cast<C*>(out);
    if constexpr (Complex<In>) fold_line(reduction, in, terms, true, threads);
    transform_complex(reduction, plan, Complex<In> ? terms : reinterpret_cast<const C*>(in), terms, threads);
    if constexpr (Complex<Out>) fold_line(reduction, terms, terms, false, threads);
  } else {
    const Scratch scratch(n * static_cast<std::int64_t>(sizeof(C)));
    C* const work = scratch.data<C>();
    work[0] = std::real(in[0]);
    for (std::int64_t j = 1; j <= n / 2; ++j) {
      work[j] = in[j];
      work[n - j] = Complex<In> ? std::conj(in[j]) : C(in[n - j]);
    }
    transform_complex(reduction, plan, work, work, threads);
    if constexpr (Complex<Out>) {
      work[0].imag(0);
      std::copy_n(work, n / 2 + 1, out);
    } else {
      for (std::int64_t j = 0; j < n; ++j) out[j] = work[j].real();
    }
  }
}

/// Copies strided lines a column at a time, so that neighbouring lines share what is fetched.
template <class E>
NDARRAY_NOINLINE void copy_lines(const Matrix<E> to, const Matrix<const E> from) {
  constexpr std::int64_t run = 32;
  for (std::int64_t first = 0; first < from.columns; first += run) {
    for (std::int64_t i = 0; i < from.rows; ++i) {
      for (std::int64_t j = first, end = lesser(first + run, from.columns); j < end; ++j) to(i, j) = from(i, j);
    }
  }
}

/// Lines that are strided or too short go through contiguous copies.
template <class In, class Out, class T = Real<In>>
void transform_bundle(const Reduction<T>& reduction, const SplitPlan<T>& plan, Matrix<const In> in, std::int64_t needed,
                      const Matrix<Out>& out, int threads) {
  const bool stage_in = in.column_stride != 1 || in.columns < needed;
  const bool stage_out = out.column_stride != 1;
  // A line of either side fits a row, so a staged line is transformed where it lies.
  const std::int64_t pitch = (larger(parts<In> * needed, parts<Out> * out.columns) / lanes<T> + 2) * lanes<T>;
  const Scratch scratch(stage_in || stage_out ? in.rows * pitch * static_cast<std::int64_t>(sizeof(T)) : 0);
  if (stage_in) {
    const Matrix<In> copy{scratch.data<In>(), in.rows, needed, pitch / parts<In>, 1};
    copy_lines(copy, in);
    for (std::int64_t i = 0; i < in.rows; ++i) std::fill_n(&copy(i, in.columns), needed - in.columns, In());
    in = copy;
  }
  const Matrix<Out> to =
      stage_out ? Matrix<Out>{scratch.data<Out>(), out.rows, out.columns, pitch / parts<Out>, 1} : out;
  for (std::int64_t i = 0; i < in.rows; ++i) transform_line(reduction, plan, &in(i, 0), &to(i, 0), threads);
  if (stage_out) copy_lines<Out>(out, to);
}

/// Threads take whole lines where there are enough, and otherwise share each line. The arithmetic is the same.
template <class In, class Out, class T = Real<In>>
void transform_long(const Reduction<T>& reduction, const Lines<In, Out>& lines, std::int64_t needed, int threads) {
  const auto plan = cached_plan<SplitPlan<T>>(reduction.smooth_length());
  const std::int64_t rows =
      lines.contiguous() ? 1 : static_cast<std::int64_t>(cache_line_bytes / sizeof(std::complex<T>));
  const std::int64_t count = lines.blocks(rows);
  const int within = count < 4 * threads && count % threads != 0 ? threads_for(plan->length(), cost_per_element) : 1;
  parallel_for(count, within > 1 ? 1 : threads, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t i = begin; i < end; ++i) {
      transform_bundle(reduction, *plan, block_of(lines.in, i, rows, needed), needed,
                       block_of(lines.out, i, rows, lines.out.first.columns), within);
    }
  });
}

}  // namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier

// The forward transform of a few points, in place, and a pass of such butterflies over an array.
#pragma once

#include <ndarray/engine/cpu/fft_points.hpp>
#include <ndarray/engine/cpu/fft_roots.hpp>

#include <complex>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier {

/// Stands for an odd radix that is known only at run time.
inline constexpr std::int64_t any_radix = 0;

/// Calls `body` with 0 to `count` - 1. It is unrolled if Count is that count, and a loop if Count is zero.
template <std::int64_t Count, class Body>
NDARRAY_STEP void repeat(std::int64_t count, const Body& body) {
  if constexpr (Count == 0) {
    for (std::int64_t i = 0; i < count; ++i) body(i);
  } else {
    unroll<static_cast<std::size_t>(Count)>(body);
  }
}

/// For 2, 4 and 8 points. `put(k, term)` takes the results.
template <std::int64_t Radix, std::int64_t Step = 1, class T, class Put>
NDARRAY_STEP void even_butterfly(const Point<T>* x, const Put& put) {
  if constexpr (Radix == 1) {
    put(0, x[0]);
  } else {
    constexpr std::int64_t half = Radix / 2;
    Point<T> halves[2][static_cast<std::size_t>(half)];
    unroll<2>([&](auto parity) NDARRAY_LAMBDA {
      even_butterfly<half, 2 * Step>(
          x + parity * Step, [&](std::int64_t k, const Point<T>& term) NDARRAY_LAMBDA { halves[parity][k] = term; });
    });
    repeat<half>(half, [&](auto k) NDARRAY_LAMBDA {
      constexpr std::int64_t eighths = 8 * k / Radix;
      const Point<T>& even = halves[0][k];
      Point<T> odd = halves[1][k];
      if constexpr (eighths % 2 == 1) odd = odd.minus_i(odd) * Batch<T>(std::numbers::sqrt2_v<T> / 2);
      put(k, eighths < 2 ? even + odd : even.minus_i(odd));
      put(k + half, eighths < 2 ? even - odd : even.plus_i(odd));
    });
  }
}

/// Points j and radix - j meet conjugate roots, so their sum needs only a cosine, and their difference a sine.
template <std::int64_t Radix, class T, class Put>
NDARRAY_STEP void odd_butterfly(std::int64_t radix, const std::complex<T>* roots, Point<T>* x, const Put& put) {
  Point<T> total = x[0];
  repeat<Radix / 2>(radix / 2, [&](std::int64_t i) NDARRAY_LAMBDA {
    const Point<T> sum = x[i + 1] + x[radix - 1 - i];
    x[radix - 1 - i] = x[i + 1] - x[radix - 1 - i];
    x[i + 1] = sum;
    total = total + sum;
  });
  put(0, total);
  repeat<Radix / 2>(radix / 2, [&](std::int64_t row) NDARRAY_LAMBDA {
    const std::int64_t k = row + 1;
    Point<T> cosines = x[0];
    Point<T> sines{Batch<T>(0), Batch<T>(0)};
    std::int64_t power = 0;
    repeat<Radix / 2>(radix / 2, [&](std::int64_t i) NDARRAY_LAMBDA {
      power += power + k < radix ? k : k - radix;
      const Point<T> root = broadcast(roots[power]);
      cosines = cosines.plus_scaled(x[i + 1], root.re);
      sines = Radix != any_radix && i == 0 ? x[radix - 1] * root.im : sines.plus_scaled(x[radix - 1 - i], root.im);
    });
    put(k, cosines.plus_i(sines));
    put(radix - k, cosines.minus_i(sines));
  });
}

/// Joins each `radix` neighbouring transforms of length `span` into one.
template <class T>
struct Pass {
  std::int64_t radix;
  std::int64_t span;
  /// The roots of order `radix`. Then, for each position in the span but the first, `radix` - 1 twiddle factors.
  const std::complex<T>* roots;
};

/// Where the first pass reads: point j of butterfly b is `data[sign * (starts[b] + j * step)]`.
template <class T>
struct Source {
  const Point<T>* data;
  const std::int64_t* starts;
  std::int64_t step;
  std::int64_t sign;
};

/// Runs over `count` points. The first pass reads `source`, and the others work in place.
template <std::int64_t Radix, class T>
NDARRAY_KERNEL void run_pass(const Pass<T>& pass, const Source<T>& source, Point<T>* points, std::int64_t count) {
  const std::int64_t radix = Radix == any_radix ? pass.radix : Radix;
  const std::int64_t span = pass.span;
  const std::complex<T>* const roots = pass.roots;
  const Source<T> first = source;
  const std::int64_t step = span == 1 ? first.sign * first.step : span;
  // One loop, since compilers would prepare a pointer for each point before an inner one, which is often short.
  for (std::int64_t butterfly = 0, k = 0; count > 0; count -= radix, ++butterfly) {
    const Point<T>* const from = span == 1 ? first.data + first.sign * first.starts[butterfly] : points;
    Point<T> x[static_cast<std::size_t>(Radix == any_radix ? largest_radix : Radix)];
    x[0] = *from;
    const std::complex<T>* const twiddles = roots + 1 + k * (radix - 1);
    const auto others = [&](const auto& body) NDARRAY_LAMBDA { repeat<larger(Radix - 1, 0)>(radix - 1, body); };
    if (k == 0) {
      others([&](std::int64_t j) NDARRAY_LAMBDA { x[j + 1] = from[(j + 1) * step]; });
    } else {
      others([&](std::int64_t j) NDARRAY_LAMBDA { x[j + 1] = points[(j + 1) * span] * broadcast(twiddles[j]); });
    }
    const auto put = [&](std::int64_t j, const Point<T>& term) NDARRAY_LAMBDA { points[j * span] = term; };
    if constexpr (Radix != any_radix && Radix % 2 == 0) {
      even_butterfly<Radix>(x, put);
    } else {
      odd_butterfly<Radix>(radix, roots, x, put);
    }
    k = k + 1 < span ? k + 1 : 0;
    points += k > 0 ? 1 : 1 + (radix - 1) * span;
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier

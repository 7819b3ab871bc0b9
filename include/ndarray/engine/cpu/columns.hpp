// Products of column-major matrices with vectors. Complex numbers stay interleaved, so all registers are real.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/dense.hpp>
#include <ndarray/engine/lanes.hpp>
#include <ndarray/loop/threads.hpp>

#include <complex>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

using dense::Buffer, dense::conjugate, dense::Workspace;
using Line = Batch<double>;

template <class T>
inline constexpr std::int64_t parts = Complex<T> ? 2 : 1;

template <class T>
NDARRAY_STEP auto* reals(T* x) {
  return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const double, double>*>(x);
}

/// The magnitude by which LAPACK chooses pivots.
template <class T>
NDARRAY_STEP double weight(const T& x) {
  if constexpr (Complex<T>) {
    return std::abs(x.real()) + std::abs(x.imag());
  } else {
    return std::abs(x);
  }
}

/// Each complex number times i.
NDARRAY_STEP Line turned(const Line& x) {
  return [&]<std::uint64_t... I>(std::integer_sequence<std::uint64_t, I...>) NDARRAY_LAMBDA {
    return xsimd::swizzle(x, xsimd::batch_constant<std::uint64_t, Arch, (I ^ 1U)...>()) ^
           Line((I % 2 == 0 ? -0.0 : 0.0)...);
  }(std::make_integer_sequence<std::uint64_t, Line::size>());
}

/// sum + factor * x
template <class T>
NDARRAY_STEP Line add_times(const Line& sum, const T& factor, const Line& x) {
  if constexpr (Complex<T>) {
    return xsimd::fma(Line(factor.imag()), turned(x), xsimd::fma(Line(factor.real()), x, sum));
  } else {
    return xsimd::fma(Line(factor), x, sum);
  }
}

/// Calls `body` with each register of `count` elements.
template <class T, class Body>
NDARRAY_STEP void for_each_line(std::int64_t count, const Body& body) {
  for_each_register<lanes<double>>(count * parts<T>, body);
}

/// What one pass over a matrix computes: dots = a^H x if `Dot`, and y += a factors if `Add`.
template <class T, bool Dot, bool Add>
struct Pass {
  /// For the columns from `first`.
  template <std::size_t Count>
  NDARRAY_STEP void over(const Matrix<T> a, std::int64_t first) const {
    [[maybe_unused]] Line sums[Count][2];
    [[maybe_unused]] T own[Count];
    unroll<Count>([&](auto j) NDARRAY_LAMBDA {
      sums[j][0] = sums[j][1] = 0.0;
      if constexpr (Add) own[j] = factors[first + j];
    });
    const auto step = [&, from = reals(x), to = reals(y)](auto at) NDARRAY_LAMBDA {
      Line sum = Add ? load(to, at) : Line(0.0);
      // The barriers stop g++ from loading a register anew for each use.
      const Line other = Dot ? lane::rounded(load(from, at)) : Line(0.0);
      unroll<Count>([&](auto j) NDARRAY_LAMBDA {
        const Line column = lane::rounded(load(reals(a.data + (first + j) * a.column_stride), at));
        if constexpr (Add) sum = add_times(sum, own[j], column);
        if constexpr (Dot) sums[j][0] = xsimd::fma(column, other, sums[j][0]);
        if constexpr (Dot && Complex<T>) sums[j][1] = xsimd::fnma(column, turned(other), sums[j][1]);
      });
      if constexpr (Add) store(to, at, sum);
    };
    // Long columns are those of a Workspace, which are all aligned alike on every run.
    const auto address = reinterpret_cast<std::uintptr_t>(a.data);
    std::int64_t start =
        a.rows < dense::aligned_rows ? 0 : static_cast<std::int64_t>((0 - address) % register_bytes / sizeof(double));
    if (start > 0) step(Part{0, start});
    const std::int64_t end = a.rows * parts<T>;
    for (; start + lanes<double> <= end; start += lanes<double>) step(Full{start});
    if (start < end) step(Part{start, end - start});
    if constexpr (Dot) {
      unroll<Count * parts<T>>(
          [&](auto j) NDARRAY_LAMBDA { reals(dots + first)[j] = xsimd::reduce_add(sums[j / parts<T>][j % parts<T>]); });
    }
  }

  /// No result depends on how the columns are grouped.
  NDARRAY_KERNEL void operator()(const Matrix<T>& a) const {
    std::int64_t j = 0;
    for (; j + 4 <= a.columns; j += 4) over<4>(a, j);
    for (; j < a.columns; ++j) over<1>(a, j);
  }

  const T* x;
  T* dots;
  const T* factors;
  T* y;
};

/// dots = a^H x
template <class T>
void dot_columns(T* dots, const Matrix<T>& a, const T* x) {
  const int threads = threads_for(a.rows * a.columns, parts<T>);
  if (threads == 1) return Pass<T, true, false>{x, dots, nullptr, nullptr}(a);
  parallel_for(a.columns, threads, [&](std::int64_t begin, std::int64_t end) {
    Pass<T, true, false>{x, dots + begin, nullptr, nullptr}(a.block(0, begin, a.rows, end - begin));
  });
}

/// y += a factors
template <class T>
void add_columns(T* y, const Matrix<T>& a, const T* factors) {
  Pass<T, false, true>{nullptr, nullptr, factors, y}(a);
}

template <class T>
Matrix<T> column(T* x, std::int64_t count) {
  return {x, count, 1, 1, count};
}

template <class T>
T dot(T* x, const T* y, std::int64_t count) {
  T sum;
  Pass<T, true, false>{y, &sum, nullptr, nullptr}(column(x, count));
  return sum;
}

/// y += factor x
template <class T>
NDARRAY_KERNEL void add_multiple(T* y, const std::type_identity_t<T> factor, const T* x, std::int64_t count) {
  for_each_line<T>(count, [&](auto at) NDARRAY_LAMBDA {
    store(reals(y), at, add_times(load(reals(y), at), factor, load(reals(x), at)));
  });
}

template <class T>
NDARRAY_KERNEL void multiply_by(T* x, const std::type_identity_t<T> factor, std::int64_t count) {
  for_each_line<T>(
      count, [&](auto at) NDARRAY_LAMBDA { store(reals(x), at, add_times(Line(0.0), factor, load(reals(x), at))); });
}

template <class T, class Divisor>
NDARRAY_KERNEL void divide_by(T* x, const Divisor divisor, std::int64_t count) {
  if constexpr (Complex<Divisor>) {
    multiply_by(x, 1.0 / divisor, count);
  } else {
    for_each_line<T>(count, [&](auto at) NDARRAY_LAMBDA { store(reals(x), at, load(reals(x), at) / divisor); });
  }
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

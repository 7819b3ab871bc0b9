// Large column-major matrices times vectors, on several threads.
#pragma once

#include <ndarray/engine/cpu/columns.hpp>
#include <ndarray/loop/threads.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

/// y = a x
template <class T>
void times_vector(T* y, const Matrix<T>& a, const T* x) {
  std::fill_n(y, a.rows, T{});
  const int threads = threads_for(a.rows * a.columns, parts<T>);
  const std::int64_t height = divide_up(a.rows, threads * lanes<double>) * lanes<double>;
  parallel_for(divide_up(a.rows, height), threads, [&](std::int64_t begin, std::int64_t end) {
    add_columns(y + begin * height,
                a.block(begin * height, 0, lesser(end * height, a.rows) - begin * height, a.columns), x);
  });
}

/// Sets y to what the columns from `begin` to `end` of the lower triangle, and their mirror image, add to a x.
template <class T>
void hermitian_columns_times_vector(T* y, const Matrix<T>& a, const T* x, std::int64_t begin, std::int64_t end,
                                    bool backwards) {
  std::fill_n(y, a.rows, T{});
  const std::int64_t groups = divide_up(end - begin, 4);
  for (std::int64_t group = 0; group < groups; ++group) {
    const std::int64_t first = begin + 4 * (backwards ? groups - 1 - group : group);
    const std::int64_t last = lesser(first + 4, end);
    T sums[4]{};
    if (last < a.rows)
      Pass<T, true, true>{x + last, sums, x + first, y + last}(a.block(last, first, a.rows - last, last - first));
    for (std::int64_t j = first; j < last; ++j) {
      T sum = sums[j - first] + std::real(a(j, j)) * x[j];
      for (std::int64_t i = j + 1; i < last; ++i) {
        sum += conjugate(a(i, j)) * x[i];
        sums[i - first] += a(i, j) * x[j];
      }
      y[j] += sum;
    }
  }
}

/// y = a x for a Hermitian matrix, in one pass over its lower triangle. That is cut into equal shares for threads,
/// whose number depends on the size alone. Every other product runs backwards, and so starts on what is still in the
/// cache.
template <class T>
void hermitian_times_vector(T* y, const Matrix<T>& a, const T* x) {
  const std::int64_t n = a.rows;
  const bool backwards = n % 2 == 1;
  std::int64_t shares = 1;
  while (shares < 16 && n * n * parts<T> >= shares * work_per_thread) shares *= 2;
  if (shares == 1) return hermitian_columns_times_vector(y, a, x, 0, n, backwards);
  const auto boundary = [&](std::int64_t share) {
    return n - std::llround(static_cast<double>(n) *
                            std::sqrt(static_cast<double>(shares - share) / static_cast<double>(shares)));
  };
  const Workspace<T> others(n, shares - 1);
  parallel_for(shares, get_num_threads(), [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t i = begin; i < end; ++i) {
      const std::int64_t share = backwards ? begin + end - 1 - i : i;
      hermitian_columns_times_vector(share == 0 ? y : &others(0, share - 1), a, x, boundary(share), boundary(share + 1),
                                     backwards);
    }
  });
  for (std::int64_t j = 0; j < others.columns; ++j) add_multiple(y, T{1}, &others(0, j), n);
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

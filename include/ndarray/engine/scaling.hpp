// Exact rescaling of column-major matrices, so that their squares neither overflow nor vanish.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/dense.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace dense {

/// The largest magnitude of a real or imaginary part. A NaN may or may not count.
template <class T>
NDARRAY_KERNEL double largest_part(const Matrix<T>& m) {
  Batch<double> largest(0.0);
  for (std::int64_t j = 0; j < m.columns; ++j) {
    const auto* parts = reinterpret_cast<const double*>(&m(0, j));
    for_each_register<lanes<double>>(m.rows * (Complex<T> ? 2 : 1), [&](auto at) NDARRAY_LAMBDA {
      largest = xsimd::max(largest, xsimd::abs(load(parts, at)));
    });
  }
  return xsimd::reduce_max(largest);
}

template <class T>
NDARRAY_NOINLINE void scale(const Matrix<T>& m, double factor) {
  if (factor != 1) for_each(m, [&](T& x, std::int64_t /*row*/, std::int64_t /*column*/) { x *= factor; });
}

/// Divides a huge or tiny matrix by a power of two, which it returns.
template <class T>
double moderate(const Matrix<T>& m) {
  const double largest = largest_part(m);
  if (largest == 0 || !std::isfinite(largest) || (largest > 0x1p-100 && largest < 0x1p100)) return 1;
  const double unit = std::ldexp(1.0, std::clamp(std::ilogb(largest), -1022, 1022));
  scale(m, 1 / unit);
  return unit;
}

/// The same for each column, which changes neither the pivots that are chosen nor the reflectors.
template <class T>
void moderate_columns(const Matrix<T>& m, double* units) {
  for (std::int64_t j = 0; j < m.columns; ++j) units[j] = moderate(m.block(0, j, m.rows, 1));
}

/// Makes each row about as large as its column, by a similarity that leaves the eigenvalues less sensitive. Row i of
/// the new eigenvectors, times `units[i]`, is that of the old.
template <class T>
void balance(const Matrix<T>& m, double* units) {
  const std::int64_t n = m.rows;
  const auto length = [&](const Matrix<T>& line) {
    double sum = 0;
    for_each(line, [&](const T& x, std::int64_t /*row*/, std::int64_t /*column*/) { sum += std::norm(x); });
    return std::sqrt(sum);
  };
  std::fill_n(units, n, 1.0);
  for (bool changed = true; changed;) {
    changed = false;
    for (std::int64_t i = 0; i < n; ++i) {
      const double column = length(m.block(0, i, n, 1));
      const double row = length(m.block(i, 0, 1, n));
      if (column == 0 || row == 0) continue;
      const double factor = std::ldexp(1.0, (std::ilogb(row) - std::ilogb(column)) / 2);
      if (column * factor + row / factor >= 0.95 * (column + row)) continue;
      if (units[i] * factor < 0x1p-900 || units[i] * factor > 0x1p900) continue;
      const T diagonal = m(i, i);
      scale(m.block(0, i, n, 1), factor);
      scale(m.block(i, 0, 1, n), 1 / factor);
      m(i, i) = diagonal;
      units[i] *= factor;
      changed = true;
    }
  }
}

}  // namespace dense
}  // namespace nd::detail::inline NDARRAY_TARGET

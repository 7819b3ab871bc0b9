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

/// The same for the lower triangle of a Hermitian matrix. It first clears what does not count.
template <class T>
double moderate_hermitian(const Matrix<T>& m) {
  clear_below_diagonal(m.transposed());
  for (std::int64_t i = 0; i < m.rows; ++i) m(i, i) = std::real(m(i, i));
  return moderate(m);
}

}  // namespace dense
}  // namespace nd::detail::inline NDARRAY_TARGET

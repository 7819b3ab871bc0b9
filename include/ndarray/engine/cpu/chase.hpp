// The implicit QR iteration on real tridiagonal and bidiagonal matrices. The values come out in no order. A matrix of
// vectors that has no rows is not wanted.
#pragma once

#include <ndarray/engine/cpu/columns.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

inline constexpr double epsilon = std::numeric_limits<double>::epsilon();

/// The rotation that takes (x, y) to (length, 0).
struct Givens {
  NDARRAY_INLINE Givens(double x, double y) : length(std::sqrt(x * x + y * y)) {
    if (length < 0x1p-480) [[unlikely]] {
      x *= 0x1p600, y *= 0x1p600;
      const double scaled = std::sqrt(x * x + y * y);
      if (scaled > 0) c = x / scaled, s = y / scaled;
      length = scaled * 0x1p-600;
    } else {
      c = x / length, s = y / length;
    }
  }

  NDARRAY_INLINE void apply(const Matrix<double>& m, std::int64_t p, std::int64_t q) const {
    if (m.rows > 0) apply(&m(0, p), &m(0, q), m.rows, c, s);
  }

  NDARRAY_KERNEL static void apply(double* p, double* q, std::int64_t count, double cosine, double sine) {
    for_each_line<double>(count, [&](auto at) NDARRAY_LAMBDA {
      const Line first = load(p, at);
      const Line second = load(q, at);
      store(p, at, first * cosine + second * sine);
      store(q, at, second * cosine - first * sine);
    });
  }

  double length;
  double c = 1;
  double s = 0;
};

/// A diagonal `d`, and the elements `e` beside it.
struct Band {
  [[nodiscard]] Band part(std::int64_t first, std::int64_t count) const { return {d + first, e + first, count}; }

  [[nodiscard]] double largest() const {
    double size = std::abs(d[n - 1]);
    for (std::int64_t i = 0; i + 1 < n; ++i) size = std::max({size, std::abs(d[i]), std::abs(e[i])});
    return size;
  }

  /// Calls `step(low, high)` on the last block that does not split, until there is none.
  template <class Step>
  [[nodiscard]] bool iterate(const Step& step) const {
    const double floor = std::max(largest() * 0x1p-130, 0x1p-240);
    for (std::int64_t high = n - 1, steps = 0; high > 0;) {
      // Among values that are equal but for rounding, a shift is no more accurate than what it has to remove.
      const double tolerance = epsilon / 4 * static_cast<double>(lesser(1 + steps, 64));
      std::int64_t low = high;
      while (low > 0 && std::abs(e[low - 1]) > floor + tolerance * (std::abs(d[low - 1]) + std::abs(d[low]))) --low;
      if (low > 0) e[low - 1] = 0;
      if (low == high) {
        --high, steps = 0;
      } else {
        if (++steps > 100 + 30 * n) return false;
        step(low, high);
      }
    }
    return true;
  }

  double* d;
  double* e;
  std::int64_t n;
};

/// The eigenvalue of [[a, b], [b, c]] that is nearer to c.
inline double wilkinson_shift(double a, double b, double c) {
  const double half = (a - c) / 2;
  const double divisor = half + std::copysign(std::sqrt(half * half + b * b), half);
  return divisor == 0 ? c : c - b * b / divisor;
}

inline bool chase_tridiagonal(const Band& band, const Matrix<double>& vectors) {
  return band.iterate([&, d = band.d, e = band.e](std::int64_t low, std::int64_t high) {
    double x = d[low] - wilkinson_shift(d[high - 1], e[high - 1], d[high]);
    double bulge = e[low];
    for (std::int64_t k = low; k < high; ++k) {
      const Givens turn(x, bulge);
      if (k > low) e[k - 1] = turn.length;
      const double t = (d[k + 1] - d[k]) * turn.s + 2 * e[k] * turn.c;
      d[k] += turn.s * t;
      d[k + 1] -= turn.s * t;
      x = e[k] = turn.c * t - e[k];
      if (k + 1 < high) bulge = turn.s * e[k + 1], e[k + 1] *= turn.c;
      turn.apply(vectors, k, k + 1);
    }
  });
}

/// Rotates away the element above the zero at `high` on an upper bidiagonal.
inline void clear_column(const Band& band, std::int64_t low, std::int64_t high, const Matrix<double>& v) {
  double bulge = std::exchange(band.e[high - 1], 0);
  for (std::int64_t j = high - 1; j >= low; --j) {
    const Givens turn(band.d[j], bulge);
    band.d[j] = turn.length;
    if (j > low) bulge = -turn.s * band.e[j - 1], band.e[j - 1] *= turn.c;
    turn.apply(v, j, high);
  }
}

/// Rotates away the element to the right of the zero at `low`.
inline void clear_row(const Band& band, std::int64_t low, std::int64_t high, const Matrix<double>& u) {
  double bulge = std::exchange(band.e[low], 0);
  for (std::int64_t j = low + 1; j <= high; ++j) {
    const Givens turn(band.d[j], bulge);
    band.d[j] = turn.length;
    if (j < high) bulge = -turn.s * band.e[j], band.e[j] *= turn.c;
    turn.apply(u, j, low);
  }
}

inline bool chase_bidiagonal(const Band& band, const Matrix<double>& u, const Matrix<double>& v) {
  const bool converged = band.iterate([&, d = band.d, e = band.e](std::int64_t low, std::int64_t high) {
    const double negligible = band.part(low, high - low + 1).largest() * epsilon / 16;
    for (std::int64_t k = high; k >= low; --k) {
      if (std::abs(d[k]) > negligible) continue;
      d[k] = 0;
      return k == high ? clear_column(band, low, high, v) : clear_row(band, k, high, u);
    }
    const double above = high - 1 > low ? e[high - 2] : 0;
    double x = d[low] * d[low] - wilkinson_shift(d[high - 1] * d[high - 1] + above * above, d[high - 1] * e[high - 1],
                                                 d[high] * d[high] + e[high - 1] * e[high - 1]);
    double bulge = d[low] * e[low];
    for (std::int64_t k = low; k < high; ++k) {
      const Givens right(x, bulge);
      if (k > low) e[k - 1] = right.length;
      const Givens left(right.c * d[k] + right.s * e[k], right.s * d[k + 1]);
      const double upper = right.c * e[k] - right.s * d[k];
      const double lower = right.c * d[k + 1];
      d[k] = left.length;
      x = e[k] = left.c * upper + left.s * lower;
      d[k + 1] = left.c * lower - left.s * upper;
      if (k + 1 < high) bulge = left.s * e[k + 1], e[k + 1] *= left.c;
      right.apply(v, k, k + 1);
      left.apply(u, k, k + 1);
    }
  });
  for (std::int64_t j = 0; j < band.n; ++j) {
    if (band.d[j] < 0 && v.rows > 0) multiply_by(&v(0, j), -1, v.rows);
    band.d[j] = std::abs(band.d[j]);
  }
  return converged;
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

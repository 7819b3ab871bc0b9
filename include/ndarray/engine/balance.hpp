// Balancing, as LAPACK does before it seeks the eigenvalues of a general matrix.
#pragma once

#include <ndarray/engine/dense.hpp>
#include <ndarray/engine/scaling.hpp>

#include <cmath>
#include <complex>
#include <cstdint>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace dense {

/// Changes a column-major matrix by an exact similarity, and divides it by `unit`. Eigenvalues that can be read off
/// move to the corners, where they stay exact, and each other row becomes about as large as its column.
class Balanced {
 public:
  template <class T>
  explicit Balanced(const Matrix<T>& m) : unit(moderate(m)), high_(m.rows - 1), rows_(m.rows), factors_(m.rows) {
    for (std::int64_t i = 0; i < m.rows; ++i) rows_[i] = i, factors_[i] = 1;
    isolate(m, true);
    isolate(m.transposed(), false);
    while (equalise(m)) {
    }
  }

  /// The eigenvectors of the original matrix, from those of the balanced one.
  template <class T>
  void restore(const Matrix<std::complex<double>>& to, const Matrix<const T>& vectors,
               const std::complex<double>* values) const {
    for (std::int64_t i = 0; i < to.rows; ++i) {
      const auto row = to.block(rows_[i], 0, 1, to.columns);
      store_eigenvectors(row, vectors.block(i, 0, 1, to.columns), values);
      scale(row, factors_[i]);
    }
  }

  double unit;

 private:
  /// Moves each row that has only its diagonal left to the last or the first place that is open.
  template <class T>
  void isolate(const Matrix<T>& m, bool last) {
    for (std::int64_t step = 0; low_ < high_ && step <= high_ - low_;) {
      const std::int64_t i = last ? high_ - step : low_ + step;
      std::int64_t j = low_;
      while (j <= high_ && (j == i || m(i, j) == T{})) ++j;
      ++step;
      if (j <= high_) continue;
      const std::int64_t place = last ? high_-- : low_++;
      for (j = 0; j < m.rows; ++j) std::swap(m(i, j), m(place, j));
      for (j = 0; j < m.rows; ++j) std::swap(m(j, i), m(j, place));
      std::swap(rows_[i], rows_[place]);
      step = 0;
    }
  }

  template <class T>
  bool equalise(const Matrix<T>& m) {
    bool changed = false;
    for (std::int64_t i = low_; i <= high_; ++i) {
      double column = 0;
      double row = 0;
      for (std::int64_t j = low_; j <= high_; ++j) column += std::norm(m(j, i)), row += std::norm(m(i, j));
      if (column == 0 || row == 0 || (row < 4 * column && column < 4 * row)) continue;
      const double factor = std::ldexp(1.0, static_cast<int>(std::lround((std::log2(row) - std::log2(column)) / 4)));
      column = std::sqrt(column), row = std::sqrt(row);
      if (column * factor + row / factor >= 0.95 * (column + row)) continue;
      if (factors_[i] * factor < 0x1p-300 || factors_[i] * factor > 0x1p300) continue;
      const T diagonal = m(i, i);
      scale(m.block(0, i, m.rows, 1), factor);
      scale(m.block(i, 0, 1, m.rows), 1 / factor);
      m(i, i) = diagonal;
      factors_[i] *= factor;
      changed = true;
    }
    return changed;
  }

  std::int64_t low_ = 0;
  std::int64_t high_;
  Buffer<std::int64_t> rows_;
  Buffer<double> factors_;
};

}  // namespace dense
}  // namespace nd::detail::inline NDARRAY_TARGET

// Moving matrices into and out of the working memory of a decomposition.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/engine/problems.hpp>
#include <ndarray/loop/matrix.hpp>
#include <ndarray/loop/matrix_copy.hpp>

#include <algorithm>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace dense {

template <class T>
inline constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();
template <class T>
inline constexpr std::complex<T> not_a_number<std::complex<T>>{not_a_number<T>, not_a_number<T>};

template <class T>
T conjugate(const T& x) {
  if constexpr (Complex<T>) {
    return std::conj(x);
  } else {
    return x;
  }
}

/// A vector whose elements start with no value. A short one is not allocated.
template <class T>
class Buffer {
 public:
  explicit Buffer(std::int64_t size) : data_(reinterpret_cast<T*>(local_)) {
    if (const std::int64_t bytes = size * std::int64_t{sizeof(T)}; bytes > local_bytes)
      data_ = heap_.emplace(bytes).template data<T>();
  }
  [[nodiscard]] T* data() const { return data_; }
  T& operator[](std::int64_t index) const { return data_[index]; }

 private:
  static constexpr std::int64_t local_bytes = 1024;
  alignas(register_bytes) std::byte local_[local_bytes];
  std::optional<Scratch> heap_;
  T* data_;
};

/// Columns that are this long each start on a cache line.
inline constexpr std::int64_t aligned_rows = 96;

/// Columns that are a large power of two apart would evict each other from the cache.
constexpr std::int64_t padded(std::int64_t rows) { return rows < aligned_rows ? rows : (divide_up(rows, 8) | 1) * 8; }

/// A column-major matrix whose elements start with no value.
template <class T>
class Workspace : public Matrix<T> {
 public:
  Workspace(std::int64_t height, std::int64_t width)
      : Matrix<T>{nullptr, height, width, 1, padded(height)}, memory_(padded(height) * width) {
    this->data = memory_.data();
  }

 private:
  Buffer<T> memory_;
};

/// Calls `visit(element, row, column)` in the order of memory.
template <class T, class Visit>
void for_each(const Matrix<T>& m, const Visit& visit) {
  if (magnitude(m.row_stride) < magnitude(m.column_stride)) {
    for (std::int64_t j = 0; j < m.columns; ++j) {
      for (std::int64_t i = 0; i < m.rows; ++i) visit(m(i, j), i, j);
    }
  } else {
    for (std::int64_t i = 0; i < m.rows; ++i) {
      for (std::int64_t j = 0; j < m.columns; ++j) visit(m(i, j), i, j);
    }
  }
}

template <class T>
NDARRAY_NOINLINE void fill(const Matrix<T>& m, std::type_identity_t<T> value) {
  for_each(m, [&](T& x, std::int64_t /*row*/, std::int64_t /*column*/) { x = value; });
}

template <class T>
NDARRAY_NOINLINE void set_identity(const Matrix<T>& m) {
  fill(m, T{});
  for (std::int64_t i = 0; i < lesser(m.rows, m.columns); ++i) m(i, i) = T{1};
}

template <class T>
NDARRAY_NOINLINE void clear_below_diagonal(const Matrix<T>& m) {
  if (m.row_stride == 1) {
    for (std::int64_t j = 0; j < m.columns; ++j) {
      for (std::int64_t i = j + 1; i < m.rows; ++i) m.data[i + j * m.column_stride] = T{};
    }
  } else {
    for (std::int64_t i = 1; i < m.rows; ++i) {
      for (std::int64_t j = 0; j < lesser(i, m.columns); ++j) m(i, j) = T{};
    }
  }
}

/// Fills `to` from the top left corner of `from`.
template <class T>
NDARRAY_NOINLINE void copy(Matrix<T> to, std::type_identity_t<Matrix<const T>> from) {
  if (to.columns == 1 || (to.rows > 1 && to.column_stride != 1)) to = to.transposed(), from = from.transposed();
  const std::int64_t side = magnitude(from.column_stride) <= magnitude(from.row_stride) ? to.rows + to.columns : 64;
  for (std::int64_t i = 0; i < to.rows; i += side) {
    for (std::int64_t j = 0; j < to.columns; j += side) {
      const std::int64_t height = lesser(side, to.rows - i);
      const std::int64_t width = lesser(side, to.columns - j);
      copy_matrix(to.block(i, j, height, width), from.block(i, j, height, width));
    }
  }
}

/// From R and the reflectors in one matrix.
template <class T>
void store_r(const Qr<T>& problem, std::int64_t index, const Matrix<T>& packed, const T* tau) {
  copy(problem.r[index], packed);
  if (problem.tau == nullptr) return clear_below_diagonal(problem.r[index]);
  const std::int64_t count = lesser(problem.a.first.rows, problem.a.first.columns);
  std::copy_n(tau, count, problem.tau + index * count);
}

/// Those of a real matrix come packed: a conjugate pair shares two columns, one for each part.
template <class T>
void store_eigenvectors(const Matrix<std::complex<double>>& to, const Matrix<const T>& from,
                        const std::complex<double>* values) {
  if constexpr (Complex<T>) {
    copy(to, from);
  } else {
    for_each(to, [&](std::complex<double>& x, std::int64_t i, std::int64_t j) {
      const double side = values[j].imag();
      x = side > 0   ? std::complex(from(i, j), from(i, j + 1))
          : side < 0 ? std::complex(from(i, j - 1), -from(i, j))
                     : from(i, j);
    });
  }
}

}  // namespace dense
}  // namespace nd::detail::inline NDARRAY_TARGET

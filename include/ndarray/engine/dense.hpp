// Moving matrices into and out of the working memory of a decomposition.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/loop/copy.hpp>
#include <ndarray/loop/matrix.hpp>

#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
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

/// A vector whose elements start with no value.
template <class T>
class Buffer {
 public:
  explicit Buffer(std::int64_t size) : memory_(larger(size, 1) * std::int64_t{sizeof(T)}) {}
  [[nodiscard]] T* data() const { return memory_.data<T>(); }
  T& operator[](std::int64_t index) const { return data()[index]; }

 private:
  Scratch memory_;
};

/// A column-major matrix whose elements start with no value.
template <class T>
class Workspace : public Matrix<T> {
 public:
  // Columns that are a large power of two apart would evict each other from the cache.
  Workspace(std::int64_t height, std::int64_t width)
      : Matrix<T>{nullptr, height, width, 1, height % 128 == 0 ? height + 8 : height},
        memory_(this->column_stride * width) {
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
  const auto grid = [](const Matrix<const T>& m, std::int64_t row, std::int64_t column) {
    constexpr std::int64_t size = sizeof(T);
    return Grid{reinterpret_cast<char*>(const_cast<T*>(&m(row, column))), m.row_stride * size, m.column_stride * size};
  };
  const std::int64_t side = magnitude(from.column_stride) <= magnitude(from.row_stride) ? to.rows + to.columns : 64;
  for (std::int64_t i = 0; i < to.rows; i += side) {
    for (std::int64_t j = 0; j < to.columns; j += side) {
      copy_tile<sizeof(T)>(grid(to, i, j), grid(from, i, j), lesser(side, to.rows - i), lesser(side, to.columns - j));
    }
  }
}

/// Real eigenvectors as LAPACK and Eigen pack them: a conjugate pair shares two columns, one for each part.
inline void unpack_pairs(Matrix<std::complex<double>> to, Matrix<const double> packed,
                         const std::complex<double>* values) {
  for_each(to, [&](std::complex<double>& x, std::int64_t i, std::int64_t j) {
    const double side = values[j].imag();
    x = side > 0   ? std::complex(packed(i, j), packed(i, j + 1))
        : side < 0 ? std::complex(packed(i, j - 1), -packed(i, j))
                   : packed(i, j);
  });
}

}  // namespace dense
}  // namespace nd::detail::inline NDARRAY_TARGET

// Small matrices side by side: lane i of each register belongs to matrix i of a group. No lane affects another, so a
// matrix's result does not depend on its neighbours.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/loop/matrix.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace grouped {

inline constexpr std::int64_t max_side = 16;
inline constexpr std::int64_t width = lanes<double>;

using Reals = Batch<double>;
using Truths = Mask<double>;

/// Room for a group of matrices.
template <class V, std::int64_t Capacity = max_side * max_side>
struct Tile : Matrix<V> {
  Tile(std::int64_t height, std::int64_t length) : Matrix<V>{elements, height, length, length, 1} {}
  Tile(const Tile&) = delete;
  Tile& operator=(const Tile&) = delete;
  V elements[static_cast<std::size_t>(Capacity)];
};

/// The matrices from `first`. Lanes past `end` repeat the last one.
struct Group {
  [[nodiscard]] std::int64_t index(std::int64_t lane) const { return lesser(first + lane, end - 1); }
  std::int64_t first;
  std::int64_t end;
};

template <class T>
NDARRAY_KERNEL void gather(const Matrix<Batch<T>> to, const Stack<const T>& from, Group group) {
  const T* starts[width];
  for (std::int64_t lane = 0; lane < width; ++lane) starts[lane] = from[group.index(lane)].data;
  const Matrix<const T> first = from.first;
  for (std::int64_t i = 0; i < to.rows; ++i) {
    for (std::int64_t j = 0; j < to.columns; ++j) {
      const std::int64_t offset = i * first.row_stride + j * first.column_stride;
      const Reals real =
          generate<Reals>([&](std::size_t lane) NDARRAY_LAMBDA { return std::real(starts[lane][offset]); });
      if constexpr (Complex<T>) {
        to(i, j) = {real,
                    generate<Reals>([&](std::size_t lane) NDARRAY_LAMBDA { return starts[lane][offset].imag(); })};
      } else {
        to(i, j) = real;
      }
    }
  }
}

/// Fills each matrix of `to`, which lie `step` apart, from the top left corner of `from`.
template <class T>
NDARRAY_KERNEL void scatter(const Matrix<T> to, std::int64_t step, const Matrix<Batch<T>> from, Group group) {
  T* starts[width];
  for (std::int64_t lane = 0; lane < width; ++lane) starts[lane] = to.data + group.index(lane) * step;
  for (std::int64_t i = 0; i < to.rows; ++i) {
    for (std::int64_t j = 0; j < to.columns; ++j) {
      T values[width];
      from(i, j).store_unaligned(values);
      const std::int64_t offset = i * to.row_stride + j * to.column_stride;
      unroll<width>([&](auto lane) NDARRAY_LAMBDA { starts[lane][offset] = values[lane]; });
    }
  }
}

/// Outputs follow each other with no gaps.
template <class T>
void scatter(const Stack<T>& to, const Matrix<Batch<T>>& from, Group group) {
  scatter(to.first, to.first.rows * to.first.columns, from, group);
}

/// For `count` values to a matrix, `stride` apart in `from`.
template <class T>
void scatter(T* to, std::int64_t count, Batch<T>* from, std::int64_t stride, Group group) {
  scatter<T>({to, 1, count, count, 1}, count, {from, 1, count, 0, stride}, group);
}

}  // namespace grouped
}  // namespace nd::detail::inline NDARRAY_TARGET

// Small matrices side by side: lane i of each register belongs to matrix i of a group. No lane affects another, so a
// matrix's result does not depend on its neighbours.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/lanes.hpp>
#include <ndarray/loop/matrix.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>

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

// Arithmetic that reads the same for real and complex registers.

template <class V>
NDARRAY_STEP V from_real(const Reals& x) {
  if constexpr (lane::Complexes<V>) {
    return V(x, Reals(0.0));
  } else {
    return x;
  }
}

/// Applies `function` to the real part, and to the imaginary one if there is one.
template <class V, class Function>
NDARRAY_STEP V each_part(const V& x, const Function& function) {
  if constexpr (lane::Complexes<V>) {
    return V(function(x.real()), function(x.imag()));
  } else {
    return function(x);
  }
}

template <class V>
NDARRAY_STEP V times(const V& x, const Reals& factor) {
  return each_part(x, [&](const Reals& part) NDARRAY_LAMBDA { return part * factor; });
}

template <class V>
NDARRAY_STEP V over(const V& x, const Reals& divisor) {
  return each_part(x, [&](const Reals& part) NDARRAY_LAMBDA { return part / divisor; });
}

template <class V>
NDARRAY_STEP V conjugate(const V& x) {
  if constexpr (lane::Complexes<V>) {
    return V(x.real(), -x.imag());
  } else {
    return x;
  }
}

template <class V>
NDARRAY_STEP Reals squared(const V& x) {
  if constexpr (lane::Complexes<V>) {
    return x.real() * x.real() + x.imag() * x.imag();
  } else {
    return x * x;
  }
}

/// x - a b
template <class V>
NDARRAY_STEP V less_product(const V& x, const V& a, const V& b) {
  if constexpr (lane::Complexes<V>) {
    return V(x.real() - a.real() * b.real() + a.imag() * b.imag(),
             x.imag() - a.real() * b.imag() - a.imag() * b.real());
  } else {
    return x - a * b;
  }
}

/// The magnitude by which LAPACK chooses pivots.
template <class V>
NDARRAY_STEP Reals weight(const V& x) {
  if constexpr (lane::Complexes<V>) {
    return xsimd::abs(x.real()) + xsimd::abs(x.imag());
  } else {
    return xsimd::abs(x);
  }
}

/// A power of two near `size`, whose reciprocal is exact too.
NDARRAY_STEP Reals unit_of(const Reals& size) {
  const Reals power = size & Reals(std::numeric_limits<double>::infinity());
  return xsimd::min(xsimd::max(power, Reals(0x1p-1022)), Reals(0x1p1022));
}

template <class V>
NDARRAY_STEP Reals unit_of(const Matrix<V>& m) {
  Reals largest(0.0);
  for (std::int64_t j = 0; j < m.columns; ++j) {
    for (std::int64_t i = 0; i < m.rows; ++i) largest = xsimd::max(largest, weight(m(i, j)));
  }
  return unit_of(largest);
}

/// Exactly one for equal arguments, so that equal rows cancel.
template <class V>
NDARRAY_STEP V quotient(const V& x, const V& divisor) {
  if constexpr (lane::Complexes<V>) {
    const Reals factor = 1.0 / unit_of(weight(divisor));
    const V scaled = times(divisor, factor);
    return over(lane::multiply(times(x, factor), conjugate(scaled)), lane::multiply(scaled, conjugate(scaled)).real());
  } else {
    return x / divisor;
  }
}

template <class V>
NDARRAY_STEP void swap_where(const Truths& chosen, V& a, V& b) {
  const V first = a;
  a = lane::select(chosen, b, a);
  b = lane::select(chosen, first, b);
}

template <class V>
NDARRAY_STEP void set_identity(const Matrix<V>& m) {
  for (std::int64_t i = 0; i < m.rows; ++i) {
    for (std::int64_t j = 0; j < m.columns; ++j) m(i, j) = from_real<V>(i == j ? 1.0 : 0.0);
  }
}

}  // namespace grouped
}  // namespace nd::detail::inline NDARRAY_TARGET

// The short reflectors that Francis's iteration chases down a Hessenberg matrix.
#pragma once

#include <ndarray/engine/cpu/columns.hpp>
#include <ndarray/loop/threads.hpp>

#include <cmath>
#include <complex>
#include <cstdint>
#include <new>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

/// A reflector of three elements, or of two if the last is zero.
template <class T>
struct Bulge {
  NDARRAY_STEP Bulge(T x, T y, T z) : head(x) {
    if (y == T{} && z == T{}) return;
    const double size = weight(x) + weight(y) + weight(z);
    const double unit = size > 0x1p-400 ? 1 : 0x1p-600;
    if (unit != 1) x /= unit, y /= unit, z /= unit;
    const double beta = -std::copysign(std::sqrt(std::norm(x) + std::norm(y) + std::norm(z)), std::real(x));
    const T inverse = Complex<T> ? conjugate(x - beta) / std::norm(x - beta) : T{1 / std::real(x - beta)};
    head = beta * unit;
    tau = (beta - x) / beta;
    second = y * inverse;
    third = z * inverse;
  }

  /// Multiplies the rows from `row` by the adjoint, in the columns from `first` to `last`.
  template <int Size>
  NDARRAY_STEP void on_rows(const Matrix<T>& m, std::int64_t row, std::int64_t first, std::int64_t last) const {
    const auto times = [](const T& a, const T& b) NDARRAY_LAMBDA {
      if constexpr (Complex<T>) {
        return T(a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real());
      } else {
        return a * b;
      }
    };
    for (std::int64_t j = first; j < last; ++j) {
      T* x = m.data + row + j * m.column_stride;
      T sum = x[0] + times(conjugate(second), x[1]);
      if constexpr (Size == 3) sum += times(conjugate(third), x[2]);
      sum = times(conjugate(tau), sum);
      x[0] -= sum;
      x[1] -= times(second, sum);
      if constexpr (Size == 3) x[2] -= times(third, sum);
    }
  }

  /// Multiplies `count` rows of the columns from `x`.
  template <int Size>
  NDARRAY_STEP void on_columns(T* x, std::int64_t stride, std::int64_t count) const {
    double* const columns[3] = {reals(x), reals(x + stride), reals(x + (Size - 1) * stride)};
    const T factors[3] = {-tau, -tau * conjugate(second), -tau * conjugate(third)};
    for_each_line<T>(count, [&](auto at) NDARRAY_LAMBDA {
      Line sum = add_times(load(columns[0], at), second, load(columns[1], at));
      if constexpr (Size == 3) sum = add_times(sum, third, load(columns[2], at));
      unroll<Size>([&](auto j)
                       NDARRAY_LAMBDA { store(columns[j], at, add_times(load(columns[j], at), factors[j], sum)); });
    });
  }

  T head;
  T tau{};
  T second{};
  T third{};
};

/// Reflectors that wait to multiply the columns of `z`. A band of its rows then stays in the cache for many sweeps.
template <class T>
class BulgeQueue {
 public:
  explicit BulgeQueue(const Matrix<T>& z) : z_(z), capacity_(z.rows > band ? 32 * z.rows : 12), entries_(capacity_) {}

  /// For `size` columns from `first`.
  NDARRAY_STEP void push(const Bulge<T>& bulge, std::int64_t first, int size) {
    if (z_.rows == 0) return;
    if (count_ == capacity_) flush();
    new (&entries_[count_++]) Entry{bulge, static_cast<std::int32_t>(first), size};
  }

  NDARRAY_NOINLINE void flush() {
    parallel_for(divide_up(z_.rows, band), threads_for(z_.rows * count_, 2), [&](std::int64_t begin, std::int64_t end) {
      for (; begin < end; ++begin) apply(&z_(begin * band, 0), lesser(band, z_.rows - begin * band));
    });
    count_ = 0;
  }

 private:
  static constexpr std::int64_t band = 64 / parts<T>;

  struct Entry {
    Bulge<T> bulge;
    std::int32_t first;
    int size;
  };

  NDARRAY_KERNEL void apply(T* top, std::int64_t height) const {
    const std::int64_t stride = z_.column_stride;
    for (std::int64_t i = 0; i < count_; ++i) {
      const auto [bulge, first, size] = entries_[i];
      size == 3 ? bulge.template on_columns<3>(top + first * stride, stride, height)
                : bulge.template on_columns<2>(top + first * stride, stride, height);
    }
  }

  Matrix<T> z_;
  std::int64_t capacity_;
  std::int64_t count_ = 0;
  Buffer<Entry> entries_;
};

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

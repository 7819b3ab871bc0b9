// Points: a complex number in each lane, with the parts in separate registers. Their arithmetic needs no shuffles.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/loop/operand.hpp>

#include <complex>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier {

template <class T>
struct Point {
  Batch<T> re;
  Batch<T> im;

  NDARRAY_STEP friend Point operator+(const Point& a, const Point& b) { return {a.re + b.re, a.im + b.im}; }
  NDARRAY_STEP friend Point operator-(const Point& a, const Point& b) { return {a.re - b.re, a.im - b.im}; }
  NDARRAY_STEP friend Point operator*(const Point& a, const Batch<T>& b) { return {a.re * b, a.im * b}; }
  NDARRAY_STEP friend Point operator*(const Point& a, const Point& b) {
    return {xsimd::fms(a.re, b.re, a.im * b.im), xsimd::fma(a.re, b.im, a.im * b.re)};
  }

  /// It subtracts, so that terms which cancel print as 0 and not as -0.
  [[nodiscard]] NDARRAY_STEP Point conjugate() const { return {re, Batch<T>(0) - im}; }
  [[nodiscard]] NDARRAY_STEP Point conjugate_if(bool wanted) const { return wanted ? conjugate() : *this; }

  /// This minus i times `other`, and this plus i times `other`.
  [[nodiscard]] NDARRAY_STEP Point minus_i(const Point& other) const { return {re + other.im, im - other.re}; }
  [[nodiscard]] NDARRAY_STEP Point plus_i(const Point& other) const { return {re - other.im, im + other.re}; }

  [[nodiscard]] NDARRAY_STEP Point plus_scaled(const Point& other, const Batch<T>& factor) const {
    return {xsimd::fma(other.re, factor, re), xsimd::fma(other.im, factor, im)};
  }
};

template <class T>
NDARRAY_STEP Point<T> broadcast(const std::complex<T>& value) {
  return {Batch<T>(value.real()), Batch<T>(value.imag())};
}

/// The real and imaginary registers of points, in turn.
template <class T>
Batch<T>* registers_of(Point<T>* points) {
  return reinterpret_cast<Batch<T>*>(points);
}

/// `count` values, or a register's worth if that is fewer.
template <class T>
NDARRAY_STEP Batch<T> load_up_to(const T* data, std::int64_t count) {
  return count >= lanes<T> ? load(data, Full{0}) : load(data, Part{0, count});
}

template <class T>
NDARRAY_STEP void store_up_to(T* data, std::int64_t count, const Batch<T>& values) {
  count >= lanes<T> ? store(data, Full{0}, values) : store(data, Part{0, count}, values);
}

/// Moves up to a register's worth of complex numbers, in whole or masked registers.
template <class T>
NDARRAY_KERNEL void move_few(std::complex<T>* to, std::int64_t to_count, const std::complex<T>* from,
                             std::int64_t from_count) {
  for (std::int64_t start = 0; start < 2 * to_count; start += lanes<T>) {
    const std::int64_t left = 2 * from_count - start;
    store_up_to(reinterpret_cast<T*>(to) + start, 2 * to_count - start,
                left > 0 ? load_up_to(reinterpret_cast<const T*>(from) + start, left) : Batch<T>(0));
  }
}

/// `count` neighbours, one to a lane. The other lanes are zero.
template <class T>
NDARRAY_STEP Point<T> load_point(const std::complex<T>* data, std::int64_t count) {
  Point<T> padded;
  if (count < lanes<T>) {
    move_few(reinterpret_cast<std::complex<T>*>(&padded), lanes<T>, data, count);
    data = reinterpret_cast<const std::complex<T>*>(&padded);
  }
  const auto value = load(data, Full{0});
  return {value.real(), value.imag()};
}

template <class T>
NDARRAY_STEP void store_point(std::complex<T>* data, std::int64_t count, const Point<T>& point) {
  Point<T> padded;
  auto* const target = count < lanes<T> ? reinterpret_cast<std::complex<T>*>(&padded) : data;
  store(target, Full{0}, Batch<std::complex<T>>(point.re, point.im));
  if (count < lanes<T>) move_few(data, count, target, count);
}

/// A real transform of length 2h is a complex one of length h, on pairs of samples. This turns terms k and h - k of
/// either into those of the other, at twice their size unless `factor` is a half. `turn` comes from FoldPlan.
template <class T>
NDARRAY_STEP void fold_pair(Point<T>& low, Point<T>& high, const Point<T>& turn, const Batch<T>& factor) {
  const Point<T> a = low * factor;
  const Point<T> b = high * factor;
  const Point<T> sum{a.re + b.re, a.im - b.im};
  const Point<T> turned = Point<T>{a.re - b.re, a.im + b.im} * turn;
  low = sum + turned;
  high = (sum - turned).conjugate();
}

}  // namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier

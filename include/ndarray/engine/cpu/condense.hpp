// Reflectors that make a matrix tridiagonal, bidiagonal or Hessenberg. What they do to the rest of it is put off, and
// then done for many at once by one product.
#pragma once

#include <ndarray/engine/cpu/reflectors.hpp>
#include <ndarray/engine/cpu/times_vector.hpp>

#include <algorithm>
#include <complex>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

/// One side of the changes that are put off: the true matrix is the stored one less left right^H.
template <class T>
struct Pending : Workspace<T> {
  static constexpr std::int64_t capacity = 48;

  explicit Pending(std::int64_t height) : Workspace<T>(height, height > 200 ? capacity : 16) {}

  /// The first `count` columns, from a row on.
  [[nodiscard]] Matrix<T> from(std::int64_t row, std::int64_t count) const {
    return leading_columns(corner<T>(*this, row, 0), count);
  }
};

/// y -= own (row `row` of other)^H
template <class T>
void correct_line(T* y, const Matrix<T>& own, const Matrix<T>& other, std::int64_t row) {
  T factors[Pending<T>::capacity];
  for (std::int64_t k = 0; k < own.columns; ++k) factors[k] = -conjugate(other(row, k));
  add_columns(y, own, factors);
}

/// y = tau (y - own other^H x)
template <class T>
void correct_product(T* y, T tau, const Matrix<T>& own, const Matrix<T>& other, const T* x) {
  T factors[Pending<T>::capacity];
  dot_columns(factors, other, x);
  for (std::int64_t k = 0; k < own.columns; ++k) factors[k] = -factors[k];
  add_columns(y, own, factors);
  multiply_by(y, tau, own.rows);
}

/// Makes a reflector in x, and writes out its whole vector.
template <class T>
T make_reflector(T* x, std::int64_t count, T* vector) {
  const T tau = make_reflector(x, count);
  std::copy_n(x, count, vector);
  *vector = T{1};
  return tau;
}

/// From the lower triangle. The reflectors are left below the first row.
template <class T>
void tridiagonalise(const Matrix<T>& a, double* diagonal, double* beside, T* tau) {
  const std::int64_t n = a.rows;
  const Pending<T> left(n);
  const Pending<T> right(n);
  for (std::int64_t j = 0, used = 0; j < n; ++j, used += 2) {
    if (used == left.columns) {
      update(corner(a, j, j), Update::subtract_lower, left.from(j, used), adjoint(right.from(j, used)));
      used = 0;
    }
    correct_line<T>(&a(j, j), left.from(j, used), right, j);
    diagonal[j] = std::real(a(j, j));
    const std::int64_t rest = n - j - 1;
    if (rest == 0) break;
    T* v = &left(j + 1, used);
    T* w = &left(j + 1, used + 1);
    tau[j] = make_reflector(&a(j + 1, j), rest, v);
    beside[j] = std::real(a(j + 1, j));
    hermitian_times_vector(w, corner(a, j + 1, j + 1), v);
    correct_product(w, tau[j], left.from(j + 1, used), right.from(j + 1, used), v);
    add_multiple(w, -0.5 * tau[j] * dot(w, v, rest), v, rest);
    std::copy_n(w, rest, &right(j + 1, used));
    std::copy_n(v, rest, &right(j + 1, used + 1));
  }
}

/// For a matrix that is no wider than tall. The reflectors of its columns are left in it, and those of its rows below
/// the first row of `across`.
template <class T>
void bidiagonalise(const Matrix<T>& a, double* diagonal, double* beside, T* tau, const Matrix<T>& across,
                   T* tau_across) {
  const Pending<T> left(a.rows);
  const Pending<T> right(a.columns);
  for (std::int64_t j = 0, used = 0; j < a.columns; ++j, used += 2) {
    if (used == right.columns) {
      update(corner(a, j, j), Update::subtract, left.from(j, used), adjoint(right.from(j, used)));
      used = 0;
    }
    correct_line<T>(&a(j, j), left.from(j, used), right, j);
    T* u = &left(j, used);
    tau[j] = make_reflector(&a(j, j), a.rows - j, u);
    diagonal[j] = std::real(a(j, j));
    const std::int64_t rest = a.columns - j - 1;
    if (rest == 0) break;
    dot_columns(&right(j + 1, used), corner(a, j, j + 1), u);
    correct_product(&right(j + 1, used), tau[j], right.from(j + 1, used), left.from(j, used), u);

    T* row = &across(j + 1, j);
    for (std::int64_t k = 0; k < rest; ++k) row[k] = conjugate(a(j, j + 1 + k));
    correct_line<T>(row, right.from(j + 1, used + 1), left, j);
    T* v = &right(j + 1, used + 1);
    tau_across[j] = make_reflector(row, rest, v);
    beside[j] = std::real(*row);
    times_vector(&left(j + 1, used + 1), corner(a, j + 1, j + 1), v);
    correct_product(&left(j + 1, used + 1), tau_across[j], left.from(j + 1, used + 1), right.from(j + 1, used + 1), v);
  }
}

/// The reflectors are left below the first row.
template <class T>
void make_hessenberg(const Matrix<T>& a, T* tau) {
  const std::int64_t n = a.rows;
  const Pending<T> left(n);
  const Pending<T> right(n);
  for (std::int64_t j = 0, used = 0; j < n; ++j, used += 2) {
    if (used == left.columns) {
      update(corner(a, 0, j), Update::subtract, left.from(0, used), adjoint(right.from(j, used)));
      used = 0;
    }
    correct_line<T>(&a(0, j), left.from(0, used), right, j);
    const std::int64_t rest = n - j - 1;
    if (rest == 0) break;
    T* v = &right(j + 1, used);
    tau[j] = make_reflector(&a(j + 1, j), rest, v);
    times_vector(&left(0, used), corner(a, 0, j + 1), v);
    correct_product(&left(0, used), tau[j], left.from(0, used), right.from(j + 1, used), v);
    std::copy_n(v, rest, std::fill_n(&left(0, used + 1), j + 1, T{}));
    dot_columns(&right(j + 1, used + 1), corner(a, j + 1, j + 1), v);
    correct_product(&right(j + 1, used + 1), tau[j], right.from(j + 1, used + 1), left.from(j + 1, used + 1), v);
  }
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

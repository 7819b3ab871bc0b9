// LU and Cholesky of column-major matrices, by halving them until a panel is narrow.
#pragma once

#include <ndarray/engine/cpu/update.hpp>
#include <ndarray/engine/problems.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

inline constexpr std::int64_t narrow = 16;

constexpr std::int64_t first_half(std::int64_t count) { return divide_up(count, 2 * narrow) * narrow; }

template <class T>
Matrix<T> reversed_columns(const Matrix<T>& m) {
  return {&m(0, m.columns - 1), m.rows, m.columns, m.row_stride, -m.column_stride};
}

/// Replaces x by x / upper. The diagonal counts as ones if `unit`.
template <class T>
void divide_by_upper(const Matrix<T>& x, const Matrix<T>& upper, bool unit) {
  const std::int64_t n = x.columns;
  if (n > narrow) {
    const std::int64_t half = first_half(n);
    divide_by_upper(leading_columns(x, half), upper, unit);
    update(corner(x, 0, half), Update::subtract, leading_columns(x, half), upper.block(0, half, half, n - half));
    return divide_by_upper(corner(x, 0, half), upper.block(half, half, n - half, n - half), unit);
  }
  T factors[narrow];
  for (std::int64_t j = 0; j < n; ++j) {
    for (std::int64_t k = 0; k < j; ++k) factors[k] = -upper(k, j);
    add_columns(&x(0, j), leading_columns(x, j), factors);
    if (!unit) divide_by(&x(0, j), upper(j, j), x.rows);
  }
}

/// Exchanges row i with `rows[i]`, for each i from `first` to `last`.
template <class T>
void exchange_rows(const Matrix<T> m, const std::int64_t* rows, std::int64_t first, std::int64_t last) {
  for (std::int64_t j = 0; j < m.columns; ++j) {
    T* x = &m(0, j);
    for (std::int64_t i = first; i < last; ++i) std::swap(x[i], x[rows[i]]);
  }
}

/// The first of the heaviest elements.
template <class T>
NDARRAY_KERNEL std::int64_t heaviest(const T* x, std::int64_t count) {
  const auto weights = [&](auto at) NDARRAY_LAMBDA {
    const Line line = load(reals(x), at);
    return Complex<T> ? xsimd::abs(line) + xsimd::abs(turned(line)) : xsimd::abs(line);
  };
  Line best(0.0);
  for_each_line<T>(count, [&](auto at) NDARRAY_LAMBDA { best = xsimd::max(best, weights(at)); });
  const double largest = xsimd::reduce_max(best);
  std::int64_t i = 0;
  for (constexpr std::int64_t step = lanes<double> / parts<T>; i + step < count; i += step) {
    if (!xsimd::all(weights(Full{i * parts<T>}) < Line(largest))) break;
  }
  while (i + 1 < count && weight(x[i]) < largest) ++i;
  return i;
}

/// P a = L U for a matrix that is no wider than tall. Returns false if a pivot is zero.
template <class T>
bool factor_lu(const Matrix<T>& a, std::int64_t* rows) {
  const std::int64_t n = a.columns;
  bool regular = true;
  if (n > narrow) {
    const std::int64_t half = first_half(n);
    regular = factor_lu(leading_columns(a, half), rows);
    exchange_rows(corner(a, 0, half), rows, 0, half);
    const Matrix<T> top = a.block(0, half, half, n - half);
    {
      const Workspace<T> across(top.columns, half);
      dense::copy<T>(across, top.transposed());
      divide_by_upper<T>(across, a.transposed(), true);
      dense::copy(top, across.transposed());
    }
    update(corner(a, half, half), Update::subtract, a.block(half, 0, a.rows - half, half), top);
    regular &= factor_lu(corner(a, half, half), rows + half);
    for (std::int64_t i = half; i < n; ++i) rows[i] += half;
    exchange_rows(leading_columns(a, half), rows, half, n);
    return regular;
  }
  T factors[narrow];
  for (std::int64_t j = 0; j < n; ++j) {
    T* x = &a(0, j);
    for (std::int64_t k = 0; k < j; ++k) {
      T sum = x[k];
      for (std::int64_t i = 0; i < k; ++i) sum += a(k, i) * factors[i];
      factors[k] = -(x[k] = sum);
    }
    add_columns(x + j, a.block(j, 0, a.rows - j, j), factors);
    rows[j] = j + heaviest(x + j, a.rows - j);
    exchange_rows(a, rows, j, j + 1);
    regular &= x[j] != T{};
    if (x[j] != T{}) divide_by(x + j + 1, x[j], a.rows - j - 1);
  }
  return regular;
}

/// For the lower trapezoid of a matrix that is no wider than tall. Returns false if a pivot is zero or negative.
template <class T>
bool factor_cholesky(const Matrix<T>& a) {
  const std::int64_t n = a.columns;
  if (n > narrow) {
    const std::int64_t half = first_half(n);
    if (!factor_cholesky(leading_columns(a, half))) return false;
    update(corner(a, half, half), Update::subtract_lower, a.block(half, 0, a.rows - half, half),
           adjoint(a.block(half, 0, n - half, half)));
    return factor_cholesky(corner(a, half, half));
  }
  T factors[narrow];
  for (std::int64_t j = 0; j < n; ++j) {
    for (std::int64_t k = 0; k < j; ++k) factors[k] = -conjugate(a(j, k));
    add_columns(&a(j, j), a.block(j, 0, a.rows - j, j), factors);
    if (std::real(a(j, j)) <= 0) return false;
    const double pivot = std::sqrt(std::real(a(j, j)));
    divide_by(&a(j, j) + 1, pivot, a.rows - j - 1);
    a(j, j) = pivot;
  }
  return true;
}

template <class T>
bool decompose(const Solve<T>& problem, std::int64_t index) {
  const std::int64_t n = problem.a.first.rows;
  const Workspace<T> a(n, n);
  const Buffer<std::int64_t> rows(n);
  const Matrix<T> x = problem.x[index];
  dense::copy<T>(a, problem.a[index]);
  if (!factor_lu<T>(a, rows.data())) return dense::fill(x, dense::not_a_number<T>), false;
  const bool few = x.columns < 8;
  const Workspace<T> b(few ? n : x.columns, few ? x.columns : n);
  const Matrix<T> upright = few ? Matrix<T>(b) : b.transposed();
  dense::copy(upright, problem.b[index]);
  if (few) {
    exchange_rows<T>(b, rows.data(), 0, n);
    for (std::int64_t i = 0; i + 1 < n; ++i) {
      for (std::int64_t j = 0; j < b.columns; ++j) add_multiple(&b(i + 1, j), -b(i, j), &a(i + 1, i), n - i - 1);
    }
    for (std::int64_t i = n - 1; i >= 0; --i) {
      for (std::int64_t j = 0; j < b.columns; ++j) add_multiple(&b(0, j), -(b(i, j) /= a(i, i)), &a(0, i), i);
    }
  } else {
    for (std::int64_t i = 0; i < n; ++i) {
      if (rows[i] != i) std::swap_ranges(&b(0, i), &b(0, i) + b.rows, &b(0, rows[i]));
    }
    divide_by_upper<T>(b, a.transposed(), true);
    divide_by_upper(reversed_columns<T>(b), reversed_columns(reversed_columns<T>(a).transposed()), false);
  }
  dense::copy(x, upright);
  return true;
}

template <class T>
bool decompose(const Pivots<T>& problem, std::int64_t index) {
  const std::int64_t n = problem.a.first.rows;
  const Workspace<T> a(n, n);
  const Buffer<std::int64_t> rows(n);
  dense::copy<T>(a, problem.a[index]);
  factor_lu<T>(a, rows.data());
  for (std::int64_t i = 0; i < n; ++i) problem.pivots[index * n + i] = rows[i] == i ? a(i, i) : -a(i, i);
  return true;
}

template <class T>
bool decompose(const Cholesky<T>& problem, std::int64_t index) {
  const Workspace<T> a(problem.a.first.rows, problem.a.first.rows);
  dense::copy<T>(a, problem.a[index]);
  if (!factor_cholesky<T>(a)) return false;
  dense::clear_below_diagonal(a.transposed());
  dense::copy(problem.lower[index], a);
  return true;
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

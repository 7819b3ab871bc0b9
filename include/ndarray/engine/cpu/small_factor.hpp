// LU, Cholesky and QR of a group of small matrices.
#pragma once

#include <ndarray/engine/cpu/small_arithmetic.hpp>
#include <ndarray/engine/cpu/small_matrices.hpp>
#include <ndarray/engine/dense.hpp>
#include <ndarray/engine/problems.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace grouped {

/// Makes the leading square upper triangular, and returns the lanes where it is singular. A row that moves up is
/// negated, which keeps the determinant.
template <class V>
NDARRAY_KERNEL Truths eliminate(const Matrix<V> m) {
  Truths singular(false);
  for (std::int64_t k = 0; k < m.rows; ++k) {
    Reals best = weight(m(k, k));
    Reals row(0.0);
    for (std::int64_t i = k + 1; i < m.rows; ++i) {
      const Truths better = weight(m(i, k)) > best;
      best = xsimd::select(better, weight(m(i, k)), best);
      row = xsimd::select(better, Reals(static_cast<double>(i)), row);
    }
    for (std::int64_t i = k + 1; i < m.rows; ++i) {
      const Truths chosen = row == Reals(static_cast<double>(i));
      if (xsimd::none(chosen)) continue;
      for (std::int64_t j = k; j < m.columns; ++j) {
        const V old = m(k, j);
        m(k, j) = lane::select(chosen, -m(i, j), old);
        m(i, j) = lane::select(chosen, old, m(i, j));
      }
    }
    singular = singular || best == Reals(0.0);
    const V pivot = lane::select(best == Reals(0.0), from_real<V>(1.0), m(k, k));
    for (std::int64_t i = k + 1; i < m.rows; ++i) {
      const V factor = quotient(m(i, k), pivot);
      for (std::int64_t j = k + 1; j < m.columns; ++j) m(i, j) = less_product(m(i, j), factor, m(k, j));
    }
  }
  return singular;
}

template <class T>
NDARRAY_KERNEL bool decompose(const Solve<T>& problem, Group group) {
  using V = Batch<T>;
  const std::int64_t n = problem.a.first.rows;
  const std::int64_t count = problem.b.first.columns;
  Tile<V, 2 * max_side * max_side> both(n, n + count);
  const Matrix<V> a = both.block(0, 0, n, n);
  const Matrix<V> x = both.block(0, n, n, count);
  gather(a, problem.a, group);
  gather(x, problem.b, group);
  const Truths singular = eliminate<V>(both);
  for (std::int64_t i = n - 1; i >= 0; --i) {
    const V pivot = lane::select(singular, V(dense::not_a_number<T>), a(i, i));
    for (std::int64_t k = n - 1; k > i; --k) {
      const V factor = a(i, k);
      for (std::int64_t j = 0; j < count; ++j) x(i, j) = less_product(x(i, j), factor, x(k, j));
    }
    // Adding zero undoes the signs that negated rows give to zeros.
    for (std::int64_t j = 0; j < count; ++j) x(i, j) = quotient(x(i, j), pivot) + from_real<V>(0.0);
  }
  scatter(problem.x, x, group);
  return xsimd::none(singular);
}

template <class T>
bool decompose(const Pivots<T>& problem, Group group) {
  const std::int64_t n = problem.a.first.rows;
  Tile<Batch<T>> a(n, n);
  gather(a, problem.a, group);
  eliminate<Batch<T>>(a);
  scatter(problem.pivots, n, a.data, n + 1, group);
  return true;
}

template <class T>
NDARRAY_KERNEL bool decompose(const Cholesky<T>& problem, Group group) {
  using V = Batch<T>;
  const std::int64_t n = problem.a.first.rows;
  Tile<V> tile(n, n);
  const Matrix<V> a = tile;
  gather(a, problem.a, group);
  for (std::int64_t j = 0; j < n; ++j) {
    Reals pivot = xsimd::real(a(j, j));
    for (std::int64_t k = 0; k < j; ++k) pivot -= squared(a(j, k));
    if (xsimd::any(pivot <= Reals(0.0))) return false;
    pivot = xsimd::sqrt(pivot);
    a(j, j) = from_real<V>(pivot);
    for (std::int64_t i = j + 1; i < n; ++i) {
      V sum = a(i, j);
      for (std::int64_t k = 0; k < j; ++k) sum -= a(i, k) * conjugate(a(j, k));
      a(i, j) = over(sum, pivot);
      a(j, i) = from_real<V>(0.0);
    }
  }
  scatter(problem.lower, a, group);
  return true;
}

/// Applies I - tau v v^H to the columns of `m` from `first`, where v is column k of `reflectors` from a one in row k.
template <class V>
NDARRAY_STEP void reflect(const Matrix<V>& m, std::int64_t first, const Matrix<V>& reflectors, std::int64_t k, V tau) {
  for (std::int64_t j = first; j < m.columns; ++j) {
    V sum = m(k, j);
    for (std::int64_t i = k + 1; i < m.rows; ++i) sum += conjugate(reflectors(i, k)) * m(i, j);
    sum *= tau;
    m(k, j) -= sum;
    for (std::int64_t i = k + 1; i < m.rows; ++i) m(i, j) -= sum * reflectors(i, k);
  }
}

/// Leaves R and the reflectors in `a`, and fills `q`, which may have no columns.
template <class V>
NDARRAY_KERNEL void triangulate(const Matrix<V> a, V* tau, const Matrix<V> q) {
  const std::int64_t count = lesser(a.rows, a.columns);
  for (std::int64_t k = 0; k < count; ++k) {
    const Reals unit = unit_of(a.block(k, k, a.rows - k, 1));
    const Reals factor = 1.0 / unit;
    const V head = times(a(k, k), factor);
    Reals sum = squared(head);
    Truths done =
        lane::equal(a(k, k), from_real<V>(xsimd::real(a(k, k)))) || Truths(a.rows == k + 1 && !lane::Complexes<V>);
    for (std::int64_t i = k + 1; i < a.rows; ++i) {
      done = done && weight(a(i, k)) == Reals(0.0);
      sum += squared(a(i, k) = times(a(i, k), factor));
    }
    const Reals beta = -xsimd::copysign(xsimd::sqrt(sum), xsimd::real(head));
    const V gap = head - from_real<V>(beta);
    const V inverse = lane::select(done, from_real<V>(0.0), over(conjugate(gap), squared(gap)));
    for (std::int64_t i = k + 1; i < a.rows; ++i) a(i, k) *= inverse;
    tau[k] = lane::select(done, from_real<V>(0.0), over(gap, -beta));
    a(k, k) = lane::select(done, a(k, k), from_real<V>(beta * unit));
    reflect(a, k + 1, a, k, conjugate(tau[k]));
  }
  set_identity(q);
  for (std::int64_t k = count - 1; k >= 0; --k) reflect(q, k, a, k, tau[k]);
}

template <class T>
bool decompose(const Qr<T>& problem, Group group) {
  using V = Batch<T>;
  Tile<V> a(problem.a.first.rows, problem.a.first.columns);
  Tile<V> q(a.rows, wanted(problem.q) ? problem.q.first.columns : 0);
  V tau[max_side];
  gather(a, problem.a, group);
  triangulate<V>(a, tau, q);
  if (problem.tau != nullptr) {
    scatter(problem.tau, lesser(a.rows, a.columns), tau, 1, group);
  } else {
    for (std::int64_t i = 1; i < a.rows; ++i) {
      for (std::int64_t j = 0; j < lesser(i, a.columns); ++j) a(i, j) = from_real<V>(0.0);
    }
  }
  scatter(problem.r, a, group);
  if (wanted(problem.q)) scatter(problem.q, q, group);
  return true;
}

}  // namespace grouped
}  // namespace nd::detail::inline NDARRAY_TARGET

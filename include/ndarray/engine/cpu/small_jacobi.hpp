// Eigenvalues and singular values of a group of small matrices, by Jacobi's rotations. A lane that has converged is
// rotated by exactly the identity while it waits for the others, which can change only the signs of its zeros.
#pragma once

#include <ndarray/engine/cpu/small_arithmetic.hpp>
#include <ndarray/engine/cpu/small_factor.hpp>
#include <ndarray/engine/cpu/small_matrices.hpp>
#include <ndarray/engine/problems.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace grouped {

/// Beyond this many columns, one matrix alone would be slower than by the methods for large ones.
inline constexpr std::int64_t max_rotated = 8;

/// Convergence is quadratic, and takes under ten.
inline constexpr int max_sweeps = 40;

/// Squares below this are nothing beside a matrix of unit size, and their products do not underflow.
inline constexpr double negligible = 1e-120;

/// The rotation that makes [[p, g], [conj(g), q]] diagonal in the `active` lanes.
template <class V>
struct Rotation {
  NDARRAY_STEP Rotation(const Reals& p, const Reals& q, const V& g, const Truths& active) {
    const Reals half = (q - p) * 0.5;
    const Reals root = xsimd::sqrt(half * half + squared(g));
    const Reals ratio = xsimd::select(active, 1.0 / (half + xsimd::select(half < Reals(0.0), -root, root)), Reals(0.0));
    shift = ratio * squared(g);
    cosine = 1.0 / xsimd::sqrt(1.0 + ratio * shift);
    sine = times(g, cosine * ratio);
  }

  NDARRAY_STEP void apply(V& p, V& q) const {
    const V first = p;
    p = times(first, cosine) - conjugate(sine) * q;
    q = times(q, cosine) + sine * first;
  }

  NDARRAY_STEP void apply(const Matrix<V>& m, std::int64_t p, std::int64_t q) const {
    for (std::int64_t i = 0; i < m.rows; ++i) apply(m(i, p), m(i, q));
  }

  Reals shift;  // What the diagonal loses at p and gains at q.
  Reals cosine;
  V sine;
};

/// Calls `rotate(p, q)` on all pairs until it returns false for each. Neighbours in this order seldom share an index,
/// so the processor overlaps them.
template <class Rotate>
NDARRAY_STEP bool sweep(std::int64_t n, const Rotate& rotate) {
  for (int sweeps = 0; sweeps < max_sweeps; ++sweeps) {
    bool rotated = false;
    for (std::int64_t sum = 0; sum < n; ++sum) {
      for (std::int64_t p = 0; p < n; ++p) {
        const std::int64_t q = p <= sum ? sum - p : sum - p + n;
        if (p < q) rotated |= rotate(p, q);
      }
    }
    if (!rotated) return true;
  }
  return false;
}

/// Orders `values`, and the columns of `m` with them, and makes all zeros positive.
template <bool Descending, class V>
NDARRAY_STEP void sort_columns(Reals* values, const Matrix<V>& m) {
  for (std::int64_t last = 1; last < m.columns; ++last) {
    for (std::int64_t j = last; j > 0; --j) {
      const Truths wrong = Descending ? values[j - 1] < values[j] : values[j] < values[j - 1];
      swap_where(wrong, values[j - 1], values[j]);
      for (std::int64_t i = 0; i < m.rows; ++i) swap_where(wrong, m(i, j - 1), m(i, j));
    }
  }
  for (std::int64_t j = 0; j < m.columns; ++j) {
    values[j] += 0.0;
    for (std::int64_t i = 0; i < m.rows; ++i) m(i, j) += from_real<V>(0.0);
  }
}

/// Divides by a power of two, which it returns.
template <class V>
NDARRAY_STEP Reals moderate(const Matrix<V>& m) {
  const Reals unit = unit_of(m);
  const Reals factor = 1.0 / unit;
  for (std::int64_t i = 0; i < m.rows; ++i) {
    for (std::int64_t j = 0; j < m.columns; ++j) m(i, j) = times(m(i, j), factor);
  }
  return unit;
}

template <class T>
NDARRAY_KERNEL bool decompose(const HermitianEigen<T>& problem, Group group) {
  using V = Batch<T>;
  const std::int64_t n = problem.a.first.rows;
  Tile<V, 2 * max_rotated * max_rotated> both(2 * n, n);
  const Matrix<V> a = both.block(0, 0, n, n);
  const Matrix<V> vectors = both.block(n, 0, wanted(problem.vectors) ? n : 0, n);
  gather(a, problem.a, group);
  for (std::int64_t i = 0; i < n; ++i) {
    a(i, i) = from_real<V>(xsimd::real(a(i, i)));
    for (std::int64_t j = 0; j < i; ++j) a(j, i) = conjugate(a(i, j));
  }
  const Reals unit = moderate(a);
  Reals values[max_rotated];
  for (std::int64_t i = 0; i < n; ++i) values[i] = xsimd::real(a(i, i));
  set_identity(vectors);
  const bool converged = sweep(n, [&](std::int64_t p, std::int64_t q) NDARRAY_LAMBDA {
    const V g = a(p, q);
    const Truths active = squared(g) > xsimd::max(xsimd::abs(values[p] * values[q]) * 0x1p-106, Reals(negligible));
    if (xsimd::none(active)) return false;
    const Rotation<V> rotation(values[p], values[q], g, active);
    values[p] -= rotation.shift;
    values[q] += rotation.shift;
    for (std::int64_t i = 0; i < n; ++i) {
      if (i == p || i == q) continue;
      rotation.apply(a(i, p), a(i, q));
      a(p, i) = conjugate(a(i, p));
      a(q, i) = conjugate(a(i, q));
    }
    a(p, q) = lane::select(active, from_real<V>(0.0), g);
    a(q, p) = conjugate(a(p, q));
    rotation.apply(vectors, p, q);
    return true;
  });
  for (std::int64_t i = 0; i < n; ++i) values[i] *= unit;
  sort_columns<false>(values, vectors);
  scatter(problem.values, n, values, 1, group);
  if (wanted(problem.vectors)) scatter(problem.vectors, vectors, group);
  return converged;
}

/// Rotates the columns of `a` until they are orthogonal, and those of `both` with them.
template <class V>
NDARRAY_STEP bool orthogonalise(const Matrix<V>& a, const Matrix<V>& both) {
  return sweep(a.columns, [&](std::int64_t p, std::int64_t q) NDARRAY_LAMBDA {
    Reals first(0.0);
    Reals second(0.0);
    V g = from_real<V>(0.0);
    for (std::int64_t i = 0; i < a.rows; ++i) {
      first += squared(a(i, p));
      second += squared(a(i, q));
      g += conjugate(a(i, p)) * a(i, q);
    }
    const Truths active = squared(g) > first * second * 0x1p-100 && xsimd::min(first, second) > Reals(negligible);
    if (xsimd::none(active)) return false;
    Rotation<V>(first, second, g, active).apply(both, p, q);
    return true;
  });
}

/// For matrices that are no wider than tall.
template <class T>
NDARRAY_KERNEL bool decompose(const Svd<T>& problem, Group group) {
  using V = Batch<T>;
  const std::int64_t m = problem.a.first.rows;
  const std::int64_t n = problem.a.first.columns;
  Tile<V, (max_side + max_rotated) * max_rotated> both(wanted(problem.u) ? m + n : m, n);
  const Matrix<V> a = both.block(0, 0, m, n);
  const Matrix<V> v = both.block(m, 0, both.rows - m, n);
  gather(a, problem.a, group);
  const Reals unit = moderate(a);
  set_identity(v);
  const bool converged = orthogonalise<V>(a, both);
  Reals values[max_rotated];
  for (std::int64_t j = 0; j < n; ++j) {
    const Reals own = moderate(a.block(0, j, m, 1));
    Reals sum(0.0);
    for (std::int64_t i = 0; i < m; ++i) sum += squared(a(i, j));
    values[j] = xsimd::sqrt(sum) * own;
  }
  sort_columns<true, V>(values, both);
  for (std::int64_t j = 0; j < n; ++j) values[j] *= unit;
  scatter(problem.values, n, values, 1, group);
  if (!wanted(problem.u)) return converged;

  // Reflectors give an orthonormal U even where a column is zero or missing.
  Tile<V> u(m, problem.u.first.columns);
  V tau[max_rotated];
  triangulate<V>(a, tau, u);
  for (std::int64_t j = 0; j < n; ++j) {
    const Truths negative = xsimd::real(a(j, j)) < Reals(0.0);
    for (std::int64_t i = 0; i < n; ++i) v(i, j) = conjugate(lane::select(negative, -v(i, j), v(i, j)));
  }
  scatter(problem.u, u, group);
  scatter(problem.vh, v.transposed(), group);
  return converged;
}

}  // namespace grouped
}  // namespace nd::detail::inline NDARRAY_TARGET

// Hermitian eigenproblems, singular values and least squares: condense the matrix, solve that, and reflect back.
#pragma once

#include <ndarray/engine/cpu/condense.hpp>
#include <ndarray/engine/cpu/conquer.hpp>
#include <ndarray/engine/problems.hpp>

#include <algorithm>
#include <complex>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

/// Sets `to` to the identity, with the columns of `from` in that order in its corner.
template <class T>
void arrange(const Matrix<T>& to, const Matrix<double>& from, const std::int64_t* order) {
  for (std::int64_t j = 0; j < to.columns; ++j) {
    const std::int64_t given = j < from.columns ? from.rows : 0;
    if (given > 0) std::copy_n(&from(0, order[j]), given, &to(0, j));
    std::fill_n(&to(0, j) + given, to.rows - given, T{});
    if (given == 0) to(j, j) = T{1};
  }
}

template <class T>
bool decompose(const HermitianEigen<T>& problem, std::int64_t index) {
  const std::int64_t n = problem.a.first.rows;
  const Workspace<T> a(n, n);
  dense::copy<T>(a, problem.a[index]);
  const double unit = dense::moderate_hermitian<T>(a);
  const Buffer<double> lines(2 * n);
  const Band band{lines.data(), lines.data() + n, n};
  const Buffer<T> tau(n);
  tridiagonalise<T>(a, band.d, band.e, tau.data());
  const Workspace<Real<T>> inner(wanted(problem.vectors) ? n : 0, n);
  dense::set_identity<double>(inner);
  if (!(inner.rows > 0 ? conquer_tridiagonal<Real<T>>(band, inner) : chase_tridiagonal(band, inner))) return false;
  const Buffer<std::int64_t> order(n);
  order_by_value(order.data(), band.d, n);
  for (std::int64_t i = 0; i < n; ++i) problem.values[index * n + i] = band.d[order[i]] * unit;
  if (inner.rows == 0) return true;
  const Workspace<T> vectors(n, n);
  arrange<T>(vectors, inner, order.data());
  apply_reflectors(corner<T>(vectors, 1, 0), Times::q, corner<T>(a, 1, 0), tau.data());
  dense::copy(problem.vectors[index], vectors);
  return true;
}

/// a = u diag(values) v^H, which destroys `a`. It is no wider than tall. The vectors are not wanted if `v` is empty.
template <class T>
bool factor_svd(const Matrix<T>& a, const Matrix<T>& u, double* values, const Matrix<T>& v) {
  const std::int64_t n = a.columns;
  const bool vectors = v.columns > 0;
  const Buffer<T> tau(2 * n);
  const Workspace<T> square(n, n);
  // The triangle of a tall matrix has the same singular values, and is cheaper to condense.
  if (2 * a.rows > 3 * n + 32) {
    factor_qr(a, tau.data());
    dense::copy<T>(square, a);
    dense::clear_below_diagonal<T>(square);
    dense::set_identity(u);
    if (!factor_svd<T>(square, u.block(0, 0, n, v.columns), values, v)) return false;
    if (vectors) apply_reflectors(u, Times::q, a, tau.data());
    return true;
  }
  const Buffer<double> lines(2 * n);
  const Band band{lines.data(), lines.data() + n, n};
  bidiagonalise<T>(a, band.d, band.e, tau.data(), square, tau.data() + n);
  const Workspace<Real<T>> left(v.columns, n);
  const Workspace<Real<T>> right(v.columns, n);
  dense::set_identity<double>(left);
  dense::set_identity<double>(right);
  if (!(vectors ? conquer_bidiagonal<Real<T>>(band, left, right) : chase_bidiagonal(band, left, right))) return false;
  const Buffer<std::int64_t> order(n);
  multiply_by(band.d, -1, n);
  order_by_value(order.data(), band.d, n);
  for (std::int64_t i = 0; i < n; ++i) values[i] = std::abs(band.d[order[i]]);
  if (!vectors) return true;
  arrange(u, left, order.data());
  apply_reflectors(u, Times::q, a, tau.data());
  arrange(v, right, order.data());
  apply_reflectors(corner(v, 1, 0), Times::q, corner<T>(square, 1, 0), tau.data() + n);
  return true;
}

template <class T>
bool decompose(const Svd<T>& problem, std::int64_t index) {
  const Workspace<T> a(problem.a.first.rows, problem.a.first.columns);
  const std::int64_t n = a.columns;
  dense::copy<T>(a, problem.a[index]);
  const double unit = dense::moderate<T>(a);
  const bool vectors = wanted(problem.u);
  const Workspace<T> u(a.rows, vectors ? problem.u.first.columns : 0);
  const Workspace<T> v(n, vectors ? n : 0);
  if (!factor_svd<T>(a, u, problem.values + index * n, v)) return false;
  multiply_by(problem.values + index * n, unit, n);
  if (!vectors) return true;
  if constexpr (Complex<T>)
    dense::for_each<T>(v, [](T& x, std::int64_t /*row*/, std::int64_t /*column*/) { x = std::conj(x); });
  dense::copy(problem.u[index], u);
  dense::copy(problem.vh[index], v.transposed());
  return true;
}

template <class T>
bool decompose(const LeastSquares<T>& problem, std::int64_t /*index*/) {
  const std::int64_t m = problem.a.first.rows;
  const std::int64_t n = problem.a.first.columns;
  const std::int64_t k = lesser(m, n);
  const Workspace<T> b(larger(m, n), problem.b.columns);
  dense::copy(b.block(0, 0, m, b.columns), problem.b);

  // The matrix, or its adjoint if it is wide, is Q times a square triangle.
  const Workspace<T> a(b.rows, k);
  dense::copy<T>(a, m < n ? problem.a.first.transposed() : problem.a.first);
  if (m < n) dense::for_each<T>(a, [](T& x, std::int64_t /*row*/, std::int64_t /*column*/) { x = conjugate(x); });
  const double unit = dense::moderate<T>(a);
  const Buffer<T> tau(k);
  factor_qr<T>(a, tau.data());
  if (m >= n) apply_reflectors<T>(b, Times::q_adjoint, a, tau.data());
  for (std::int64_t j = 0; j < b.columns; ++j) problem.residuals[j] = std::real(dot(&b(0, j) + k, &b(0, j) + k, m - k));
  const Workspace<T> r(k, k);
  dense::copy<T>(r, a);
  dense::clear_below_diagonal<T>(r);

  const Workspace<T> u(k, k);
  const Workspace<T> v(k, k);
  if (!factor_svd<T>(r, u, problem.values, v)) return false;
  std::int64_t& rank = *problem.rank = 0;
  while (rank < k && problem.values[rank] > problem.cutoff * problem.values[0]) ++rank;
  multiply_by(problem.values, unit, k);
  const Matrix<T> top = b.block(0, 0, k, b.columns);
  const Workspace<T> along(rank, b.columns);
  update<T>(along, Update::assign, adjoint(leading_columns<T>(m < n ? v : u, rank)), top);
  dense::for_each<T>(along, [&](T& x, std::int64_t i, std::int64_t /*column*/) { x /= problem.values[i]; });
  update(top, Update::assign, leading_columns<T>(m < n ? u : v, rank), along);
  if (m < n) {
    dense::fill(corner<T>(b, k, 0), T{});
    apply_reflectors<T>(b, Times::q, a, tau.data());
  }
  dense::copy(problem.x, b);
  return true;
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

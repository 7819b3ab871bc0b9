// LU, Cholesky and QR by Eigen, for the matrices from `begin` to `end`.
#pragma once

#include <ndarray/engine/eigen/dynamic.hpp>
#include <ndarray/engine/problems.hpp>
#include <ndarray/engine/scaling.hpp>

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <Eigen/QR>
#include <cmath>
#include <complex>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace eigen {

/// Scaling a column changes neither the pivots that are chosen nor the reflectors.
template <class T>
void moderate_columns(const Matrix<T>& m, double* units) {
  for (std::int64_t j = 0; j < m.columns; ++j) units[j] = dense::moderate(m.block(0, j, m.rows, 1));
}

template <class T>
bool decompose(const Solve<T>& problem, std::int64_t begin, std::int64_t end) {
  const std::int64_t n = problem.a.first.rows;
  const dense::Buffer<double> units(n);
  Dynamic<T> a;
  Dynamic<T> b;
  Dynamic<T> x;
  Eigen::PartialPivLU<Dynamic<T>> lu;
  bool solved = true;
  for (std::int64_t index = begin; index < end; ++index) {
    moderate_columns(assign(a, problem.a[index]), units.data());
    lu.compute(a);
    if ((lu.matrixLU().diagonal().array() == T{}).any()) {
      dense::fill(problem.x[index], dense::not_a_number<T>);
      solved = false;
      continue;
    }
    assign(b, problem.b[index]);
    x = lu.solve(b);
    for (std::int64_t i = 0; i < n; ++i) dense::scale(view(x).block(i, 0, 1, x.cols()), 1 / units[i]);
    dense::copy(problem.x[index], view(x));
  }
  return solved;
}

template <class T>
bool decompose(const Pivots<T>& problem, std::int64_t begin, std::int64_t end) {
  const std::int64_t n = problem.a.first.rows;
  const dense::Buffer<double> units(n);
  Dynamic<T> a;
  Eigen::PartialPivLU<Dynamic<T>> lu;
  for (std::int64_t index = begin; index < end; ++index) {
    moderate_columns(assign(a, problem.a[index]), units.data());
    lu.compute(a);
    T* pivots = problem.pivots + index * n;
    for (std::int64_t i = 0; i < n; ++i) pivots[i] = lu.matrixLU()(i, i) * units[i];
    if (lu.permutationP().determinant() < 0) *pivots = -*pivots;
  }
  return true;
}

template <class T>
bool decompose(const Cholesky<T>& problem, std::int64_t begin, std::int64_t end) {
  const std::int64_t n = problem.a.first.rows;
  const dense::Buffer<double> units(n);
  Dynamic<T> a;
  Eigen::LLT<Dynamic<T>> llt;
  for (std::int64_t index = begin; index < end; ++index) {
    // Eigen 3.4 divides complex numbers through their squares, so the diagonal is brought near to one.
    const Matrix<T> m = assign(a, problem.a[index]);
    for (std::int64_t i = 0; i < n; ++i) {
      const double diagonal = std::real(m(i, i));
      units[i] = std::isnormal(diagonal) ? std::ldexp(1.0, std::ilogb(diagonal) / 2) : 1;
      dense::scale(m.block(i, 0, 1, n), 1 / units[i]);
      dense::scale(m.block(0, i, n, 1), 1 / units[i]);
    }
    if (llt.compute(a).info() != Eigen::Success) return false;
    dense::copy(problem.lower[index], view(llt.matrixLLT()));
    for (std::int64_t i = 0; i < n; ++i) dense::scale(problem.lower[index].block(i, 0, 1, n), units[i]);
    dense::clear_below_diagonal(problem.lower[index].transposed());
  }
  return true;
}

template <class T>
bool decompose(const Qr<T>& problem, std::int64_t begin, std::int64_t end) {
  const std::int64_t m = problem.a.first.rows;
  const std::int64_t n = problem.a.first.columns;
  const std::int64_t k = lesser(m, n);
  const dense::Buffer<double> units(n);
  const dense::Buffer<T> tau(k);
  Dynamic<T> a;
  Dynamic<T> q;
  Eigen::HouseholderQR<Dynamic<T>> qr;
  for (std::int64_t index = begin; index < end; ++index) {
    moderate_columns(assign(a, problem.a[index]), units.data());
    qr.compute(a);
    const Matrix<T> packed = assign<T>(a, view(qr.matrixQR()));
    for (std::int64_t j = 0; j < n; ++j) dense::scale(packed.block(0, j, lesser(j + 1, k), 1), units[j]);
    for (std::int64_t i = 0; i < k; ++i) tau[i] = dense::conjugate(qr.hCoeffs()[i]);
    dense::store_r(problem, index, packed, tau.data());
    if (wanted(problem.q)) {
      q.setIdentity(m, problem.q.first.columns);
      q.applyOnTheLeft(qr.householderQ());
      dense::copy(problem.q[index], view(q));
    }
  }
  return true;
}

}  // namespace eigen
}  // namespace nd::detail::inline NDARRAY_TARGET

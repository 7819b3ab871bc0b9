// Eigenvalues, singular values and least squares by Eigen, for the matrices from `begin` to `end`.
#pragma once

#include <ndarray/engine/balance.hpp>
#include <ndarray/engine/eigen/dynamic.hpp>
#include <ndarray/engine/problems.hpp>
#include <ndarray/engine/scaling.hpp>

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <Eigen/SVD>
#include <complex>
#include <cstdint>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace eigen {

template <class T>
bool decompose(const HermitianEigen<T>& problem, std::int64_t begin, std::int64_t end) {
  const std::int64_t n = problem.a.first.rows;
  Dynamic<T> a;
  Eigen::SelfAdjointEigenSolver<Dynamic<T>> solver;
  for (std::int64_t index = begin; index < end; ++index) {
    const double unit = dense::moderate_hermitian(assign(a, problem.a[index]));
    solver.compute(a, wanted(problem.vectors) ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
    if (solver.info() != Eigen::Success) return false;
    for (std::int64_t i = 0; i < n; ++i) problem.values[index * n + i] = solver.eigenvalues()[i] * unit;
    if (wanted(problem.vectors)) dense::copy(problem.vectors[index], view(solver.eigenvectors()));
  }
  return true;
}

template <class T>
bool decompose(const GeneralEigen<T>& problem, std::int64_t begin, std::int64_t end) {
  const std::int64_t n = problem.a.first.rows;
  Dynamic<T> a;
  std::conditional_t<Complex<T>, Eigen::ComplexEigenSolver<Dynamic<T>>, Eigen::EigenSolver<Dynamic<T>>> solver;
  for (std::int64_t index = begin; index < end; ++index) {
    const dense::Balanced balanced(assign(a, problem.a[index]));
    if (solver.compute(a, wanted(problem.vectors)).info() != Eigen::Success) return false;
    for (std::int64_t i = 0; i < n; ++i) problem.values[index * n + i] = solver.eigenvalues()[i] * balanced.unit;
    if (!wanted(problem.vectors)) continue;
    if constexpr (Complex<T>) {
      balanced.restore(problem.vectors[index], view(solver.eigenvectors()), solver.eigenvalues().data());
    } else {
      balanced.restore(problem.vectors[index], view(solver.pseudoEigenvectors()), solver.eigenvalues().data());
    }
  }
  return true;
}

// Eigen 5 would rather have the options as template arguments, which compiles the whole solver once for each.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
/// Jacobi's method on the triangle of QR. BDCSVD would take several times as long to compile.
template <class T>
bool decompose(const Svd<T>& problem, std::int64_t begin, std::int64_t end) {
  const std::int64_t k = problem.a.first.columns;
  const unsigned options = wanted(problem.u) ? Eigen::ComputeFullU | Eigen::ComputeFullV : 0;
  Dynamic<T> a;
  Eigen::HouseholderQR<Dynamic<T>> qr;
  Eigen::JacobiSVD<Dynamic<T>, Eigen::NoQRPreconditioner> solver;
  for (std::int64_t index = begin; index < end; ++index) {
    const double unit = dense::moderate(assign(a, problem.a[index]));
    qr.compute(a);
    dense::clear_below_diagonal(assign<T>(a, view(qr.matrixQR()).block(0, 0, k, k)));
    if (solver.compute(a, options).info() != Eigen::Success) return false;
    for (std::int64_t i = 0; i < k; ++i) problem.values[index * k + i] = solver.singularValues()[i] * unit;
    if (!wanted(problem.u)) continue;
    a.setIdentity(problem.u.first.rows, problem.u.first.columns);
    dense::copy(view(a).block(0, 0, k, k), view(solver.matrixU()));
    a.applyOnTheLeft(qr.householderQ());
    dense::copy(problem.u[index], view(a));
    dense::for_each(problem.vh[index],
                    [&](T& x, std::int64_t i, std::int64_t j) { x = dense::conjugate(solver.matrixV()(j, i)); });
  }
  return true;
}
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

template <class T>
bool decompose(const LeastSquares<T>& problem, std::int64_t /*begin*/, std::int64_t /*end*/) {
  const Matrix<const T> a = problem.a.first;
  const std::int64_t k = lesser(a.rows, a.columns);
  Dynamic<T> u(a.rows, k);
  Dynamic<T> vh(k, a.columns);
  if (!decompose(upright(Svd<T>{problem.a, {view(u), {}}, problem.values, {view(vh), {}}}), 0, 1)) return false;
  Dynamic<T> b;
  assign(b, problem.b);
  Dynamic<T> along = u.adjoint() * b;
  b.noalias() -= u * along;
  for (std::int64_t j = 0; j < b.cols(); ++j) problem.residuals[j] = b.col(j).squaredNorm();
  std::int64_t& rank = *problem.rank = 0;
  while (rank < k && problem.values[rank] > problem.cutoff * problem.values[0]) ++rank;
  dense::for_each(view(along),
                  [&](T& x, std::int64_t i, std::int64_t /*j*/) { x = i < rank ? x / problem.values[i] : T{}; });
  b.noalias() = vh.adjoint() * along;
  dense::copy(problem.x, view(b));
  return true;
}

}  // namespace eigen
}  // namespace nd::detail::inline NDARRAY_TARGET

// The operands of each decomposition. T is double or its complex type, no matrix is empty, the stacks of a problem have
// one length, and no output overlaps anything. An output whose data is null is not wanted.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/loop/matrix.hpp>

#include <complex>
#include <cstdint>

namespace nd::detail {

/// a x = b. It fails if a pivot is zero, and that matrix's x is then NaN.
template <class T>
struct Solve {
  Stack<const T> a;
  Stack<const T> b;
  Stack<T> x;
};

/// The diagonal of U in a = P L U, negated at each exchange of rows, so that its product is the determinant.
template <class T>
struct Pivots {
  Stack<const T> a;
  T* pivots;
};

/// a = L L^H, from the lower triangle. It fails if a pivot is zero or negative.
template <class T>
struct Cholesky {
  Stack<const T> a;
  Stack<T> lower;
};

/// a = Q R, by LAPACK's reflectors. If `tau` is wanted, they are left below the diagonal of `r`.
template <class T>
struct Qr {
  Stack<const T> a;
  Stack<T> q;
  Stack<T> r;
  T* tau;
};

/// Ascending eigenvalues, from the lower triangle, which is finite.
template <class T>
struct HermitianEigen {
  Stack<const T> a;
  double* values;
  Stack<T> vectors;
};

/// `a` is finite. The eigenvectors have any length and phase.
template <class T>
struct GeneralEigen {
  Stack<const T> a;
  std::complex<double>* values;
  Stack<std::complex<double>> vectors;
};

/// `a` is finite, and no wider than tall. The shape of `u` says whether it is full or thin.
template <class T>
struct Svd {
  Stack<const T> a;
  Stack<T> u;
  double* values;
  Stack<T> vh;
};

/// For one finite matrix. Singular values up to `cutoff` times the largest count as zero. The sums of squared
/// `residuals` have a meaning only if the rank is the number of columns.
template <class T>
struct LeastSquares {
  Stack<const T> a;
  Matrix<const T> b;
  double cutoff;
  Matrix<T> x;
  double* residuals;
  std::int64_t* rank;
  double* values;
};

template <class T>
bool wanted(const Stack<T>& output) {
  return output.first.data != nullptr;
}

template <class T>
Stack<T> transposed(const Stack<T>& stack) {
  return {stack.first.transposed(), stack.batch};
}

/// The same problem, transposed if its matrices are wide.
template <class T>
Svd<T> upright(const Svd<T>& problem) {
  if (problem.a.first.rows >= problem.a.first.columns) return problem;
  return {transposed(problem.a), transposed(problem.vh), problem.values, transposed(problem.u)};
}

}  // namespace nd::detail

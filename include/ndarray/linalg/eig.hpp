// Eigenvalues and eigenvectors of any square matrix.
#pragma once

#include <ndarray/linalg/working.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <utility>

namespace nd {

namespace linalg {

/// T is a complex type, even for a real matrix.
template <class T>
struct EigResult {
  NDArray<T> eigenvalues;
  NDArray<T> eigenvectors;
};

}  // namespace linalg

namespace detail::inline NDARRAY_TARGET {

template <class T>
using Complexified = std::complex<Real<T>>;

/// Gives each column a length of one, and makes its largest element real and positive.
inline void normalise_columns(const Matrix<std::complex<double>>& vectors) {
  for (std::int64_t j = 0; j < vectors.columns; ++j) {
    double unit = 0;
    for (std::int64_t i = 0; i < vectors.rows; ++i) {
      unit = std::max({unit, std::abs(vectors(i, j).real()), std::abs(vectors(i, j).imag())});
    }
    double sum = 0;
    std::int64_t largest = 0;
    for (std::int64_t i = 0; i < vectors.rows; ++i) {
      const double square = std::norm(vectors(i, j) /= unit);
      sum += square;
      if (square > std::norm(vectors(largest, j))) largest = i;
    }
    const auto factor = std::conj(vectors(largest, j)) / std::sqrt(std::norm(vectors(largest, j)) * sum);
    for (std::int64_t i = 0; i < vectors.rows; ++i)
      vectors(i, j) = lane::multiply(vectors(i, j), factor) + std::complex<double>();
    vectors(largest, j).imag(0);
  }
}

template <class T, class Z = Complexified<T>>
linalg::EigResult<Z> general_eigen(const char* function, const View<const T>& a, bool vectors) {
  const StackShape shape = square_stack(function, a.shape());
  require_finite(function, a);
  linalg::EigResult<Z> result{shape.each<Z>(function, shape.rows),
                              vectors ? new_array<Z>(function, a.shape()) : NDArray<Z>()};
  if (a.size() == 0) return result;
  GeneralEigen<T> problem{stack_of(a, shape.batch), result.eigenvalues.data(), {}};
  if (vectors) problem.vectors = stack_of(result.eigenvectors, shape.batch);
  converge(function, problem);
  for (std::int64_t index = 0; vectors && index < problem.a.size(); ++index) normalise_columns(problem.vectors[index]);
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// The eigenvalues in no set order, and unit eigenvectors as columns.
template <detail::Decomposable A, class T = detail::Decomposed<A>, class Z = detail::Complexified<T>>
[[nodiscard]] EigResult<Z> eig(A&& a) {
  using namespace detail;
  auto [values, vectors] = general_eigen("eig", widened<T>(std::forward<A>(a)), true);
  return {narrowed<Z>(std::move(values)), narrowed<Z>(std::move(vectors))};
}

template <detail::Decomposable A, class T = detail::Decomposed<A>, class Z = detail::Complexified<T>>
[[nodiscard]] NDArray<Z> eigvals(A&& a) {
  using namespace detail;
  return narrowed<Z>(general_eigen("eigvals", widened<T>(std::forward<A>(a)), false).eigenvalues);
}

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

// Eigenvalues and eigenvectors of symmetric and Hermitian matrices.
#pragma once

#include <ndarray/linalg/working.hpp>

#include <algorithm>
#include <complex>
#include <cstdint>
#include <string_view>
#include <utility>

namespace nd {

namespace linalg {

struct EighOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// The triangle that is read: 'L' or 'U'.
  char UPLO = 'L';
};

template <class T>
struct EighResult {
  NDArray<detail::Real<T>> eigenvalues;
  NDArray<T> eigenvectors;
};

}  // namespace linalg

namespace detail::inline NDARRAY_TARGET {

template <class T>
bool has_finite_lower_triangle(const Matrix<const T>& m) {
  bool finite = true;
  dense::for_each(m, [&](const T& x, std::int64_t i, std::int64_t j) {
    finite &= i < j || is_finite(i == j ? T{std::real(x)} : x);
  });
  return finite;
}

/// LAPACK gives NaN where it has no iteration to watch, at the smallest sizes and when it divides and conquers.
template <class T>
NDARRAY_COLD void decompose_each_finite(const char* function, const HermitianEigen<T>& problem) {
  const std::int64_t n = problem.a.first.rows;
  const bool vectors = wanted(problem.vectors);
  for (std::int64_t index = 0; index < problem.a.size(); ++index) {
    const HermitianEigen<T> one{
        {problem.a[index], {}}, problem.values + index * n, {vectors ? problem.vectors[index] : Matrix<T>{}, {}}};
    if (has_finite_lower_triangle(one.a.first)) {
      converge(function, one);
    } else if (n <= 2 || (vectors && n > 25)) {
      std::fill_n(one.values, n, n == 1 ? std::real(*one.a.first.data) : dense::not_a_number<double>);
      dense::fill(one.vectors.first, n == 1 ? T{1} : dense::not_a_number<T>);
    } else {
      fail<LinAlgError>({function, ": the iteration cannot converge on infinity or NaN"});
    }
  }
}

template <class T>
linalg::EighResult<T> hermitian_eigen(const char* function, const View<const T>& a, char triangle, bool vectors) {
  const bool upper = triangle == 'U' || triangle == 'u';
  if (!upper && triangle != 'L' && triangle != 'l') {
    fail<ValueError>({function, ": UPLO '", std::string_view(&triangle, 1), "' must be 'L' or 'U'"});
  }
  const StackShape shape = square_stack(function, a.shape());
  linalg::EighResult<T> result{shape.each<Real<T>>(function, shape.rows),
                               vectors ? new_array<T>(function, a.shape()) : NDArray<T>()};
  if (a.size() == 0) return result;
  HermitianEigen<T> problem{stack_of(a, shape.batch), result.eigenvalues.data(), {}};
  if (vectors) problem.vectors = stack_of(result.eigenvectors, shape.batch);
  if (upper) problem.a = transposed(problem.a);
  all_finite(a) ? converge(function, problem) : decompose_each_finite(function, problem);
  // The transpose of a Hermitian matrix is its conjugate.
  if (upper && Complex<T>) {
    T* first = result.eigenvectors.data();
    std::transform(first, first + result.eigenvectors.size(), first, dense::conjugate<T>);
  }
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// Ascending eigenvalues, and orthonormal eigenvectors as columns.
template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] EighResult<T> eigh(A&& a, const EighOptions& options = {}) {
  using namespace detail;
  auto [values, vectors] = hermitian_eigen("eigh", widened<T>(std::forward<A>(a)), options.UPLO, true);
  return {narrowed<Real<T>>(std::move(values)), narrowed<T>(std::move(vectors))};
}

template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<detail::Real<T>> eigvalsh(A&& a, const EighOptions& options = {}) {
  using namespace detail;
  return narrowed<Real<T>>(
      hermitian_eigen("eigvalsh", widened<T>(std::forward<A>(a)), options.UPLO, false).eigenvalues);
}

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

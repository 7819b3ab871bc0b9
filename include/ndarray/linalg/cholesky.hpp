// The Cholesky factor.
#pragma once

#include <ndarray/linalg/working.hpp>

#include <utility>

namespace nd::linalg {

struct CholeskyOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool upper = false;
};

inline namespace NDARRAY_TARGET {

/// The lower triangular L with a = L L^H, or the upper U with a = U^H U. Only that triangle of `a` is read.
template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<T> cholesky(A&& a, const CholeskyOptions& options = {}) {
  using namespace detail;
  const StackShape shape = square_stack("cholesky", a.shape());
  const auto matrices = widened<T>(std::forward<A>(a));
  auto factor = new_array<Working<T>>("cholesky", matrices.shape());
  Cholesky<Working<T>> problem{stack_of(matrices, shape.batch), stack_of(factor, shape.batch)};
  if (options.upper) problem = {transposed(problem.a), transposed(problem.lower)};
  if (factor.size() > 0 && !ArrayEx::decompose(problem))
    fail<LinAlgError>({"cholesky: the matrix is not positive definite"});
  return narrowed<T>(std::move(factor));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd::linalg

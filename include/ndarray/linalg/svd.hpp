// The singular value decomposition.
#pragma once

#include <ndarray/linalg/eigh.hpp>
#include <ndarray/linalg/working.hpp>

#include <cmath>
#include <cstdint>
#include <utility>

namespace nd {

namespace linalg {

struct SVDOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool full_matrices = true;
  /// Reads only the lower triangle, and is quicker.
  bool hermitian = false;
};

/// `compute_uv = false` selects the overload that returns the singular values alone.
struct SVDValuesOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool full_matrices = true;
  detail::Literally<false> compute_uv;
  bool hermitian = false;
};

template <class T>
struct SVDResult {
  NDArray<T> U;
  NDArray<detail::Real<T>> S;
  NDArray<T> Vh;
};

}  // namespace linalg

namespace detail::inline NDARRAY_TARGET {

enum class SingularVectors : std::uint8_t { none, thin, full };

template <class T>
linalg::SVDResult<T> general_svd(const char* function, const View<const T>& a, SingularVectors vectors) {
  const StackShape shape(function, a.shape());
  require_finite(function, a);
  const std::int64_t k = lesser(shape.rows, shape.columns);
  linalg::SVDResult<T> result{{}, shape.each<Real<T>>(function, k), {}};
  Svd<T> problem{stack_of(a, shape.batch), {}, result.S.data(), {}};
  if (vectors != SingularVectors::none) {
    const bool full = vectors == SingularVectors::full;
    result.U = shape.each<T>(function, {shape.rows, full ? shape.rows : k});
    result.Vh = shape.each<T>(function, {full ? shape.columns : k, shape.columns});
    problem.u = stack_of(result.U, shape.batch);
    problem.vh = stack_of(result.Vh, shape.batch);
    if (k == 0) set_identities(result.U, shape.batch), set_identities(result.Vh, shape.batch);
  }
  if (a.size() > 0) converge(function, upright(problem));
  return result;
}

/// The eigenvalues ascend, so the largest that is left in magnitude is always at one end or the other.
template <class T>
linalg::SVDResult<T> hermitian_svd(const char* function, const View<const T>& a, bool vectors) {
  const auto [values, columns] = hermitian_eigen(function, a, 'L', vectors);
  linalg::SVDResult<T> result{new_array<T>(function, columns.shape()), new_array<Real<T>>(function, values.shape()),
                              new_array<T>(function, columns.shape())};
  const std::int64_t n = a.shape()[-1];
  for (std::int64_t first = 0; first < values.size(); first += n) {
    const double* own = values.data() + first;
    for (std::int64_t j = 0, low = 0, high = n - 1; j < n; ++j) {
      const std::int64_t taken = std::abs(own[low]) > std::abs(own[high]) ? low++ : high--;
      result.S.data()[first + j] = std::abs(own[taken]);
      for (std::int64_t i = 0; vectors && i < n; ++i) {
        const T x = result.U.data()[(first + i) * n + j] = columns.data()[(first + i) * n + taken];
        result.Vh.data()[(first + j) * n + i] = dense::conjugate(own[taken] < 0 ? -x : x);
      }
    }
  }
  return result;
}

template <class T>
linalg::SVDResult<T> singular(const char* function, const View<const T>& a, SingularVectors vectors, bool hermitian) {
  return hermitian ? hermitian_svd(function, a, vectors != SingularVectors::none) : general_svd(function, a, vectors);
}

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// a = U diag(S) Vh, with S descending.
template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] SVDResult<T> svd(A&& a, const SVDOptions& options = {}) {
  using namespace detail;
  auto [u, s, vh] = singular("svd", widened<T>(std::forward<A>(a)),
                             options.full_matrices ? SingularVectors::full : SingularVectors::thin, options.hermitian);
  return {narrowed<T>(std::move(u)), narrowed<Real<T>>(std::move(s)), narrowed<T>(std::move(vh))};
}

template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<detail::Real<T>> svd(A&& a, const SVDValuesOptions& options) {
  using namespace detail;
  return narrowed<Real<T>>(singular("svd", widened<T>(std::forward<A>(a)), SingularVectors::none, options.hermitian).S);
}

template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<detail::Real<T>> svdvals(A&& a) {
  using namespace detail;
  return narrowed<Real<T>>(general_svd("svdvals", widened<T>(std::forward<A>(a)), SingularVectors::none).S);
}

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

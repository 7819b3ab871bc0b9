// What follows from the singular values that are not negligible: the rank and the pseudo-inverse.
#pragma once

#include <ndarray/linalg/matmul.hpp>
#include <ndarray/linalg/svd.hpp>
#include <ndarray/ops/creation.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd {

namespace linalg {

/// A tolerance is a number, or an array that broadcasts with the stack.
struct MatrixRankOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Values<double> tol = {};
  bool hermitian = false;
  /// As a part of the largest singular value. By default, epsilon times the longer side.
  detail::Values<double> rtol = {};
};

/// `rcond` and `rtol` are two names for the cutoff, as a part of the largest singular value. The default is 1e-15.
struct PinvOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Values<double> rcond = {};
  bool hermitian = false;
  detail::Values<double> rtol = {};
};

}  // namespace linalg

namespace detail::inline NDARRAY_TARGET {

/// For each list of descending `values`, how many exceed the tolerance, which is `otherwise` if it is not given.
template <class R>
NDArray<Deferred<std::int64_t, R>> count_above(const char* function, const NDArray<R>& values,
                                               const Values<R>& tolerance, R otherwise, bool relative) {
  require_finite<R>(function, values);
  Shape batch = leading_axes(function, values.shape(), 1);
  if (tolerance.given() && !broadcast_with(batch, tolerance.shape())) {
    fail<ShapeError>({function, ": a tolerance of shape ", tolerance.shape(), " does not broadcast with ", batch});
  }
  auto counts = nd::zeros<Deferred<std::int64_t, R>>(batch);
  const std::int64_t length = values.shape()[-1];
  const Layout lists = batch_layout(layout_of(values), 1, batch);
  const Layout limits = batch_layout(tolerance.given() ? tolerance.layout() : scalar_layout, 0, batch);
  for (std::int64_t index = 0; length > 0 && index < counts.size(); ++index) {
    const R* list = values.data() + lists.offset_of(index);
    const R limit =
        (tolerance.given() ? tolerance.data()[limits.offset_of(index)] : otherwise) * (relative ? *list : 1);
    counts.data()[index] = std::count_if(list, list + length, [&](R value) { return value > limit; });
  }
  return counts;
}

template <class T>
NDArray<T> pseudo_inverse(const View<const T>& a, const linalg::PinvOptions& options) {
  if (options.rcond.given() && options.rtol.given()) fail<ValueError>({"pinv: rcond and rtol cannot both be given"});
  const StackShape shape("pinv", a.shape());
  if (shape.rows == 0 || shape.columns == 0) return shape.each<T>("pinv", {shape.columns, shape.rows});
  const auto [u, s, vh] = singular("pinv", a, SingularVectors::thin, options.hermitian);
  const auto ranks = count_above("pinv", s, options.rcond.given() ? options.rcond : options.rtol, 1e-15, true);
  if (ranks.shape() != shape.batch) {
    fail<ShapeError>({"pinv: the cutoff must broadcast to the leading axes of shape ", a.shape()});
  }
  // The conjugate of (U / S) Vh is the transpose of the result.
  auto left = new_array<T>("pinv", u.shape());
  auto right = new_array<T>("pinv", vh.shape());
  std::transform(vh.data(), vh.data() + vh.size(), right.data(), dense::conjugate<T>);
  const std::int64_t k = s.shape()[-1];
  const T* from = u.data();
  T* to = left.data();
  for (std::int64_t index = 0; index < ranks.size(); ++index) {
    const std::int64_t rank = ranks.data()[index];
    const double* values = s.data() + index * k;
    for (std::int64_t i = 0; i < shape.rows; ++i, from += k, to += k) {
      for (std::int64_t j = 0; j < k; ++j) to[j] = j < rank ? dense::conjugate(from[j]) / values[j] : T{};
    }
  }
  return nd::matmul(nd::swapaxes(right, -1, -2), nd::swapaxes(left, -1, -2));
}

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// How many singular values exceed the tolerance. A vector has rank one unless it is all zeros.
template <detail::Decomposable A, class T = detail::Decomposed<A>, class Count = detail::Deferred<std::int64_t, T>>
[[nodiscard]] NDArray<Count> matrix_rank(A&& a, const MatrixRankOptions& options = {}) {
  using namespace detail;
  if (options.tol.given() && options.rtol.given()) fail<ValueError>({"matrix_rank: tol and rtol cannot both be given"});
  const auto matrices = widened<T>(std::forward<A>(a));
  if (matrices.ndim() < 2) {
    return nd::full<Count>({}, std::any_of(matrices.begin(), matrices.end(), [](const auto& x) { return x != 0.0; }));
  }
  const double usual =
      static_cast<double>(larger(matrices.shape()[-2], matrices.shape()[-1])) * std::numeric_limits<Real<T>>::epsilon();
  return count_above("matrix_rank", singular("matrix_rank", matrices, SingularVectors::none, options.hermitian).S,
                     options.tol.given() ? options.tol : options.rtol, usual, !options.tol.given());
}

/// The Moore-Penrose inverse.
template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<T> pinv(A&& a, const PinvOptions& options = {}) {
  using namespace detail;
  return narrowed<T>(pseudo_inverse(widened<T>(std::forward<A>(a)), options));
}

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

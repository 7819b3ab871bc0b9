// Condition numbers.
#pragma once

#include <ndarray/linalg/norm.hpp>
#include <ndarray/linalg/solve.hpp>
#include <ndarray/linalg/svd.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd {

namespace linalg {

struct CondOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// The norm, as in matrix_norm. The default is 2.
  NormOrder p = NormOrder();
};

}  // namespace linalg

namespace detail::inline NDARRAY_TARGET {

/// `x` with each matrix that is not finite replaced by zeros.
template <class T>
View<const T> finite_or_zero(const View<const T>& x, const StackShape& shape) {
  if (all_finite(x)) return x;
  NDArray<T> copy = evaluate<T>(x);
  const std::int64_t size = shape.rows * shape.columns;
  for (T* first = copy.data(); first != copy.data() + copy.size(); first += size) {
    if (!std::all_of(first, first + size, is_finite<T>)) std::fill_n(first, size, T{});
  }
  return copy;
}

/// For the norms that come from singular values. Those of the inverse are their reciprocals.
template <class T>
NDArray<Real<T>> spectral_condition(const View<const T>& a, const StackShape& shape, const linalg::NormOrder& p) {
  const auto values = general_svd("cond", finite_or_zero(a, shape), SingularVectors::none).S;
  const std::int64_t k = values.shape()[-1];
  auto ratios = shape.each<Real<T>>("cond", {});
  for (std::int64_t index = 0; index < ratios.size(); ++index) {
    const double* own = values.data() + index * k;
    double& ratio = ratios.data()[index] = p.number < 0 ? own[k - 1] / own[0] : own[0] / own[k - 1];
    if (p.kind != NormKind::nuclear) continue;
    double sum = 0;
    double inverse_sum = 0;
    for (std::int64_t i = 0; i < k; ++i) sum += own[i] / own[0], inverse_sum += own[0] / own[i];
    ratio = sum * inverse_sum;
  }
  return ratios;
}

template <class T>
NDArray<Real<T>> inverse_condition(const View<const T>& a, const linalg::NormOrder& p) {
  const Shape axes{-2, -1};
  const auto norms = [&](const View<const T>& x) { return norm_of_matrices(x, {"cond", &axes, false}, p); };
  NDArray<Real<T>> result = norms(a);
  const NDArray<Real<T>> others = norms(inverted("cond", a, IfSingular::nan));
  for (std::int64_t index = 0; index < result.size(); ++index) result.data()[index] *= others.data()[index];
  return result;
}

/// Without `AnyNorm`, nothing is compiled for the norms that need an inverse.
template <bool AnyNorm, class T>
NDArray<Real<T>> condition(const View<const T>& a, const linalg::NormOrder& p) {
  const bool two = p.kind <= NormKind::number && std::abs(p.number) == 2;
  const StackShape shape = two ? StackShape("cond", a.shape()) : square_stack("cond", a.shape());
  if (shape.rows == 0 || shape.columns == 0) fail<LinAlgError>({"cond: shape ", a.shape(), " has empty matrices"});
  NDArray<Real<T>> result;
  if (two || p.kind == NormKind::nuclear) {
    result = spectral_condition(a, shape, p);
  } else if constexpr (AnyNorm) {
    result = inverse_condition(a, p);
  }
  // Only a NaN in the matrix gives NaN.
  const Stack<const T> stack = stack_of(a, shape.batch);
  for (std::int64_t index = 0; index < result.size(); ++index) {
    double& value = result.data()[index];
    if (!std::isnan(value)) continue;
    value = std::numeric_limits<double>::infinity();
    dense::for_each(stack[index], [&](const T& x, std::int64_t /*row*/, std::int64_t /*column*/) {
      if (lane::is_nan(x)) value = dense::not_a_number<double>;
    });
  }
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// The norm of a matrix times that of its inverse. A singular matrix gives infinity, or something huge.
template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<detail::Real<T>> cond(A&& a) {
  using namespace detail;
  return narrowed<Real<T>>(condition<false>(widened<T>(std::forward<A>(a)), NormOrder()));
}

template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<detail::Real<T>> cond(A&& a, const CondOptions& options) {
  using namespace detail;
  return narrowed<Real<T>>(condition<true>(widened<T>(std::forward<A>(a)), options.p));
}

template <ArrayLike A, std::convertible_to<NormOrder> P>
detail::Refused cond(A&& /*a*/, const P& /*p*/) {
  static_assert(detail::never<A>, "the norm of cond is a keyword: write `{.p = ...}`");
  return {};
}

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

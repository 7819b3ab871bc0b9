// Condition numbers.
#pragma once

#include <ndarray/linalg/solve.hpp>
#include <ndarray/linalg/svd.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd {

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

/// The largest singular value over the least, or the reciprocal of that.
template <class T>
NDArray<Real<T>> spectral_condition(const View<const T>& a, const StackShape& shape, bool reciprocal) {
  const auto values = general_svd("cond", finite_or_zero(a, shape), SingularVectors::none).S;
  const std::int64_t k = values.shape()[-1];
  auto ratios = shape.each<Real<T>>("cond", {});
  for (std::int64_t index = 0; index < ratios.size(); ++index) {
    const double* own = values.data() + index * k;
    ratios.data()[index] = reciprocal ? own[k - 1] / own[0] : own[0] / own[k - 1];
  }
  return ratios;
}

template <class T>
NDArray<Real<T>> condition(const View<const T>& a) {
  const StackShape shape("cond", a.shape());
  if (shape.rows == 0 || shape.columns == 0) fail<LinAlgError>({"cond: shape ", a.shape(), " has empty matrices"});
  NDArray<Real<T>> result = spectral_condition(a, shape, false);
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
  return narrowed<Real<T>>(condition(widened<T>(std::forward<A>(a))));
}

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

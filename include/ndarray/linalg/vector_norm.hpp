// Norms of vectors, each in one pass with no temporary.
#pragma once

#include <ndarray/ops/extrema.hpp>
#include <ndarray/ops/magnitudes.hpp>
#include <ndarray/ops/sum.hpp>

#include <cmath>
#include <concepts>
#include <type_traits>
#include <utility>

namespace nd {

namespace linalg {

/// With no axis, the options that lack `keepdims` select the overload that returns a scalar.
struct ScalarVectorNormOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Count ord = 2;
};

struct VectorNormOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool keepdims = false;
  Count ord = 2;
};

}  // namespace linalg

namespace detail::inline NDARRAY_TARGET {

/// What the norms of X are computed in.
template <class X>
using NormType = Real<Carrier<Quotient<ElementOf<X>>>>;

/// A function of each element, which is first made floating.
template <class Op, ArrayLike X>
auto of_floats(X&& x) {
  return apply_as<Carrier<Quotient<ElementOf<X>>>>(Op(), std::forward<X>(x));
}

/// As the result of a norm of X: a scalar or an array, which is rounded if X has halves.
template <class X, class Value>
auto as_norm(Value value) {
  if constexpr (Half<ElementOf<X>>) {
    return computed(cast_to<ElementOf<X>>(value));
  } else {
    return value;
  }
}

template <ArrayLike X, class To>
auto euclidean_norm(X&& x, const To& to) {
  auto sum = Sum::run<Inferred>(of_floats<SquaredMagnitude>(std::forward<X>(x)), to);
  if constexpr (std::same_as<To, ToScalar>) {
    return std::sqrt(sum);
  } else {
    return std::move(sum.assign(nd::sqrt(sum)));
  }
}

template <ArrayLike X, class To>
auto p_norm(X&& x, const To& to, double ord) {
  using R = NormType<X>;
  const auto magnitudes = [&] { return of_floats<Absolute>(std::forward<X>(x)); };
  if (ord == 2) return euclidean_norm(std::forward<X>(x), to);
  if (ord == 1) return Sum::run<R>(magnitudes(), to);
  if (ord == 0) return Sum::run<R>(magnitudes() != 0, to);
  if (std::isinf(ord)) return extreme_magnitude(magnitudes(), to, ord > 0);
  const auto power = static_cast<R>(ord);
  return computed(nd::pow(Sum::run<R>(nd::pow(magnitudes(), power), to), 1 / power));
}

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// The norm of all the elements, as one vector.
template <ArrayLike X>
[[nodiscard]] auto vector_norm(X&& x) {
  return detail::as_norm<X>(detail::euclidean_norm(std::forward<X>(x), detail::ToScalar{"vector_norm"}));
}

template <ArrayLike X>
[[nodiscard]] auto vector_norm(X&& x, const ScalarVectorNormOptions& options) {
  return detail::as_norm<X>(detail::p_norm(std::forward<X>(x), detail::ToScalar{"vector_norm"}, options.ord.value));
}

template <ArrayLike X, std::same_as<VectorNormOptions> O = VectorNormOptions>
[[nodiscard]] auto vector_norm(X&& x, const O& options) {
  const detail::ToArray to{"vector_norm", nullptr, options.keepdims};
  return detail::as_norm<X>(detail::p_norm(std::forward<X>(x), to, options.ord.value));
}

/// Each vector runs over all the given axes.
template <ArrayLike X, AxisList A = Axes>
[[nodiscard]] auto vector_norm(X&& x, const A& axes, const VectorNormOptions& options) {
  const Shape list = detail::axis_list(axes);
  const detail::ToArray to{"vector_norm", &list, options.keepdims};
  return detail::as_norm<X>(detail::p_norm(std::forward<X>(x), to, options.ord.value));
}

template <ArrayLike X, AxisList A = Axes>
[[nodiscard]] auto vector_norm(X&& x, const A& axes) {
  const Shape list = detail::axis_list(axes);
  return detail::as_norm<X>(detail::euclidean_norm(std::forward<X>(x), detail::ToArray{"vector_norm", &list, false}));
}

NDARRAY_WITH_OUT(vector_norm, (ArrayLike X), (X && x), linalg::vector_norm(std::forward<X>(x)))
NDARRAY_WITH_OUT(vector_norm, (ArrayLike X), (X && x, const VectorNormOptions& options),
                 linalg::vector_norm(std::forward<X>(x), options))
NDARRAY_WITH_OUT(vector_norm, (ArrayLike X, AxisList A = Axes), (X && x, const A& axes),
                 linalg::vector_norm(std::forward<X>(x), axes))
NDARRAY_WITH_OUT(vector_norm, (ArrayLike X, AxisList A = Axes),
                 (X && x, const A& axes, const VectorNormOptions& options),
                 linalg::vector_norm(std::forward<X>(x), axes, options))

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

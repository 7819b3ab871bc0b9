// Norms of matrices, and `norm`, which is that of a vector or a matrix by the number of its axes.
#pragma once

#include <ndarray/linalg/products.hpp>
#include <ndarray/linalg/svd.hpp>
#include <ndarray/linalg/vector_norm.hpp>

#include <cmath>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <utility>

namespace nd {

namespace linalg {

/// NumPy's `ord`: a number, "fro" or "nuc". By default it is the root of the sum of squares.
class NormOrder {
 public:
  enum class Kind : std::uint8_t { usual, number, frobenius, nuclear };

  explicit NormOrder() = default;
  template <class N>
    requires Integer<N> || Floating<N>
  constexpr NormOrder(N power) : kind(Kind::number), number(static_cast<double>(power)) {}
  template <std::convertible_to<std::string_view> Name>
  NormOrder(const Name& given) {
    const std::string_view name = given;
    if (name != "fro" && name != "nuc")
      detail::fail<ValueError>({"norm: ord '", name, "' is not a number, 'fro' or 'nuc'"});
    kind = name == "fro" ? Kind::frobenius : Kind::nuclear;
  }

  Kind kind = Kind::usual;
  double number = 2;
};

/// With no axis, the options that lack `keepdims` select the overload that returns a scalar.
struct ScalarNormOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  NormOrder ord = NormOrder();
};

struct NormOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  NormOrder ord = NormOrder();
  bool keepdims = false;
};

struct MatrixNormOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool keepdims = false;
  NormOrder ord = NormOrder();
};

}  // namespace linalg

namespace detail::inline NDARRAY_TARGET {

using NormKind = linalg::NormOrder::Kind;

/// For two axes.
template <ArrayLike X>
NDArray<NormType<X>> norm_of_matrices(X&& x, const ToArray& to, const linalg::NormOrder& ord) {
  if (ord.kind == NormKind::usual || ord.kind == NormKind::frobenius) return euclidean_norm(std::forward<X>(x), to);
  const double power = std::abs(ord.number);
  if (power != 1 && power != 2 && !std::isinf(power)) {
    fail<ValueError>({to.function, ": ord for a matrix is 'fro', 'nuc', or plus or minus 1, 2 or infinity"});
  }
  const Shape& axes = *to.axes;
  Shape kept = x.shape();
  checked_axes(to.function, axes, kept.size());
  kept[axes[0]] = kept[axes[1]] = 1;
  if (power != 2) {
    const Shape summed = axes[power == 1 ? 0 : 1];
    return extreme_magnitude(
        Sum::run<Inferred>(of_floats<Absolute>(std::forward<X>(x)), ToArray{to.function, &summed, true}), to,
        ord.number > 0);
  }
  const auto values =
      linalg::svdvals(nd::moveaxis(view_as<Carrier<Quotient<ElementOf<X>>>>(std::forward<X>(x)), axes, {-2, -1}));
  const Shape last = -1;
  const ToArray each{to.function, &last, false};
  auto norms = ord.kind == NormKind::nuclear ? Sum::run<Inferred>(values, each)
                                             : extreme_magnitude(values, each, ord.number > 0);
  if (to.keepdims) return with_shape(std::move(norms), kept);
  return norms;
}

inline void check_norm_axes(const Shape& axes, const Shape& shape) {
  if (axes.size() != 1 && axes.size() != 2) {
    fail<AxisError>(
        {"norm: axes ", axes, " of shape ", shape, " are neither a vector nor a matrix; vector_norm takes any"});
  }
}

inline double vector_order(const linalg::NormOrder& ord) {
  if (ord.kind > NormKind::number) fail<ValueError>({"norm: ord for a vector is a number"});
  return ord.number;
}

/// With no axes, those of the array.
template <bool Vectors, ArrayLike X>
NDArray<NormType<X>> norm_over(X&& x, const Shape* given, const linalg::NormOptions& options) {
  if (given == nullptr && options.ord.kind == NormKind::usual)
    return euclidean_norm(std::forward<X>(x), ToArray{"norm", nullptr, options.keepdims});
  const Shape axes = given != nullptr ? *given : other_axes(x.ndim(), 0);
  check_norm_axes(axes, x.shape());
  const ToArray to{"norm", &axes, options.keepdims};
  if constexpr (!Vectors) {
    if (axes.size() == 2) return norm_of_matrices(std::forward<X>(x), to, options.ord);
  }
  return p_norm(std::forward<X>(x), to, vector_order(options.ord));
}

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// Of the matrices in the last two axes. By default it is the Frobenius norm.
template <ArrayLike X>
[[nodiscard]] auto matrix_norm(X&& x, const MatrixNormOptions& options) {
  const Shape axes{-2, -1};
  return detail::as_norm<X>(
      detail::norm_of_matrices(std::forward<X>(x), {"matrix_norm", &axes, options.keepdims}, options.ord));
}

template <ArrayLike X>
[[nodiscard]] auto matrix_norm(X&& x) {
  const Shape axes{-2, -1};
  return detail::as_norm<X>(detail::euclidean_norm(std::forward<X>(x), detail::ToArray{"matrix_norm", &axes, false}));
}

/// The root of the sum of the squared magnitudes.
template <ArrayLike X>
[[nodiscard]] auto norm(X&& x) {
  return linalg::vector_norm(std::forward<X>(x));
}

/// Of a vector or a matrix.
template <ArrayLike X>
[[nodiscard]] auto norm(X&& x, const ScalarNormOptions& options) {
  using namespace detail;
  if (x.ndim() == 1) return as_norm<X>(p_norm(std::forward<X>(x), ToScalar{"norm"}, vector_order(options.ord)));
  return as_norm<X>(norm_over<false>(std::forward<X>(x), nullptr, {.ord = options.ord}).item());
}

template <ArrayLike X, std::same_as<NormOptions> O = NormOptions>
[[nodiscard]] auto norm(X&& x, const O& options) {
  return detail::as_norm<X>(detail::norm_over<false>(std::forward<X>(x), nullptr, options));
}

/// Of the vectors along one axis, or the matrices over two.
template <ArrayLike X, AxisList A = Axes>
[[nodiscard]] auto norm(X&& x, const A& axes, const NormOptions& options) {
  const Shape list = detail::axis_list(axes);
  return detail::as_norm<X>(detail::norm_over<Integer<A>>(std::forward<X>(x), &list, options));
}

template <ArrayLike X, AxisList A = Axes>
[[nodiscard]] auto norm(X&& x, const A& axes) {
  const Shape list = detail::axis_list(axes);
  detail::check_norm_axes(list, x.shape());
  return detail::as_norm<X>(detail::euclidean_norm(std::forward<X>(x), detail::ToArray{"norm", &list, false}));
}

template <ArrayLike X, class Ord>
  requires Floating<Ord> || std::convertible_to<Ord, std::string_view>
detail::Refused norm(X&& /*x*/, const Ord& /*axis*/) {
  static_assert(detail::never<X>, "the second argument of norm is an axis: write `{.ord = ...}`");
  return {};
}

NDARRAY_WITH_OUT(norm, (ArrayLike X), (X && x), linalg::norm(std::forward<X>(x)))
NDARRAY_WITH_OUT(norm, (ArrayLike X), (X && x, const NormOptions& options), linalg::norm(std::forward<X>(x), options))
NDARRAY_WITH_OUT(norm, (ArrayLike X, AxisList A = Axes), (X && x, const A& axes),
                 linalg::norm(std::forward<X>(x), axes))
NDARRAY_WITH_OUT(norm, (ArrayLike X, AxisList A = Axes), (X && x, const A& axes, const NormOptions& options),
                 linalg::norm(std::forward<X>(x), axes, options))
NDARRAY_WITH_OUT(matrix_norm, (ArrayLike X), (X && x), linalg::matrix_norm(std::forward<X>(x)))
NDARRAY_WITH_OUT(matrix_norm, (ArrayLike X), (X && x, const MatrixNormOptions& options),
                 linalg::matrix_norm(std::forward<X>(x), options))

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

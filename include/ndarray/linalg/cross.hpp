// The cross product.
#pragma once

#include <ndarray/linalg/matmul.hpp>
#include <ndarray/ops/axes.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd {

/// The axes that hold the vectors of the operands, and of the result.
struct CrossOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Int axisa = -1;
  Int axisb = -1;
  Int axisc = -1;
};

namespace detail::inline NDARRAY_TARGET {

template <class T>
auto components(const View<const T>& vectors, std::int64_t axis) {
  if (vectors.shape()[checked_axis("cross", axis, vectors.ndim())] != 3) {
    fail<ShapeError>({"cross: axis ", axis, " of shape ", vectors.shape(), " must have length 3"});
  }
  return subarrays("cross", vectors, axis);
}

template <class T>
NDArray<T> cross_product(const View<const T>& a, const View<const T>& b, const CrossOptions& options) {
  const auto u = components(a, options.axisa);
  const auto v = components(b, options.axisb);
  Shape others = u[0].shape();
  if (!broadcast_with(others, v[0].shape())) fail_broadcast("cross", a.shape(), b.shape());
  const int axis = checked_axis("cross", options.axisc, others.size() + 1);
  Shape shape;
  for (int i = 0; i <= others.size(); ++i) shape.push_back(i == axis ? 3 : others[i < axis ? i : i - 1]);
  auto result = new_array<T>("cross", shape);
  const auto w = subarrays("cross", result, axis);
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    w[i].assign(u[j] * v[k] - u[k] * v[j]);
  }
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// Of vectors with three components. The other axes broadcast.
template <detail::NumericArray A, detail::NumericArray B, class T = detail::ProductOf<A, B>>
  requires(!std::same_as<T, bool>)
[[nodiscard]] NDArray<T> cross(A&& a, B&& b, const CrossOptions& options = {}) {
  return detail::cross_product(detail::view_as<T>(std::forward<A>(a)), detail::view_as<T>(std::forward<B>(b)), options);
}

template <detail::NumericArray A, Number S>
[[nodiscard]] auto cross(A&& a, detail::List<S> b) {
  return nd::cross(std::forward<A>(a), nd::array<detail::DefaultType<S>>(b));
}

template <detail::NumericArray A, detail::NumericArray B, Integer I>
[[nodiscard]] auto cross(A&& a, B&& b, I axis) {
  return nd::cross(std::forward<A>(a), std::forward<B>(b), {.axisa = axis, .axisb = axis, .axisc = axis});
}

NDARRAY_WITH_OUT(cross, (detail::Numeric A, Number S), (A && a, detail::List<S> b), nd::cross(std::forward<A>(a), b))
NDARRAY_WITH_OUT(cross, (detail::Numeric A, detail::Numeric B), (A && a, B&& b),
                 nd::cross(std::forward<A>(a), std::forward<B>(b)))
NDARRAY_WITH_OUT(cross, (detail::Numeric A, detail::Numeric B), (A && a, B&& b, const CrossOptions& options),
                 nd::cross(std::forward<A>(a), std::forward<B>(b), options))
NDARRAY_WITH_OUT(cross, (detail::Numeric A, detail::Numeric B, Integer I), (A && a, B&& b, I axis),
                 nd::cross(std::forward<A>(a), std::forward<B>(b), axis))

}  // namespace NDARRAY_TARGET
}  // namespace nd

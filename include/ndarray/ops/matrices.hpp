// Diagonal and triangular matrices, and the positions of their elements.
#pragma once

#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/cumulative.hpp>
#include <ndarray/ops/rearrange.hpp>
#include <ndarray/ops/sequences.hpp>
#include <ndarray/ops/strides.hpp>
#include <ndarray/ops/take.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace nd {

struct VanderOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool increasing = false;
};

namespace detail::inline NDARRAY_TARGET {

/// Whether each element is in the triangle. Every row is a window on one vector, so it takes little memory.
template <class T>
View<const T> triangle(const char* function, std::int64_t rows, std::int64_t columns, std::int64_t k, bool upper) {
  checked_size(function, {rows, columns});
  const bool empty = rows == 0 || columns == 0;
  auto line = nd::zeros<T>(empty ? 1 : rows + columns - 1);
  const std::int64_t edge = larger(0, rows + std::clamp(k, -rows - 1, columns + 1) - (upper ? 1 : 0));
  line(upper ? slice(edge, _) : slice(edge)).fill(true);
  Layout layout;
  layout.append(rows, -1);
  layout.append(columns, 1);
  return restride(line, std::move(layout), empty ? 0 : rows - 1);
}

template <ArrayLike X>
NDArray<ElementOf<X>> triangle_of(const char* function, X&& x, std::int64_t k, bool upper) {
  const Shape shape = x.shape();
  require_rank(function, shape, 1);
  return nd::where(triangle<Deferred<bool, X>>(function, shape[shape.size() > 1 ? -2 : -1], shape[-1], k, upper),
                   std::forward<X>(x), ElementOf<X>{});
}

template <class I>
MatrixIndices<I> triangle_indices(const char* function, std::int64_t rows, std::int64_t columns, std::int64_t k,
                                  bool upper) {
  const auto mask = packed(triangle<Deferred<bool, I>>(function, rows, columns, k, upper));
  return {nd::broadcast_to(nd::arange<I>(rows)(_, newaxis), mask.shape())(mask),
          nd::broadcast_to(nd::arange<I>(columns), mask.shape())(mask)};
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// A square matrix with the elements of `x` on diagonal k.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> diagflat(X&& x, Int k = 0) {
  const std::int64_t size = detail::add_extents(x.size(), detail::magnitude(detail::larger(k, -2 * detail::max_bytes)));
  auto result = detail::Access::make<NDArray<ElementOf<X>>>("diag", Shape{size, size}, Order::C, true);
  detail::copy_into(detail::diagonal_of("diag", result, {.offset = k}), detail::flattened(std::forward<X>(x)));
  return result;
}

/// A matrix from a vector, or a copy of the diagonal of a matrix.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> diag(X&& x, Int k = 0) {
  detail::require_rank("diag", x.shape(), 1, 2);
  if (x.ndim() == 1) return nd::diagflat(std::forward<X>(x), k);
  return nd::diagonal(std::forward<X>(x), {.offset = k});
}

/// The sum of the diagonal. That of a matrix has no axes, and `item()` gives its value.
template <class DType = Inferred, ArrayLike X>
[[nodiscard]] auto trace(X&& x, const DiagonalOptions& options = {}) {
  return nd::sum<DType>(detail::diagonal_of("trace", detail::stored(std::forward<X>(x)), options), -1);
}

/// Ones at and below diagonal k.
template <Number T = double>
[[nodiscard]] NDArray<T> tri(Int rows, Int columns, const EyeOptions& options = {}) {
  return detail::triangle<T>("tri", rows, columns, options.k, false);
}

template <Number T = double>
[[nodiscard]] NDArray<T> tri(Int size, const EyeOptions& options = {}) {
  return nd::tri<T>(size, size, options);
}

/// A copy with zeros above diagonal k of the last two axes.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> tril(X&& x, Int k = 0) {
  return detail::triangle_of("tril", std::forward<X>(x), k, false);
}

/// A copy with zeros below it.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> triu(X&& x, Int k = 0) {
  return detail::triangle_of("triu", std::forward<X>(x), k, true);
}

template <class I = std::int64_t>
[[nodiscard]] MatrixIndices<I> tril_indices(Int rows, Int k, Int columns) {
  return detail::triangle_indices<I>("tril_indices", rows, columns, k, false);
}

template <class I = std::int64_t>
[[nodiscard]] MatrixIndices<I> triu_indices(Int rows, Int k, Int columns) {
  return detail::triangle_indices<I>("triu_indices", rows, columns, k, true);
}

template <class I = std::int64_t>
[[nodiscard]] MatrixIndices<I> tril_indices(Int size, Int k = 0) {
  return nd::tril_indices<I>(size, k, size);
}

template <class I = std::int64_t>
[[nodiscard]] MatrixIndices<I> triu_indices(Int size, Int k = 0) {
  return nd::triu_indices<I>(size, k, size);
}

/// An index of the main diagonal of an array with `ndim` axes.
template <class I = std::int64_t>
[[nodiscard]] ArrayList<View<const I>> diag_indices(Int size, Int ndim = 2) {
  if (ndim < 0 || ndim > max_rank)
    detail::fail<ValueError>({"diag_indices: an array cannot have ", ndim.value, " axes"});
  return ArrayList<View<const I>>(static_cast<std::size_t>(ndim), detail::reading(nd::arange<I>(size.value)));
}

/// The powers of a vector as columns, the highest first.
template <ArrayLike X, class T = detail::Promote<ElementOf<X>, std::int64_t>>
[[nodiscard]] NDArray<T> vander(X&& x, Int columns, const VanderOptions& options = {}) {
  using namespace detail;
  require_rank("vander", x.shape(), 1, 1);
  auto powers = new_array<T>("vander", {x.size(), columns});
  powers.assign(reading(std::forward<X>(x))(_, newaxis));
  along(powers, 1, slice(1)).fill(1);
  if (powers.size() > 0) ArrayEx::scan(Multiply(), powers.data(), powers.data(), scan_shape(powers.shape(), 1, false));
  if (options.increasing) return powers;
  return nd::fliplr(powers);
}

template <ArrayLike X>
[[nodiscard]] auto vander(X&& x, const VanderOptions& options = {}) {
  const std::int64_t columns = x.size();
  return nd::vander(std::forward<X>(x), columns, options);
}

NDARRAY_WITH_OUT(trace, (class DType = Inferred, ArrayLike X), (X && x), nd::trace<DType>(std::forward<X>(x)))
NDARRAY_WITH_OUT(trace, (class DType = Inferred, ArrayLike X), (X && x, const DiagonalOptions& options),
                 nd::trace<DType>(std::forward<X>(x), options))

}  // namespace NDARRAY_TARGET
}  // namespace nd

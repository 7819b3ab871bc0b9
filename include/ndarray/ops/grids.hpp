// Coordinates of the points of a grid.
#pragma once

#include <ndarray/ops/lists.hpp>
#include <ndarray/ops/sequences.hpp>
#include <ndarray/ops/take.hpp>

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace nd {

/// `xy` swaps the first two axes, so that x varies along the rows of a picture.
enum class Indexing : std::uint8_t { xy, ij };

struct MeshgridOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Indexing indexing = Indexing::xy;
  /// Leaves each result with length one along the other axes, to be broadcast.
  bool sparse = false;
};

/// Python's `start:stop:step` in a grid. An imaginary step is a count of points, and then `stop` is one of them.
struct GridAxis {
  GridAxis(Count first, Count last, Count by = 1) : start(first.value), stop(last.value), step(by.value) {}
  template <class T>
  GridAxis(Count first, Count last, std::complex<T> points)
      : start(first.value), stop(last.value), step(points.imag()), counted(true) {}

  double start;
  double stop;
  double step;
  bool counted = false;
};

namespace detail::inline NDARRAY_TARGET {

/// A vector, as one axis among `rank`.
template <ArrayLike X>
auto along_axis_of(X&& x, std::size_t axis, std::size_t rank) {
  return nd::reshape(std::forward<X>(x), upright(static_cast<int>(rank), static_cast<int>(axis), -1));
}

template <ArrayLike X>
NDArray<ElementOf<X>> mesh(const X& x, std::size_t number, Shape lengths, const MeshgridOptions& options) {
  if (options.indexing == Indexing::xy && lengths.size() > 1) {
    std::swap(lengths[0], lengths[1]);
    if (number < 2) number = 1 - number;
  }
  const auto vector = along_axis_of(x, number, static_cast<std::size_t>(lengths.size()));
  return nd::broadcast_to(vector, options.sparse ? vector.shape() : lengths);
}

template <Stored... X>
auto meshes(const MeshgridOptions& options, const X&... x) {
  const Shape lengths{x.size()...};
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::tuple(mesh(x, I, lengths, options)...);
  }(std::index_sequence_for<X...>());
}

template <class T>
NDArray<T> points(const slice& range) {
  if (!range.stop.given) fail<ValueError>({"mgrid: a slice needs a stop"});
  return nd::arange<T>(range.start.value, range.stop.value, range.step.given ? range.step.value : 1);
}

template <class T>
NDArray<T> points(const GridAxis& range) {
  const double count =
      range.counted ? std::floor(std::abs(range.step)) : std::ceil((range.stop - range.start) / range.step);
  if (!(count < 0x1p62)) fail<ValueError>({"mgrid: the bounds and the step do not give a finite length"});
  const double step = !range.counted ? range.step : count > 1 ? (range.stop - range.start) / (count - 1) : 1;
  return ramp<T>("mgrid", count > 0 ? static_cast<std::int64_t>(count) : 0, range.start, step);
}

/// The coordinates of each axis, stacked along a new first one.
template <class T, class Vectors>
NDArray<T> dense_grid(const Vectors& vectors) {
  const std::size_t rank = vectors.size();
  Shape shape = rank;
  for (const auto& vector : vectors) shape.push_back(vector.size());
  auto result = new_array<T>("indices", shape);
  for (std::size_t axis = 0; axis < rank; ++axis)
    copy_into(result(axis, ellipsis), along_axis_of(vectors[axis], axis, rank));
  return result;
}

template <class T, class Range, std::size_t Rank>
std::array<View<T>, Rank> open_grid(const Range (&ranges)[Rank]) {
  std::array<View<T>, Rank> vectors;
  for (std::size_t axis = 0; axis < Rank; ++axis)
    vectors[axis].rebind(along_axis_of(points<T>(ranges[axis]), axis, Rank));
  return vectors;
}

template <class T, class Range, std::size_t Rank>
NDArray<T> full_grid(const Range (&ranges)[Rank]) {
  return Rank == 1 ? points<T>(ranges[0]) : dense_grid<T>(open_grid<T>(ranges));
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// A tuple of an array for each vector, for structured bindings.
template <ArrayLike X, ArrayLike Y>
[[nodiscard]] auto meshgrid(X&& x, Y&& y, const MeshgridOptions& options = {}) {
  return detail::meshes(options, detail::stored(std::forward<X>(x)), detail::stored(std::forward<Y>(y)));
}

template <ArrayLike X, ArrayLike Y, ArrayLike Z>
[[nodiscard]] auto meshgrid(X&& x, Y&& y, Z&& z, const MeshgridOptions& options = {}) {
  return detail::meshes(options, detail::stored(std::forward<X>(x)), detail::stored(std::forward<Y>(y)),
                        detail::stored(std::forward<Z>(z)));
}

/// For any number of vectors, in a range.
template <detail::ArrayRange R>
[[nodiscard]] auto meshgrid(const R& vectors, const MeshgridOptions& options = {}) {
  Shape lengths;
  for (const auto& vector : vectors) lengths.push_back(vector.size());
  ArrayList<NDArray<detail::ElementIn<R>>> result;
  for (const auto& vector : vectors) result.push_back(detail::mesh(vector, result.size(), lengths, options));
  return result;
}

/// `result(k, i, j, ...)` is the k-th of i, j ...
template <Number T = std::int64_t>
[[nodiscard]] NDArray<T> indices(const Shape& shape) {
  detail::checked_size("indices", shape);
  std::vector<NDArray<T>> vectors;
  for (const std::int64_t extent : shape) vectors.push_back(nd::arange<T>(extent));
  return detail::dense_grid<T>(vectors);
}

/// `mgrid(slice(5), slice(1, 4))` is NumPy's `mgrid[:5, 1:4]`.
template <std::same_as<slice>... S>
[[nodiscard]] auto mgrid(const slice& first, const S&... others) {
  return detail::full_grid<std::conditional_t<detail::never<S...>, void, std::int64_t>, slice>({first, others...});
}

/// `mgrid({{0, 1, 0.25}, {-1, 1, 5i}})` is NumPy's `mgrid[0:1:0.25, -1:1:5j]`.
template <Floating T = double, std::size_t Rank>
[[nodiscard]] NDArray<T> mgrid(const GridAxis (&axes)[Rank]) {
  return detail::full_grid<T>(axes);
}

/// The same as a std::array of views that broadcast together, for structured bindings or as an index.
template <std::same_as<slice>... S>
[[nodiscard]] auto ogrid(const slice& first, const S&... others) {
  return detail::open_grid<std::conditional_t<detail::never<S...>, void, std::int64_t>, slice>({first, others...});
}

template <Floating T = double, std::size_t Rank>
[[nodiscard]] std::array<View<T>, Rank> ogrid(const GridAxis (&axes)[Rank]) {
  return detail::open_grid<T>(axes);
}

/// An index for every combination of the positions in some vectors, or of the true places in masks.
template <detail::IndexArray... X>
[[nodiscard]] auto ix_(X&&... x) {
  std::size_t axis = 0;
  const auto open = [&]<class I>(const Index& index, I /*type*/) {
    const detail::Values<detail::Deferred<bool, I>>& mask = index.mask();
    const detail::Values<I>& positions = index.positions();
    detail::require_rank("ix_", mask.given() ? mask.shape() : positions.shape(), 1, 1);
    return detail::along_axis_of(mask.given() ? detail::reading(nd::flatnonzero(mask.view())) : positions.view(),
                                 axis++, sizeof...(X));
  };
  return std::array{open(std::forward<X>(x), detail::Deferred<std::int64_t, X>())...};
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

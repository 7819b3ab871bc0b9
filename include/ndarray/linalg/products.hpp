// Sums of products over chosen axes, and the outer and Kronecker products.
#pragma once

#include <ndarray/linalg/matmul.hpp>
#include <ndarray/ops/axes.hpp>

#include <cstdint>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

inline Shape extents_at(const Shape& shape, const Shape& axes) {
  Shape extents;
  for (const std::int64_t axis : axes) extents.push_back(shape[axis]);
  return extents;
}

/// `x` as a matrix whose rows run over the axes `rows`, and whose columns over the axes `columns`. Leading axes `batch`
/// stay as they are. It is copied only if its strides need that.
template <class T>
View<const T> as_matrices(const View<const T>& x, const Shape& batch, const Shape& rows, const Shape& columns) {
  Shape shape = extents_at(x.shape(), batch);
  for (const Shape* group : {&rows, &columns}) {
    std::int64_t extent = 1;
    for (const std::int64_t axis : *group) extent *= x.shape()[axis];
    shape.push_back(extent);
  }
  return nd::reshape(nd::transpose(x, followed_by(followed_by(batch, rows), columns)), shape);
}

/// The elements of a new array in another shape, with no copy.
template <class T>
NDArray<T> with_shape(NDArray<T> array, const Shape& shape) {
  Access::reshape(array, shape);
  return array;
}

template <class T>
NDARRAY_NOINLINE NDArray<T> contract_axes(const char* function, const View<const T>& a, const View<const T>& b,
                                          const Shape& a_axes, const Shape& b_axes) {
  const Shape a_kept = other_axes(a.ndim(), checked_axes(function, a_axes, a.ndim()));
  const Shape b_kept = other_axes(b.ndim(), checked_axes(function, b_axes, b.ndim()));
  if (extents_at(a.shape(), a_axes) != extents_at(b.shape(), b_axes)) {
    fail<ShapeError>(
        {function, ": shapes ", a.shape(), " and ", b.shape(), " do not align on axes ", a_axes, " and ", b_axes});
  }
  const Shape shape = followed_by(extents_at(a.shape(), a_kept), extents_at(b.shape(), b_kept));
  checked_size(function, shape, sizeof(T));
  return with_shape(multiply_stacks(function, as_matrices(a, {}, a_kept, a_axes), as_matrices(b, {}, b_axes, b_kept)),
                    shape);
}

/// Sums over the last axis of `a`, and the last of `b` or else the one before that.
template <class T>
NDARRAY_NOINLINE NDArray<T> contract_last(const char* function, const View<const T>& a, const View<const T>& b,
                                          bool last, const Destination* destination = nullptr) {
  if (a.ndim() == 0 || b.ndim() == 0) return a * b;
  if (b.ndim() == 1 || (b.ndim() == 2 && !last))
    return multiply_stacks(function, a, b, {a.ndim() == 1, b.ndim() == 1}, destination);
  return contract_axes(function, a, b, -1, last ? -1 : -2);
}

/// The sums of `a * b` in T, with no temporary.
template <class T, class A, class B, class To>
auto sum_of_products(A&& a, B&& b, const To& to) {
  return Sum::run<T>(nd::astype<Carrier<T>>(std::forward<A>(a)) * nd::astype<Carrier<T>>(std::forward<B>(b)), to);
}

template <class A, class B>
auto lazy_outer(A&& a, B&& b) {
  return flattened(std::forward<A>(a))(_, newaxis) * flattened(std::forward<B>(b));
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// `matmul` for vectors and matrices. In general it sums over the last axis of `a` and the last but one of `b`.
template <detail::Numeric A, detail::Numeric B, class T = detail::ProductOf<A, B>>
[[nodiscard]] NDArray<T> dot(A&& a, B&& b) {
  using namespace detail;
  return product_as<T>(contract_last("dot", factor<T>(std::forward<A>(a)), factor<T>(std::forward<B>(b)), false));
}

template <detail::Numeric A, detail::Numeric B, class Target, class T = detail::ProductOf<A, B>>
View<Target> dot(A&& a, B&& b, const Out<Target>& out) {
  using namespace detail;
  const Destination destination(out);
  return deliver("dot",
                 product_as<T>(contract_last("dot", factor<T>(std::forward<A>(a)), factor<T>(std::forward<B>(b)), false,
                                             GemmElement<T> ? &destination : nullptr)),
                 out);
}

/// Sums over the last axis of each.
template <detail::Numeric A, detail::Numeric B, class T = detail::ProductOf<A, B>>
[[nodiscard]] NDArray<T> inner(A&& a, B&& b) {
  using namespace detail;
  return product_as<T>(contract_last("inner", factor<T>(std::forward<A>(a)), factor<T>(std::forward<B>(b)), true));
}

/// Sums over pairs of axes: `tensordot(a, b, {1, 0}, {0, 1})` is NumPy's `axes=([1, 0], [0, 1])`.
template <detail::NumericArray A, detail::NumericArray B, class T = detail::ProductOf<A, B>>
[[nodiscard]] NDArray<T> tensordot(A&& a, B&& b, const Shape& a_axes, const Shape& b_axes) {
  using namespace detail;
  return product_as<T>(
      contract_axes("tensordot", factor<T>(std::forward<A>(a)), factor<T>(std::forward<B>(b)), a_axes, b_axes));
}

/// Sums over the last `count` axes of `a` and the first `count` of `b`.
template <detail::NumericArray A, detail::NumericArray B, Integer I = int>
[[nodiscard]] auto tensordot(A&& a, B&& b, I count = 2) {
  using namespace detail;
  if (to_index(count) < 0 || to_index(count) > lesser(a.ndim(), b.ndim())) {
    fail<AxisError>({"tensordot: cannot sum over ", count, " axes of shapes ", a.shape(), " and ", b.shape()});
  }
  Shape a_axes;
  Shape b_axes;
  for (std::int64_t i = 0; i < to_index(count); ++i) {
    a_axes.push_back(i - to_index(count));
    b_axes.push_back(i);
  }
  return nd::tensordot(std::forward<A>(a), std::forward<B>(b), a_axes, b_axes);
}

/// The sum of `conj(a) * b`, over the elements of each in C order.
template <detail::NumericArray A, detail::NumericArray B, class T = detail::ProductOf<A, B>>
[[nodiscard]] T vdot(A&& a, B&& b) {
  using namespace detail;
  const ToScalar to{"vdot"};
  if (a.shape() == b.shape()) return sum_of_products<T>(conjugated(std::forward<A>(a)), std::forward<B>(b), to);
  if (a.size() != b.size()) fail<ShapeError>({"vdot: shapes ", a.shape(), " and ", b.shape(), " differ in size"});
  return sum_of_products<T>(conjugated(flattened(std::forward<A>(a))), flattened(std::forward<B>(b)), to);
}

/// The sums of `conj(a) * b` along an axis of each. The other axes broadcast.
template <detail::NumericArray A, detail::NumericArray B, class T = detail::ProductOf<A, B>>
[[nodiscard]] NDArray<T> vecdot(A&& a, B&& b, Int axis = -1) {
  using namespace detail;
  const auto summed_last = [&](const auto& x) { return nd::moveaxis(x, checked_axis("vecdot", axis, x.ndim()), -1); };
  const auto left = summed_last(reading(std::forward<A>(a)));
  const auto right = summed_last(reading(std::forward<B>(b)));
  if (Shape shape = left.shape(); shape[-1] != right.shape()[-1] || !broadcast_with(shape, right.shape())) {
    fail<ShapeError>(
        {"vecdot: shapes ", left.shape(), " and ", right.shape(), ", with the summed axis last, do not align"});
  }
  const Shape last = -1;
  return sum_of_products<T>(conjugated(left), right, ToArray{"vecdot", &last, false});
}

/// Each element of `a` times each element of `b`, as a matrix.
template <detail::NumericArray A, detail::NumericArray B, class T = detail::ProductOf<A, B>>
[[nodiscard]] NDArray<T> outer(A&& a, B&& b) {
  return detail::lazy_outer(std::forward<A>(a), std::forward<B>(b));
}

/// A block for each element of `a`, which holds `b` times that element.
template <detail::Numeric A, detail::Numeric B, class T = detail::ProductOf<A, B>>
[[nodiscard]] NDArray<T> kron(A&& a, B&& b) {
  using namespace detail;
  const auto given_a = view_as<T>(std::forward<A>(a));
  const auto given_b = view_as<T>(std::forward<B>(b));
  const int rank = static_cast<int>(larger(given_a.ndim(), given_b.ndim()));
  const auto left = with_rank(given_a, rank);
  const auto right = with_rank(given_b, rank);
  Layout blocks;
  Layout within;
  Shape shape;
  for (int axis = 0; axis < rank; ++axis) {
    const std::int64_t outer_extent = left.shape()[axis];
    const std::int64_t inner_extent = right.shape()[axis];
    shape.push_back(checked_size("kron", {outer_extent, inner_extent}));
    // Unit axes are left out, so that the rank cannot pass its limit.
    if (outer_extent != 1) {
      blocks.append(outer_extent, layout_of(left).stride(axis));
      within.append(1, 0);
    }
    if (inner_extent != 1) {
      blocks.append(1, 0);
      within.append(inner_extent, layout_of(right).stride(axis));
    }
  }
  checked_size("kron", shape, sizeof(T));
  return with_shape<T>(restride(left, std::move(blocks)) * restride(right, std::move(within)), shape);
}

NDARRAY_WITH_OUT(inner, (detail::Numeric A, detail::Numeric B), (A && a, B&& b),
                 nd::inner(std::forward<A>(a), std::forward<B>(b)))
NDARRAY_WITH_OUT(kron, (detail::Numeric A, detail::Numeric B), (A && a, B&& b),
                 nd::kron(std::forward<A>(a), std::forward<B>(b)))
NDARRAY_WITH_OUT(tensordot, (detail::Numeric A, detail::Numeric B), (A && a, B&& b),
                 nd::tensordot(std::forward<A>(a), std::forward<B>(b)))
NDARRAY_WITH_OUT(vecdot, (detail::Numeric A, detail::Numeric B), (A && a, B&& b),
                 nd::vecdot(std::forward<A>(a), std::forward<B>(b)))
NDARRAY_WITH_OUT(tensordot, (detail::Numeric A, detail::Numeric B), (A && a, B&& b, Int count),
                 nd::tensordot(std::forward<A>(a), std::forward<B>(b), count.value))
NDARRAY_WITH_OUT(tensordot, (detail::Numeric A, detail::Numeric B),
                 (A && a, B&& b, const Shape& a_axes, const Shape& b_axes),
                 nd::tensordot(std::forward<A>(a), std::forward<B>(b), a_axes, b_axes))
NDARRAY_WITH_OUT(vecdot, (detail::Numeric A, detail::Numeric B), (A && a, B&& b, Int axis),
                 nd::vecdot(std::forward<A>(a), std::forward<B>(b), axis))
NDARRAY_WITH_OUT(outer, (detail::Numeric A, detail::Numeric B), (A && a, B&& b),
                 detail::lazy_outer(std::forward<A>(a), std::forward<B>(b)))

}  // namespace NDARRAY_TARGET
}  // namespace nd

// An array as an Eigen::Map that keeps its elements alive.
#pragma once

#include <ndarray/engine/eigen/core.hpp>
#include <ndarray/ops/cast.hpp>
#include <ndarray/ops/creation.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {
namespace detail {

// A namespace of its own, so that argument-dependent lookup inside Eigen finds none of the library's functions.
namespace held {

/// A Map stores its stride object by value, and Eigen's expressions store a Map by value. So a hold that travels in the
/// stride reaches every block, transpose and product, where one in a class derived from Map would be sliced off.
template <int Outer, int Inner>
struct Stride : Eigen::Stride<Outer, Inner> {
  Stride(Hold held, Eigen::Index outer_stride, Eigen::Index inner_stride)
      : Eigen::Stride<Outer, Inner>(Outer == Eigen::Dynamic ? outer_stride : Outer,
                                    Inner == Eigen::Dynamic ? inner_stride : Inner),
        hold(std::move(held)) {}

  Hold hold;
};

}  // namespace held

/// That of Eigen::Ref. Eigen vectorises, and multiplies without a copy, only if it knows at compile time that the inner
/// stride is one.
template <class Plain>
using DefaultStride = std::conditional_t<Plain::IsVectorAtCompileTime, Eigen::InnerStride<1>, Eigen::OuterStride<>>;

/// What a Map's type fixes, in Eigen's terms: Dynamic leaves a number open, and a stride of zero means no gaps.
struct MapType {
  bool vector;
  bool row_major;
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t most_rows;
  std::int64_t most_columns;
  std::int64_t outer_stride;
  std::int64_t inner_stride;
};

/// The same type with nothing left open.
NDARRAY_NOINLINE inline MapType fit_map(MapType type, const Layout& layout) {
  const Shape& shape = layout.shape();
  if (layout.rank() != (type.vector ? 1 : 2)) {
    fail<ShapeError>({"to_eigen: shape ", shape, " must have ",
                      type.vector ? "1 axis for a vector" : "2 axes for a matrix; for 1 axis, name a vector type"});
  }
  const int inner_axis = type.vector || !type.row_major ? 0 : 1;
  const std::int64_t inner_size = shape[inner_axis];
  const std::int64_t outer_size = type.vector ? 1 : shape[1 - inner_axis];
  const auto settle = [](std::int64_t& fixed, std::int64_t actual) {
    if (fixed == Eigen::Dynamic) fixed = actual;
    return fixed == actual;
  };
  const bool rows_fit = settle(type.rows, type.row_major ? outer_size : inner_size);
  if (!settle(type.columns, type.row_major ? inner_size : outer_size) || !rows_fit)
    fail<ShapeError>({"to_eigen: shape ", shape, " does not fit a matrix of ", type.rows, " by ", type.columns});
  // Eigen's temporaries of such a type have only so much room.
  const auto exceeds = [](std::int64_t count, std::int64_t most) { return most != Eigen::Dynamic && count > most; };
  if (exceeds(type.rows, type.most_rows) || exceeds(type.columns, type.most_columns))
    fail<ShapeError>({"to_eigen: shape ", shape, " is over the maximum size of the Eigen type"});

  const auto settle_stride = [&](std::int64_t& stride, int axis, std::int64_t extent, std::int64_t gapless) {
    if (stride == 0) stride = gapless;
    if (extent == 1 || layout.size() == 0) {
      settle(stride, gapless);
    } else if (layout.stride(axis) == 0) {
      // Eigen::Ref reads a zero stride as "no gaps", and would run past the elements.
      fail<ValueError>({"to_eigen: shape ", shape, " has strides ", layout.strides(),
                        ", and Eigen cannot take a zero stride: copy the broadcast with nd::copy"});
    } else if (!settle(stride, layout.stride(axis))) {
      fail<ValueError>({"to_eigen: shape ", shape, " has strides ", layout.strides(), ", but this ",
                        type.vector      ? "vector"
                        : type.row_major ? "row-major"
                                         : "column-major",
                        " map needs ", stride, " on axis ", axis, ": name ", type.vector ? "" : "the other order or ",
                        "Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>, or pass nd::copy of the array"});
    }
  };
  settle_stride(type.inner_stride, inner_axis, inner_size, 1);
  settle_stride(type.outer_stride, 1 - inner_axis, outer_size, larger(inner_size, 1) * type.inner_stride);
  return type;
}

}  // namespace detail

/// An Eigen::Map of a Matrix or Array type, const or not. It and every Eigen expression of it keep the elements alive.
template <class Plain, class Stride = detail::DefaultStride<Plain>>
using EigenMap = Eigen::Map<Plain, Eigen::Unaligned,
                            detail::held::Stride<Stride::OuterStrideAtCompileTime, Stride::InnerStrideAtCompileTime>>;

inline namespace NDARRAY_TARGET {

/// Shares the elements of an array or a view, and throws if its shape or strides do not fit the types. `Plain` is by
/// default a row-major matrix. An expression or a temporary array is first put in the order of `Plain`.
template <class Plain = Inferred, class Stride = Inferred, ArrayLike X>
[[nodiscard]] auto to_eigen(X&& x) {
  using T = ElementOf<X>;
  using Type = detail::Chosen<Plain, Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>;
  using Strides = detail::Chosen<Stride, detail::DefaultStride<Type>>;
  if constexpr (!std::same_as<typename Type::Scalar, T>) {
    static_assert(detail::never<X>, "the Eigen type has another element type than the array: convert with nd::astype");
    return std::remove_const_t<Type>();
  } else if constexpr (detail::Lazy<X> || std::same_as<X, NDArray<T>>) {
    auto values = detail::converted<T>(std::forward<X>(x), Type::IsRowMajor ? Order::C : Order::F);
    return nd::to_eigen<Type, Strides>(values);
  } else {
    constexpr int outer = Strides::OuterStrideAtCompileTime;
    constexpr int inner = Strides::InnerStrideAtCompileTime;
    const detail::MapType fit =
        detail::fit_map({Type::IsVectorAtCompileTime != 0, Type::IsRowMajor != 0, Type::RowsAtCompileTime,
                         Type::ColsAtCompileTime, Type::MaxRowsAtCompileTime, Type::MaxColsAtCompileTime, outer, inner},
                        detail::layout_of(x));
    return EigenMap<std::conditional_t<detail::Writable<X>, Type, const Type>, Strides>(
        x.data(), fit.rows, fit.columns, {detail::Access::hold(x), fit.outer_stride, fit.inner_stride});
  }
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Arrays that a user's function computes: apply_along_axis and fromfunction.
#pragma once

#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/grids.hpp>
#include <ndarray/ops/parts.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd {

inline namespace NDARRAY_TARGET {

/// Calls `function` with a read-only view of each vector along the axis, on this thread and in C order. Its results,
/// scalars or arrays of one shape, take the place of that axis.
template <class Function, ArrayLike X>
  requires std::invocable<Function&, const View<const ElementOf<X>>&>
[[nodiscard]] auto apply_along_axis(Function function, Int given_axis, X&& x) {
  using namespace detail;
  const auto array = reading(std::forward<X>(x));
  using Result = std::invoke_result_t<Function&, decltype(array)&>;
  const int axis = checked_axis("apply_along_axis", given_axis, array.ndim());
  const Layout line = line_of(array, axis);
  const Layout starts = without_axis(layout_of(array), axis);
  if (starts.size() == 0)
    fail<ValueError>({"apply_along_axis: shape ", array.shape(), " has no vectors along axis ", axis});
  NDArray<TypeIn<Result>> result;
  Shape own;
  Layout places;
  Layout block;
  for (std::int64_t i = 0; i < starts.size(); ++i) {
    const auto vector = restride(array, line, line.size() > 0 ? starts.offset_of(i) : 0);
    auto&& value = function(vector);
    if (i == 0) {
      if constexpr (ArrayLike<Result>) own = value.shape();
      Shape shape;
      for (int k = 0; k < array.ndim(); ++k) {
        for (const std::int64_t extent : k == axis ? own : Shape(array.shape()[k])) shape.push_back(extent);
      }
      result = new_array<TypeIn<Result>>("apply_along_axis", shape);
      for (int k = 0; k < shape.size(); ++k)
        (k >= axis && k < axis + own.size() ? block : places).append(shape[k], layout_of(result).stride(k));
    }
    auto* place = result.data() + (result.size() > 0 ? places.offset_of(i) : 0);
    if constexpr (ArrayLike<Result>) {
      assign<TypeIn<Result>>("apply_along_axis", make_operand(place, block), std::forward<Result>(value));
    } else {
      *place = value;
    }
  }
  return result;
}

/// `function` of a read-only array of coordinates for each axis: `fromfunction([](auto i, auto j) { ... }, {2, 3})`.
template <Number T = double, class Function, std::size_t Rank>
[[nodiscard]] auto fromfunction(Function function, const Int (&extents)[Rank]) {
  Shape shape;
  for (const Int extent : extents) shape.push_back(extent);
  detail::checked_size("fromfunction", shape);
  const auto call = [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
    return function(nd::broadcast_to(detail::along_axis_of(nd::arange<T>(shape[Axis]), Axis, Rank), shape)...);
  };
  if constexpr (ArrayLike<decltype(call(std::make_index_sequence<Rank>()))>) {
    return nd::eval(call(std::make_index_sequence<Rank>()));
  } else {
    return call(std::make_index_sequence<Rank>());
  }
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

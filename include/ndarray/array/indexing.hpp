// What `x(...)`, `item` and `flat` give.
#pragma once

#include <ndarray/array/concepts.hpp>
#include <ndarray/core/slice.hpp>

#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// Integers alone give the element, and anything else a view. An element of a temporary array is a copy.
template <ArrayLike X, class... I>
NDARRAY_INLINE decltype(auto) index(X&& x, const I&... indices) {
  static_assert((BasicIndex<I> && ...), "an index is an integer, nd::_, an nd::slice, nd::newaxis or nd::ellipsis");
  auto&& array = stored(std::forward<X>(x));
  if constexpr (!(BasicIndex<I> && ...)) {
    return restride(array, layout_of(array));
  } else if constexpr (!(Integer<I> && ...)) {
    Layout layout;
    const std::int64_t offset = apply_indices(layout_of(array), {indices...}, layout);
    return restride(array, std::move(layout), offset);
  } else if constexpr (Owner<decltype(array)> && !(Owner<X> && std::is_lvalue_reference_v<X>)) {
    return ElementOf<X>(array.data()[element_offset(layout_of(array), indices...)]);
  } else {
    return array.data()[element_offset(layout_of(array), indices...)];
  }
}

template <ArrayLike X>
ElementOf<X> only_element(X&& x) {
  if (x.size() != 1) fail<ShapeError>({"item: an array of shape ", x.shape(), " does not hold exactly one element"});
  return *stored(std::forward<X>(x)).data();
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// What `x(...)`, `item` and `flat` give.
#pragma once

#include <ndarray/array/concepts.hpp>
#include <ndarray/core/slice.hpp>

#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

template <Stored X>
NDARRAY_INLINE View<Pointee<X>> view_at(X& array, const ViewIndex* begin, const ViewIndex* end) {
  Layout layout;
  const std::int64_t offset = apply_indices(layout_of(array), begin, end, layout);
  return restride(array, std::move(layout), offset);
}

/// An element of a temporary array is a copy.
template <class X, Stored Array>
NDARRAY_INLINE decltype(auto) element_at(Array& array, std::int64_t offset) {
  if constexpr (Owner<Array> && !(Owner<X> && std::is_lvalue_reference_v<X>)) {
    return ElementOf<X>(array.data()[offset]);
  } else {
    return array.data()[offset];
  }
}

/// Defined in advanced.hpp.
template <Stored X, class... I>
auto advanced_index(X& array, I&&... indices);

/// Any indices that are not all basic. A Shape is a tuple: the coordinates of one element.
template <ArrayLike X, class... I>
decltype(auto) index_by_arrays(X&& x, I&&... indices) {
  auto&& array = stored(std::forward<X>(x));
  if constexpr (sizeof...(I) == 1 && (std::same_as<std::remove_cvref_t<I>, Shape> && ...)) {
    return element_at<X>(array, element_offset(layout_of(array), indices...));
  } else if constexpr (sizeof...(I) == 1 && (requires {
                         { indices.data() } -> std::convertible_to<const ViewIndex*>;
                       } && ...)) {
    return view_at(array, indices.data()..., indices.data() + indices.size()...);
  } else {
    return advanced_index(array, std::forward<I>(indices)...);
  }
}

/// Integers alone give the element, and anything else a view.
template <ArrayLike X, BasicIndex... I>
NDARRAY_INLINE decltype(auto) index(X&& x, const I&... indices) {
  auto&& array = stored(std::forward<X>(x));
  if constexpr (!(Integer<I> && ...)) {
    const ViewIndex list[]{indices...};
    return view_at(array, list, list + sizeof...(I));
  } else {
    return element_at<X>(array, element_offset(layout_of(array), indices...));
  }
}

template <ArrayLike X>
ElementOf<X> only_element(X&& x) {
  if (x.size() != 1) fail<ShapeError>({"item: an array of shape ", x.shape(), " does not hold exactly one element"});
  return *stored(std::forward<X>(x)).data();
}

}  // namespace nd::detail::inline NDARRAY_TARGET

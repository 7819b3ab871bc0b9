// From the arguments of `x(...)`, when some are arrays, to a selection.
#pragma once

#include <ndarray/array/selected.hpp>
#include <ndarray/core/vector.hpp>

#include <concepts>
#include <cstdint>
#include <ranges>
#include <type_traits>
#include <utility>

namespace nd {

/// Positions in a matrix. It serves as an index.
template <class I>
struct MatrixIndices {
  NDArray<I> rows;
  NDArray<I> columns;
};

namespace detail::inline NDARRAY_TARGET {

template <class X>
inline constexpr bool is_matrix_indices = false;
template <class I>
inline constexpr bool is_matrix_indices<MatrixIndices<I>> = true;

/// Indices in a range, which stand for as many arguments.
template <class R>
concept IndexList = !ArrayLike<R> && std::ranges::forward_range<R> && !BasicIndex<std::ranges::range_value_t<R>> &&
                    (std::same_as<std::ranges::range_value_t<R>, Index> || Stored<std::ranges::range_value_t<R>>);

template <class X>
concept IsMask = ArrayLike<X> && std::same_as<ElementOf<X>, bool>;

template <class X>
concept IsPositions = ArrayLike<X> && Integer<ElementOf<X>>;

template <class T>
Expression<Selected<T>> selected(Selection&& selection) {
  return {{}, {}, {std::move(selection)}};
}

/// `array` at a list of indices that holds arrays, or at one range of indices.
template <Stored X, class... I>
auto advanced_index(X& array, I&&... indices) {
  using T = Pointee<X>;
  if constexpr (sizeof...(I) == 1 && (is_matrix_indices<std::remove_cvref_t<I>> && ...)) {
    return advanced_index(array, indices.rows..., indices.columns...);
  } else if constexpr (sizeof...(I) == 1 && (IndexList<I> && ...)) {
    const Vector<Deferred<Index, X>> list(std::ranges::begin(indices)..., std::ranges::end(indices)...);
    return selected<T>(select_elements(window_of(array), sizeof(T), list.data(), list.data() + list.size()));
  } else if constexpr (sizeof...(I) == 1 && (IsPositions<I> && ...)) {
    const Layout& layout = layout_of(array);
    if (layout.rank() == 0) fail_index_count(layout.shape(), 1);
    return selected<T>(make_selection(window_of(array), 1, 0,
                                      offsets_at<Deferred<std::int64_t, X>>("index", std::forward<I>(indices)..., 0,
                                                                            layout.extent(0), layout.stride(0))));
  } else if constexpr ((std::constructible_from<Index, I> && ...)) {
    if constexpr (sizeof...(I) == 1 && (IsMask<I> && ...)) {
      if (((indices.shape() == array.shape()) && ...)) {
        auto mask = nd::eval(std::forward<I>(indices)...);  // A mask that others hold could change before it is used.
        const std::int64_t count = ArrayEx::count(mask.data(), mask.size());
        return selected<T>({.source = window_of(array),
                            .before = {},
                            .after = {},
                            .shape = count,
                            .count = count,
                            .chosen = Access::release(mask),
                            .masked = true});
      }
    }
    const Index list[]{Index(std::forward<I>(indices))...};
    return selected<T>(select_elements(window_of(array), sizeof(T), list, list + sizeof...(I)));
  } else {
    static_assert(never<X>,
                  "an index is an integer, nd::_, an nd::slice, nd::newaxis, nd::ellipsis, or an array of integers or "
                  "truth values");
    return restride(array, layout_of(array));
  }
}

}  // namespace detail::inline NDARRAY_TARGET

}  // namespace nd

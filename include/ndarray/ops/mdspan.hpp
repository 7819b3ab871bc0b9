// Sharing elements with std::mdspan, in both directions, where the standard library has it.
#pragma once

#include <ndarray/array/foreign.hpp>
#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/export.hpp>

#include <version>

#ifdef __cpp_lib_mdspan

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <mdspan>
#include <type_traits>
#include <utility>

namespace nd {
namespace detail {

template <class X>
inline constexpr bool is_mdspan = false;
template <class T, class Extents, class Policy, class Accessor>
inline constexpr bool is_mdspan<std::mdspan<T, Extents, Policy, Accessor>> = true;

template <class X>
concept MdSpan = is_mdspan<std::remove_cvref_t<X>>;

template <class T, MdSpan Source>
View<T> view_of_mdspan(const char* function, const Source& source) {
  constexpr bool plain =
      Source::is_always_strided() && std::convertible_to<typename Source::accessor_type, std::default_accessor<T>>;
  static_assert(plain, "an array needs a std::mdspan with a strided layout and the default accessor");
  if constexpr (plain) {
    Shape shape;
    Shape strides;
    if constexpr (Source::rank() > 0) {
      for (std::size_t axis = 0; axis < Source::rank(); ++axis) {
        shape.push_back(to_index(source.extent(axis)));
        strides.push_back(to_index(source.stride(axis)));
      }
    }
    // A layout of the user's may put the first element anywhere.
    T* const first = source.empty() ? nullptr : &source[std::array<typename Source::index_type, Source::rank()>()];
    return foreign_view(function, {}, first, shape, strides);
  } else {
    return {};
  }
}

/// std::layout_stride wants strides that are positive even where they move nowhere.
inline Shape positive_strides(const Layout& layout) {
  if (layout.contiguous()) return Layout(layout.shape(), Order::C).strides();
  Shape strides = layout.strides();
  bool valid = !may_overlap_itself(layout);
  for (int axis = 0; axis < layout.rank(); ++axis) {
    if (layout.extent(axis) == 1) strides[axis] = 1;
    valid = valid && strides[axis] > 0;
  }
  if (!valid) {
    fail<ValueError>({"to_mdspan: shape ", layout.shape(), " has strides ", layout.strides(),
                      ", and a std::mdspan cannot reverse or repeat elements: copy them with nd::copy"});
  }
  return strides;
}

inline namespace NDARRAY_TARGET {

template <class T, MdSpan Source>
auto import_array(ImportAs<T> /*type*/, const Source& source) {
  return nd::array<T>(view_of_mdspan<const typename Source::value_type>("array", source));
}

}  // namespace NDARRAY_TARGET
}  // namespace detail

/// A view of the elements of a named std::mdspan, which the caller keeps alive.
template <detail::MdSpan Source>
[[nodiscard]] auto borrow(Source&& source) {
  static_assert(std::is_lvalue_reference_v<Source>, "a view of a temporary could dangle: give it a name first");
  return detail::view_of_mdspan<typename std::remove_cvref_t<Source>::element_type>("borrow", source);
}

inline namespace NDARRAY_TARGET {

/// The elements of a named array or view that has `Rank` axes. The mdspan does not keep them alive.
template <int Rank, class Policy = std::layout_stride, ArrayLike X>
  requires(Rank >= 0 && Rank <= max_rank &&
           (std::same_as<Policy, std::layout_stride> || std::same_as<Policy, std::layout_right> ||
            std::same_as<Policy, std::layout_left>))
[[nodiscard]] auto to_mdspan(X&& x) {
  using namespace detail;
  constexpr auto rank = static_cast<std::size_t>(Rank);
  const auto view = view_of_named(std::forward<X>(x));
  require_rank("to_mdspan", view.shape(), Rank, Rank);
  const auto as_span = [](const Shape& values) { return std::span<const std::int64_t, rank>(values.data(), rank); };
  using Extents = std::dextents<std::int64_t, rank>;
  using Mapping = typename Policy::template mapping<Extents>;
  const Extents extents(as_span(view.shape()));
  if constexpr (std::same_as<Policy, std::layout_stride>) {
    return std::mdspan(view.data(), Mapping(extents, as_span(positive_strides(layout_of(view)))));
  } else {
    require_order("to_mdspan", layout_of(view), std::same_as<Policy, std::layout_right> ? Order::C : Order::F);
    return std::mdspan(view.data(), Mapping(extents));
  }
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

#endif

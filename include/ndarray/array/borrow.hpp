// Views of memory that the library did not allocate.
#pragma once

#include <ndarray/array/foreign.hpp>
#include <ndarray/array/view.hpp>
#include <ndarray/core/options.hpp>
#include <ndarray/core/storage.hpp>

#include <concepts>
#include <ranges>
#include <type_traits>
#include <utility>

namespace nd {
namespace detail {

template <class T>
View<T> view_of_memory(const char* function, const Hold& owner, T* data, const Shape& shape, Order order) {
  checked_size(function, shape, sizeof(T));
  Layout layout(shape, order);
  require_elements(function, data, layout);
  return Access::make<View<T>>(owner, data, std::move(layout));
}

template <class Release>
Hold new_owner_or_release(Release release) {
  try {
    return new_owner(std::move(release));
  } catch (...) {
    release();  // NOLINT(bugprone-use-after-move): new_owner moves it only once nothing more can throw.
    throw;
  }
}

template <class R>
concept ForeignRange = !EigenObject<R> && !ArrayLike<R> && std::ranges::range<R>;

template <class R>
concept PackedRange = std::ranges::contiguous_range<R> && std::ranges::sized_range<R>;

template <class R>
using RangePointee = std::remove_reference_t<std::ranges::range_reference_t<R&>>;

/// A container's elements are const when it is, and only then. That tells it from a span of any library.
template <class R>
concept OwningRange = PackedRange<R> && !std::ranges::view<R> && !std::is_const_v<RangePointee<R>> &&
                      std::is_const_v<RangePointee<const R>>;

template <class R>
View<RangePointee<R>> view_of_range(const char* function, const Hold& owner, R& range) {
  constexpr bool packed = PackedRange<R&>;
  static_assert(packed, "these elements are not contiguous in memory: copy them with nd::array");
  if constexpr (packed) {
    return view_of_memory(function, owner, std::ranges::data(range), std::ranges::size(range), Order::C);
  } else {
    return {};
  }
}

}  // namespace detail

/// A view of contiguous memory that the caller keeps alive for as long as any view or expression uses it.
template <class T>
[[nodiscard]] View<T> borrow(T* data, const Shape& shape, const OrderOptions& options = {}) {
  return detail::view_of_memory("borrow", {}, data, shape, options.order);
}

/// A vector that shares the elements of a named std::vector, std::span or other contiguous range. The caller keeps them
/// alive and in place.
template <detail::ForeignRange R>
[[nodiscard]] auto borrow(R&& range) {
  static_assert(std::is_lvalue_reference_v<R>,
                "a view of a temporary could dangle: give it a name first, or hand a container over with nd::adopt");
  return detail::view_of_range("borrow", {}, range);
}

/// A vector that takes over a std::vector or another contiguous container, by moving it.
template <detail::ForeignRange R>
[[nodiscard]] auto adopt(R&& container) {
  using Container = std::remove_cvref_t<R>;
  constexpr bool owns = !detail::PackedRange<Container> || detail::OwningRange<Container>;
  static_assert(owns,
                "this range does not own its elements: give it a name and use nd::borrow, or copy with nd::array");
  static_assert(!owns || detail::Expendable<R>,
                "nd::adopt takes the container over: pass a non-const one with std::move, or share it with nd::borrow");
  if constexpr (owns && detail::Expendable<R>) {
    const detail::Adopted<Container> adopted(std::forward<R>(container));
    return detail::view_of_range("adopt", adopted.hold(), adopted.get());
  } else {
    return View<detail::RangePointee<R>>();
  }
}

/// A view that owns contiguous memory. `deleter(data)` is called once: when the last view or expression that uses the
/// memory is gone, or at once if this call throws.
template <class T, std::invocable<T*> Deleter>
[[nodiscard]] View<T> adopt(T* data, const Shape& shape, Deleter deleter, const OrderOptions& options = {}) {
  const detail::Hold owner =
      detail::new_owner_or_release([data, deleter = std::move(deleter)]() mutable { deleter(data); });
  return detail::view_of_memory("adopt", owner, data, shape, options.order);
}

}  // namespace nd

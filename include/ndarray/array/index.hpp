// Index: one index of any kind, so that a list of them can be built at run time.
#pragma once

#include <ndarray/array/values.hpp>
#include <ndarray/core/slice.hpp>

#include <concepts>
#include <ranges>
#include <utility>
#include <vector>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

/// An array, a view, an expression or a range, of integers or of truth values.
template <class X>
concept IndexArray =
    (ArrayLike<X> && std::integral<ElementOf<X>>) || (!ArrayLike<X> && !std::same_as<std::remove_cvref_t<X>, Shape> &&
                                                      AxisRange<X> && std::integral<std::ranges::range_value_t<X>>);

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// `x(list)`, for a `std::vector<nd::Index>`, is `x(list[0], list[1], ...)`. It shares an array that it is given.
class Index {
 public:
  template <BasicIndex I>
  Index(I index) : basic_(index) {}

  template <detail::IndexArray X>
  Index(X&& x) {
    if constexpr (!ArrayLike<X>) {
      *this = Index(detail::from_nested<std::ranges::range_value_t<X>>(x));
    } else if constexpr (std::same_as<ElementOf<X>, bool>) {
      mask_ = std::forward<X>(x);
    } else {
      positions_ = std::forward<X>(x);
    }
  }

  [[nodiscard]] bool is_basic() const { return !mask_.given() && !positions_.given(); }
  /// For an array, `_`.
  [[nodiscard]] const ViewIndex& basic() const { return basic_; }
  [[nodiscard]] const detail::Values<bool>& mask() const { return mask_; }
  [[nodiscard]] const detail::Integers& positions() const { return positions_; }

  /// How many of an array's axes it uses up, unless it is an ellipsis.
  [[nodiscard]] int axes() const {
    return mask_.given() ? mask_.ndim() : basic_.kind <= ViewIndex::Kind::range ? 1 : 0;
  }

 private:
  ViewIndex basic_ = _;
  detail::Values<bool> mask_ = detail::Values<bool>();
  detail::Integers positions_ = detail::Integers();
};

}  // namespace NDARRAY_TARGET

namespace detail::inline NDARRAY_TARGET {

/// An index as the argument of a function, where it may also be braces.
struct IndexArgument : Index {
  using Index::Index;
  template <class I = std::int64_t>
  IndexArgument(std::initializer_list<Nested<std::type_identity_t<I>>> positions) : Index(from_nested<I>(positions)) {}
  template <std::same_as<bool> Truth>
  IndexArgument(std::initializer_list<Truth> mask) : Index(from_nested<Truth>(mask)) {}
};

}  // namespace detail::inline NDARRAY_TARGET
}  // namespace nd

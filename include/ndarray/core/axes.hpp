// Arguments that name axes, and their checks.
#pragma once

#include <ndarray/core/error.hpp>
#include <ndarray/core/shape.hpp>

#include <concepts>
#include <cstdint>

namespace nd {

/// A braced list of axes, as in `sum(a, {0, -1})`. It is an aggregate and has no initializer_list constructor, because
/// g++ 12 would match `{.keepdims = true}` to one and read it as axis 1.
struct Axes {
  struct Slot {
    constexpr Slot() = default;
    template <Integer I>
    constexpr Slot(I number) : axis(detail::to_index(number)), given(true) {}
    std::int64_t axis = 0;
    bool given = false;
  };
  Slot slots[max_rank];
};

/// One axis, a braced list of them, or a range of them. An array is refused, since `max(a, b)` means `maximum`.
template <class A>
concept AxisList = Integer<A> || std::same_as<A, Axes> || (detail::IntegerRange<A> && !requires(A a) { a.ndim(); });

namespace detail {

/// The first member of every options struct: with it, a list of plain values never initialises one.
struct KeywordsOnly {
  explicit KeywordsOnly() = default;
};

/// Bit i stands for axis i.
using AxisSet = std::uint64_t;

constexpr bool contains(AxisSet axes, int axis) { return ((axes >> static_cast<unsigned>(axis)) & 1U) != 0; }

inline constexpr AxisSet all_axes = ~AxisSet{0};

inline int checked_axis(const char* function, std::int64_t axis, int rank) {
  if (axis < -rank || axis >= rank) {
    fail<AxisError>({function, ": axis ", axis, " is out of bounds for an array with ", rank, " axes"});
  }
  return static_cast<int>(axis < 0 ? axis + rank : axis);
}

template <AxisList A>
Shape axis_list(const A& axes) {
  if constexpr (std::same_as<A, Axes>) {
    Shape list;
    for (int i = 0; i < max_rank && axes.slots[i].given; ++i) list.push_back(axes.slots[i].axis);
    return list;
  } else {
    return axes;
  }
}

NDARRAY_NOINLINE inline AxisSet checked_axes(const char* function, const Shape& axes, int rank) {
  AxisSet set = 0;
  for (const std::int64_t given : axes) {
    const int axis = checked_axis(function, given, rank);
    if (contains(set, axis)) fail<AxisError>({function, ": axes ", axes, " repeat axis ", axis});
    set |= AxisSet{1} << static_cast<unsigned>(axis);
  }
  return set;
}

}  // namespace detail
}  // namespace nd

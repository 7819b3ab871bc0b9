// Joining arrays: concatenate, stack, block and their kin.
#pragma once

#include <ndarray/ops/lists.hpp>
#include <ndarray/ops/rearrange.hpp>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <utility>
#include <vector>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

template <class T>
using Views = std::vector<View<const T>>;

template <class T>
NDArray<T> joined(const char* function, const Views<T>& parts, std::int64_t given_axis) {
  if (parts.empty()) fail<ValueError>({function, ": the list has no arrays"});
  const int axis = checked_axis(function, given_axis, parts[0].ndim());
  const Shape others = with_extent(parts[0].shape(), axis, 0);
  std::int64_t length = 0;
  for (const auto& part : parts) {
    if (part.ndim() != others.size() || with_extent(part.shape(), axis, 0) != others) {
      fail<ShapeError>(
          {function, ": shapes ", parts[0].shape(), " and ", part.shape(), " may differ only along axis ", axis});
    }
    length = add_extents(length, part.shape()[axis]);
  }
  auto result = new_array<T>(function, with_extent(others, axis, length));
  std::int64_t start = 0;
  for (const auto& part : parts) {
    copy_into(along(result, axis, slice(start, start + part.shape()[axis])), part);
    start += part.shape()[axis];
  }
  return result;
}

struct Concatenate {
  static constexpr const char* name = "concatenate";

  template <class T>
  static NDArray<T> run(Views<T>& parts, Int axis = 0) {
    return joined(name, parts, axis);
  }

  template <class T>
  static NDArray<T> run(Views<T>& parts, Whole /*axis*/) {
    for (auto& part : parts) part = flattened(part);
    return joined(name, parts, 0);
  }
};

struct Stack {
  static constexpr const char* name = "stack";

  template <class T>
  static NDArray<T> run(Views<T>& parts, Int axis = 0) {
    for (const auto& part : parts) {
      if (part.shape() != parts[0].shape())
        fail<ShapeError>({"stack: shapes ", parts[0].shape(), " and ", part.shape(), " are not the same"});
    }
    for (auto& part : parts) part = nd::expand_dims(part, checked_axis(name, axis, part.ndim() + 1));
    return joined(name, parts, axis);
  }
};

enum class Stacking : std::uint8_t { horizontal, vertical, deep, columns };

template <Stacking Way>
struct StackAlong {
  static constexpr const char* names[] = {"hstack", "vstack", "dstack", "column_stack"};
  static constexpr const char* name = names[static_cast<int>(Way)];

  template <class T>
  static NDArray<T> run(Views<T>& parts) {
    for (auto& part : parts) {
      if (Way == Stacking::columns && part.ndim() < 2) part = nd::transpose(with_rank(part, 2));
      part = Way == Stacking::deep ? nd::atleast_3d(part) : with_rank(part, Way == Stacking::vertical ? 2 : 1);
    }
    const bool first = Way == Stacking::vertical || (!parts.empty() && parts[0].ndim() == 1);
    return joined(name, parts, Way == Stacking::deep ? 2 : first ? 0 : 1);
  }
};

/// A row of blocks. One array becomes a row only between braces, since it takes two conversions.
template <class T>
struct BlockRow : Arrays<T> {
  struct Only {
    template <ArrayLike X>
      requires std::same_as<ElementOf<X>, T>
    Only(X&& x) : view(std::forward<X>(x)) {}
    View<const T> view;
  };

  BlockRow(const Only& only) : Arrays<T>(only.view) {}

  template <class... X>
    requires(sizeof...(X) > 1 && std::constructible_from<Arrays<T>, X...>)
  BlockRow(X&&... x) : Arrays<T>(std::forward<X>(x)...) {}
};

template <class T>
struct BlockCall {
  [[nodiscard]] NDArray<T> operator()(Arrays<T> row) const { return join_row(row.items, largest_rank(row.items, 1)); }

  [[nodiscard]] NDArray<T> operator()(std::initializer_list<BlockRow<T>> rows) const { return join_rows(rows); }

  template <class Rows>
  static NDArray<T> join_rows(const Rows& rows) {
    int rank = 2;
    for (const Arrays<T>& row : rows) rank = largest_rank(row.items, rank);
    Views<T> strips;
    for (const Arrays<T>& row : rows) strips.push_back(join_row(row.items, rank));
    return joined("block", strips, -2);
  }

  static int largest_rank(const Views<T>& parts, int rank) {
    for (const auto& part : parts) rank = std::max(rank, part.ndim());
    return rank;
  }

  static NDArray<T> join_row(Views<T> parts, int rank) {
    for (auto& part : parts) part = with_rank(part, rank);
    return joined("block", parts, -1);
  }
};

struct BlockFunction : ForEachNumber<detail::BlockCall> {
  using ForEachNumber<detail::BlockCall>::operator();

  template <std::ranges::forward_range Rows, ArrayRange Row = std::ranges::range_value_t<Rows>>
  [[nodiscard]] auto operator()(const Rows& rows) const {
    return detail::BlockCall<ElementIn<Row>>::join_rows(
        std::vector<Arrays<ElementIn<Row>>>(std::ranges::begin(rows), std::ranges::end(rows)));
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// `concatenate(list, axis = 0)`. The axis `nd::_` is NumPy's None: each array is flattened first.
inline constexpr detail::ListFunction<detail::Concatenate> concatenate;
inline constexpr detail::ListFunction<detail::Concatenate> concat;
/// `stack(list, axis = 0)`.
inline constexpr detail::ListFunction<detail::Stack> stack;
inline constexpr detail::ListFunction<detail::StackAlong<detail::Stacking::horizontal>> hstack;
inline constexpr detail::ListFunction<detail::StackAlong<detail::Stacking::vertical>> vstack;
inline constexpr detail::ListFunction<detail::StackAlong<detail::Stacking::deep>> dstack;
inline constexpr detail::ListFunction<detail::StackAlong<detail::Stacking::columns>> column_stack;
/// `block({a, b})` or `block({{a, b}, {c, d}})`. Every row must promote to the same type.
inline constexpr detail::BlockFunction block;

}  // namespace NDARRAY_TARGET
}  // namespace nd

// block: a matrix from rows of smaller ones.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/ops/join.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

template <class T>
using Blocks = Arrays<T, true, JoinPart>;

/// A row of blocks. One array becomes a row only between braces, since it takes two conversions.
template <class T>
struct BlockRow : Blocks<T> {
  struct Only {
    template <ArrayLike X>
      requires std::same_as<ElementOf<X>, T>
    Only(X&& x) : view(std::forward<X>(x)) {}
    View<const T> view;
  };

  BlockRow(const Only& only) : Blocks<T>(only.view) {}

  template <class... X>
    requires(sizeof...(X) > 1 && std::constructible_from<Blocks<T>, X...>)
  BlockRow(X&&... x) : Blocks<T>(std::forward<X>(x)...) {}
};

/// Gives every block the rank of the largest, and at least `rank`.
template <class T>
void widen_blocks(Vector<Blocks<T>>& rows, int rank) {
  for (const auto& row : rows) {
    for (const auto& part : row.items) rank = std::max(rank, part.ndim());
  }
  for (auto& row : rows) {
    for (auto& part : row.items) part.widen(rank);
  }
}

template <class T>
NDArray<T> joined_rows(Vector<Blocks<T>> rows) {
  widen_blocks(rows, 2);
  auto result = new_array<T>("block", joined_shape("block", rows, -2, [](const Blocks<T>& row) {
                               return joined_shape("block", row.items, -1);
                             }));
  std::int64_t offset = 0;
  for (const auto& row : rows) {
    copy_parts(result, offset, row.items, -1);
    offset += row.items[0].shape()[-2] * result.shape()[-1];
  }
  return result;
}

template <class T>
struct BlockCall {
  [[nodiscard]] NDArray<T> operator()(Blocks<T> row) const {
    Vector<Blocks<T>> rows;
    rows.push_back(std::move(row));
    widen_blocks(rows, 1);
    return joined("block", rows[0].items, -1);
  }

  [[nodiscard]] NDArray<T> operator()(std::initializer_list<BlockRow<T>> rows) const {
    return joined_rows(Vector<Blocks<T>>(rows.begin(), rows.end()));
  }
};

struct BlockFunction : ForEachNumber<BlockCall> {
  using ForEachNumber<detail::BlockCall>::operator();

  template <std::ranges::forward_range Rows, ArrayRange Row = std::ranges::range_value_t<Rows>>
  [[nodiscard]] auto operator()(const Rows& rows) const {
    return joined_rows(Vector<Blocks<ElementIn<Row>>>(std::ranges::begin(rows), std::ranges::end(rows)));
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// `block({a, b})`, `block({{a, b}, {c, d}})`, or a range of ranges. Every row must promote to the same type.
inline constexpr detail::BlockFunction block;

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Choosing among a list of arrays, element by element: choose and select.
#pragma once

#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/join.hpp>
#include <ndarray/ops/select.hpp>
#include <ndarray/ops/take.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

template <class T>
struct ChooseCall {
  [[nodiscard]] NDArray<T> operator()(const Integers& indices, const Arrays<T>& choices,
                                      const IndexModeOptions& options = {}) const {
    const Shape shape = common_shape("choose", choices.items);
    const int rank = std::max(shape.size(), indices.ndim());
    JoinParts<T> layers;
    for (const auto& choice : choices.items) layers.emplace_back(with_rank(nd::broadcast_to(choice, shape), rank + 1));
    auto chosen =
        select_in_step("choose", joined("choose", layers, 0),
                       with_rank(static_cast<const Values<Deferred<std::int64_t, T>>&>(indices).view(), rank + 1), 0,
                       options.mode, false);
    chosen.selection.shape = common_shape("choose", choices.items, indices.shape());
    return chosen.gather();
  }
};

template <class T>
struct SelectCall {
  [[nodiscard]] NDArray<T> operator()(const Arrays<Deferred<bool, T>>& conditions, const Arrays<T>& choices,
                                      const Values<T>& otherwise = T{}) const {
    if (conditions.items.size() != choices.items.size()) {
      fail<ValueError>(
          {"select: there are ", conditions.items.size(), " conditions and ", choices.items.size(), " choices"});
    }
    auto result = new_array<T>(
        "select", common_shape("select", conditions.items, common_shape("select", choices.items, otherwise.shape())));
    View<const T> rest = otherwise.view();
    for (std::size_t i = choices.items.size(); i-- > 0; rest = result)
      result.assign(nd::where(conditions.items[i], choices.items[i], rest));
    return result;
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// `choose(indices, choices, {.mode})`: at each place, the element of the choice whose number is there.
inline constexpr detail::ForEachNumber<detail::ChooseCall> choose;

/// `select(conditions, choices, otherwise = 0)`: at each place, the element of the first choice whose condition holds.
inline constexpr detail::ForEachNumber<detail::SelectCall> select;

}  // namespace NDARRAY_TARGET
}  // namespace nd

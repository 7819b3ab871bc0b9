// What advanced indexing gives: a lazy value that is gathered when it is read, and scattered to when it is assigned.
#pragma once

#include <ndarray/array/assign.hpp>
#include <ndarray/array/selection.hpp>

#include <concepts>
#include <cstdint>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

namespace nd::detail::inline NDARRAY_TARGET {

/// The node of an Expression. T is const if the elements are read-only.
template <class T>
struct Selected {
  using Element = std::remove_const_t<T>;
  using Formula = Input<Element>;

  [[nodiscard]] NDArray<Element> gather() const {
    auto result = Access::make<NDArray<Element>>("index", selection.shape, Order::C);
    const Window& source = selection.source;
    if (selection.masked) {
      const auto all = packed(Access::make<View<T>>(source.hold, data(), Layout(source.layout)));
      ArrayEx::compress(mask(), all.size(), all.data(), result.data(), selection.count);
    } else {
      ArrayEx::gather<DefaultEngine, Element>(data(), picks(static_cast<const std::int64_t*>(selection.chosen->data)),
                                              result.data());
    }
    return result;
  }

  /// Combines each element in turn with its value, which is first converted to V.
  template <class Op = void, class V = Element, class Source>
  void scatter(const char* function, Source&& source, bool extra_unit_axes = true) const {
    static_assert(!std::is_const_v<T>, "these elements are read-only: the view is of a const array, or is a broadcast");
    const View<const V> values = values_to_write<V>(function, std::forward<Source>(source), extra_unit_axes);
    NDArray<Deferred<std::int64_t, T>> offsets;
    if (selection.masked)
      offsets = offsets_where<typename decltype(offsets)::value_type>(mask(), selection.source.layout);
    ArrayEx::scatter(
        const_cast<Element*>(data()),
        picks(selection.masked ? offsets.data() : static_cast<const std::int64_t*>(selection.chosen->data)),
        values.data(), values.size() > 1 ? layout_of(values).offset_of(1) : 0, Combine<Op>());
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(selection.source.data); }
  [[nodiscard]] const bool* mask() const { return static_cast<const bool*>(selection.chosen->data); }
  [[nodiscard]] Picks picks(const std::int64_t* offsets) const {
    return {selection.before, offsets, selection.count, selection.after};
  }

  /// One value, or one for each element, evenly spaced. They do not overlap the target.
  template <class V, class Source>
  View<const V> values_to_write(const char* function, Source&& source, bool extra_unit_axes) const {
    bool single = true;
    if constexpr (ArrayLike<Source>) {
      const Shape shape = source.shape();
      check_broadcasts_to(function, shape, selection.shape, extra_unit_axes);
      single = source.size() == 1;
      if constexpr (Stored<Source> && std::same_as<ElementOf<Source>, V>) {
        if (shape == selection.shape && source.size() > 0 && layout_of(source).regular() &&
            !OverlapSearch::may_overlap(operand_of(source), make_operand(data(), selection.source.layout))) {
          return View<const V>(source);
        }
      }
    }
    auto values = Access::make<NDArray<V>>(function, single ? Shape() : selection.shape, Order::C);
    assign<V>(function, operand_of(values), std::forward<Source>(source));
    return View<const V>(values);
  }

  Selection selection;
};

template <class T>
Shape shape_of(const Selected<T>& node) {
  return node.selection.shape;
}

}  // namespace nd::detail::inline NDARRAY_TARGET

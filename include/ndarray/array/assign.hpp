// Writing in place. The result is always as if the source had been computed first.
#pragma once

#include <ndarray/array/evaluate.hpp>
#include <ndarray/loop/overlap.hpp>

#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// The source broadcasts to the target and does not overlap it.
template <class T>
NDARRAY_NOINLINE void copy_operand(const Operand& target, const Operand& source) {
  const Operand operands[]{source, target};
  if (target.layout->size() > 0) ArrayEx::map(Input<T>(), operands);
}

template <class Node>
void assign_node(const char* function, const Operand& target, const Node& node, bool extra_unit_axes) {
  using Formula = typename Node::Formula;
  Lowered lowered(node);
  const std::int64_t size = target.layout->size();
  bool broadcast = false;
  if (!is_uniform(node) || lowered.operands[0].layout->shape() != target.layout->shape()) {
    const Shape shape = broadcast_shape(lowered.operands, Formula::inputs);
    check_broadcasts_to(function, shape, target.layout->shape(), extra_unit_axes);
    broadcast = Formula::any_hoistable && checked_size(function, shape) <= size / 4;
  }
  if (size == 0) return;
  if constexpr (!Formula::opaque) {
    if (!broadcast && !needs_temporary(target, lowered.operands, Formula::inputs)) {
      lowered.hoist(node, size);
      return ArrayEx::map(lowered.formula, lowered.with_output(target));
    }
  }
  copy_operand<ValueOf<Node>>(target, operand_of(evaluate_node(node)));
}

template <class T, class Source>
void assign(const char* function, const Operand& target, Source&& source, bool extra_unit_axes) {
  if constexpr (ArrayLike<Source>) {
    constexpr bool allowed = SameKind<ElementOf<Source>, T>;
    static_assert(allowed, "these elements do not convert to the target's as `same_kind`: use nd::astype<T>");
    if constexpr (allowed) assign_node(function, target, node_in<T>(std::forward<Source>(source)), extra_unit_axes);
  } else {
    constexpr bool allowed = LiteralFor<std::remove_cvref_t<Source>, T>;
    static_assert(allowed, "this value is neither an array nor a scalar that the target's element type can hold");
    if constexpr (allowed) {
      const T value = element_from<T>(function, source);
      copy_operand<T>(target, make_operand(&value, scalar_layout));
    }
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// Lowering an expression for an engine, and computing it into a new array.
#pragma once

#include <ndarray/array/expression.hpp>
#include <ndarray/engine/map.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

template <class Engine = DefaultEngine, class Node>
NDArray<ValueOf<Node>> evaluate_node(const Node& node, Order order = Order::C);

/// A formula and its operands, with room for an output after them. A costly subtree that is much smaller than the
/// result is computed first, so `exp(x(_, newaxis)) * y` calls exp once for each element of x.
template <class Node>
class Lowered {
 public:
  using Formula = typename Node::Formula;

  NDARRAY_INLINE explicit Lowered(const Node& node) : formula(node.formula()) { node.list(operands); }

  /// `size` is the size of the node.
  NDARRAY_INLINE void hoist(const Node& node, std::int64_t size) {
    if constexpr (Formula::any_hoistable && Formula::inputs > 1) {
      if (!is_uniform(node)) hoist_arguments<0>(node, formula, size);
    }
  }

  NDARRAY_INLINE const Operand* with_output(const Operand& output) {
    operands[Formula::inputs] = output;
    return operands;
  }

  Formula formula;
  Operand operands[unsigned{Formula::inputs} + 1];

 private:
  template <int First, class Op, std::size_t... I, class... Args, class F>
  void hoist_arguments(const CallNode<Op, std::index_sequence<I...>, Args...>& node, F& call, std::int64_t size) {
    (hoist_if_small<First + F::template offset<I>>(item<I>(node.args),
                                                   static_cast<Slot<I, typename Args::Formula>&>(call.args).item, size),
     ...);
  }

  template <int First, class Subtree, class F>
  void hoist_if_small(const Subtree& node, F& call, std::int64_t size) {
    if constexpr (F::any_hoistable) {
      if constexpr (F::hoistable && F::inputs < Formula::inputs) {
        const std::int64_t own = checked_size("eval", broadcast_shape(operands + First, F::inputs));
        if (F::opaque ? own < size : own <= size / 4 && size >= 256) {
          auto values = evaluate_node(node);
          operands[First] = operand_of(values);
          for (int i = 1; i < F::inputs; ++i) operands[First + i] = {nullptr, &scalar_layout, 0};
          hoisted_[First] = Access::release(values);
          call.hoisted = true;
          return;
        }
      }
      hoist_arguments<First>(node, call, size);
    }
  }

  Hold hoisted_[Formula::any_hoistable ? unsigned{Formula::inputs} : 1U];
};

/// An array of the inputs' broadcast shape, which it lists after them as the output.
template <class T>
NDARRAY_NOINLINE NDArray<T> new_result(Operand* operands, int inputs, bool uniform, Order order) {
  NDArray<T> result = uniform ? Access::make<NDArray<T>>("eval", operands->layout->shape(), order)
                              : Access::make<NDArray<T>>("eval", broadcast_shape(operands, inputs), order);
  operands[inputs] = operand_of(result);
  return result;
}

template <class Engine, class Node>
NDArray<ValueOf<Node>> evaluate_node(const Node& node, Order order) {
  constexpr int inputs = Node::Formula::inputs;
  Lowered lowered(node);
  auto result = new_result<ValueOf<Node>>(lowered.operands, inputs, is_uniform(node), order);
  if (const std::int64_t size = lowered.operands[inputs].layout->size(); size > 0) {
    lowered.hoist(node, size);
    ArrayEx::map<Engine>(lowered.formula, lowered.operands);
  }
  return result;
}

/// For a node whose arrays are small, whole and alike.
template <class Node>
NDARRAY_INLINE NDArray<ValueOf<Node>> evaluate_small(const Node& node) {
  Lowered lowered(node);
  const Layout& layout = *lowered.operands->layout;
  auto result = Access::make<NDArray<ValueOf<Node>>>(layout);
  ArrayEx::map_small(lowered.formula, lowered.with_output(make_operand(result.data(), layout)));
  return result;
}

template <class T, ArrayLike X>
NDArray<T> evaluate(X&& x, Order order) {
  if constexpr (Selects<X> && std::same_as<ElementOf<X>, T>) {
    refuse_named_lazy<X>();
    if (order == Order::C) return x.node.gather();
  }
  const auto& node = node_in<T>(std::forward<X>(x));
  if constexpr (Number<T>) {
    if (node.likeness() > Likeness::one_shape && order == Order::C) return evaluate_small(node);
  }
  return evaluate_node(node, order);
}

/// The value of an expression whose operands are all scalars.
template <class Node>
ValueOf<Node> evaluate_scalar(const Node& node) {
  ValueOf<Node> value{};
  const Operand output = make_operand(&value, scalar_layout);
  ArrayEx::map(node.formula(), &output);
  return value;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// The values of `x` as a C-order array. A temporary array in that order is moved, and anything else is computed.
template <ArrayLike X>
[[nodiscard]] NDARRAY_INLINE NDArray<ElementOf<X>> eval(X&& x) {
  if constexpr (std::same_as<X, NDArray<ElementOf<X>>>) {
    if (detail::layout_of(x).contiguous()) return std::forward<X>(x);
  }
  return detail::evaluate<ElementOf<X>>(std::forward<X>(x));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// The tree inside an expression. Every node keeps its operands alive, and lowers to a formula and a list of operands.
#pragma once

#include <ndarray/array/concepts.hpp>
#include <ndarray/engine/formula.hpp>

#include <cstddef>
#include <initializer_list>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// One pointer, since an NDArray's layout is in its buffer.
template <class T>
struct ArrayLeaf {
  using Formula = Input<T>;
  [[nodiscard]] NDARRAY_INLINE Formula formula() const { return {}; }
  [[nodiscard]] NDARRAY_INLINE Likeness likeness() const { return hold->layout.likeness(); }
  NDARRAY_INLINE void list(Operand* inputs) const { *inputs = make_operand(static_cast<T*>(hold->data), hold->layout); }
  Hold hold;
};

template <class T>
struct ViewLeaf {
  using Formula = Input<T>;
  [[nodiscard]] NDARRAY_INLINE Formula formula() const { return {}; }
  [[nodiscard]] NDARRAY_INLINE Likeness likeness() const { return window.layout.likeness(); }
  NDARRAY_INLINE void list(Operand* inputs) const {
    *inputs = make_operand(static_cast<T*>(window.data), window.layout);
  }
  Window window;
};

template <class T>
struct ScalarLeaf {
  using Formula = Constant<T>;
  [[nodiscard]] NDARRAY_INLINE Formula formula() const { return {value}; }
  [[nodiscard]] NDARRAY_INLINE Likeness likeness() const { return Likeness::none; }
  NDARRAY_INLINE void list(Operand* /*inputs*/) const {}
  T value;
};

/// The broadcast shape of inputs that are known to have one.
NDARRAY_NOINLINE inline Shape broadcast_shape(const Operand* inputs, int count) {
  Shape shape;
  for (int i = 0; i < count; ++i) broadcast_with(shape, inputs[i].layout->shape());
  return shape;
}

[[noreturn]] NDARRAY_COLD inline void fail_broadcast(const char* function, const Shape& a, const Shape& b) {
  fail<ShapeError>({function, ": shapes ", a, " and ", b, " do not broadcast"});
}

/// Throws unless the arguments of a function broadcast together. `counts` says how many inputs each has.
NDARRAY_NOINLINE inline Likeness check_broadcast(const char* function, const Operand* inputs,
                                                 std::initializer_list<int> counts) {
  int total = 0;
  for (const int count : counts) total += count;
  int alike = 1;
  while (alike < total && inputs[alike].layout->shape() == inputs->layout->shape()) ++alike;
  if (alike == total) return Likeness::one_shape;
  Shape shape;
  for (const int count : counts) {
    const Shape next = broadcast_shape(inputs, count);
    if (!broadcast_with(shape, next)) fail_broadcast(function, shape, next);
    inputs += count;
  }
  checked_size(function, shape);
  return Likeness::none;
}

template <class Op, class Indices, class... Args>
struct CallNode;

template <class Op, std::size_t... I, class... Args>
struct CallNode<Op, std::index_sequence<I...>, Args...> {
  using Formula = Apply<Op, typename Args::Formula...>;

  [[nodiscard]] NDARRAY_INLINE Formula formula() const { return {&op, {{item<I>(args).formula()}...}}; }

  [[nodiscard]] NDARRAY_INLINE Likeness likeness() const { return found; }

  NDARRAY_INLINE void list(Operand* inputs) const { (item<I>(args).list(inputs + Formula::template offset<I>), ...); }

  /// Throws if the arguments do not broadcast.
  NDARRAY_INLINE void check() {
    ((found = Args::Formula::inputs > 0 ? item<I>(args).likeness() : found), ...);
    if constexpr (((Args::Formula::inputs > 0 ? 1 : 0) + ...) > 1) {
      if (found > Likeness::one_shape && ((Args::Formula::inputs == 0 || item<I>(args).likeness() == found) && ...))
        return;
      Operand inputs[unsigned{Formula::inputs}];
      list(inputs);
      found = check_broadcast(Op::name, inputs, {Args::Formula::inputs...});
    }
  }

  [[no_unique_address]] Op op;
  Slots<std::index_sequence<I...>, Args...> args;
  Likeness found = Likeness::none;  // Among all the arrays below.
};

/// Whether the node has arrays, and they all have one shape.
template <class Node>
NDARRAY_INLINE bool is_uniform(const Node& node) {
  return node.likeness() != Likeness::none;
}

template <class Node>
using ValueOf = typename Node::Formula::value_type;

template <class Node>
Shape shape_of(const Node& node) {
  Operand inputs[unsigned{Node::Formula::inputs} + 1];
  node.list(inputs);
  return broadcast_shape(inputs, is_uniform(node) ? 1 : Node::Formula::inputs);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

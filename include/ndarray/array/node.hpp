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
  static constexpr bool uniform = true;
  [[nodiscard]] NDARRAY_INLINE Formula formula() const { return {}; }
  [[nodiscard]] NDARRAY_INLINE const Shape* first_shape() const { return &hold->layout.shape(); }
  NDARRAY_INLINE void list(Operand* inputs) const { *inputs = make_operand(static_cast<T*>(hold->data), hold->layout); }
  Hold hold;
};

template <class T>
struct ViewLeaf {
  using Formula = Input<T>;
  static constexpr bool uniform = true;
  [[nodiscard]] NDARRAY_INLINE Formula formula() const { return {}; }
  [[nodiscard]] NDARRAY_INLINE const Shape* first_shape() const { return &window.layout.shape(); }
  NDARRAY_INLINE void list(Operand* inputs) const {
    *inputs = make_operand(static_cast<T*>(window.data), window.layout);
  }
  Window window;
};

template <class T>
struct ScalarLeaf {
  using Formula = Constant<T>;
  static constexpr bool uniform = true;
  [[nodiscard]] NDARRAY_INLINE Formula formula() const { return {value}; }
  [[nodiscard]] NDARRAY_INLINE const Shape* first_shape() const { return nullptr; }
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
NDARRAY_NOINLINE inline void check_broadcast(const char* function, const Operand* inputs,
                                             std::initializer_list<int> counts) {
  Shape shape;
  for (const int count : counts) {
    const Shape next = broadcast_shape(inputs, count);
    if (!broadcast_with(shape, next)) fail_broadcast(function, shape, next);
    inputs += count;
  }
  checked_size(function, shape);
}

template <class Op, class Indices, class... Args>
struct CallNode;

template <class Op, std::size_t... I, class... Args>
struct CallNode<Op, std::index_sequence<I...>, Args...> {
  using Formula = Apply<Op, typename Args::Formula...>;

  [[nodiscard]] NDARRAY_INLINE Formula formula() const { return {&op, {{item<I>(args).formula()}...}}; }

  [[nodiscard]] NDARRAY_INLINE const Shape* first_shape() const {
    const Shape* shape = nullptr;
    static_cast<void>(((Args::Formula::inputs > 0 && (shape = item<I>(args).first_shape(), true)) || ...));
    return shape;
  }

  NDARRAY_INLINE void list(Operand* inputs) const { (item<I>(args).list(inputs + Formula::template offset<I>), ...); }

  /// Sets `uniform`, and throws if the arguments do not broadcast.
  NDARRAY_INLINE void check() {
    uniform = (item<I>(args).uniform && ...);
    if constexpr (((Args::Formula::inputs > 0 ? 1 : 0) + ...) > 1) {
      uniform = uniform && ((Args::Formula::inputs == 0 || Formula::template offset<I> == 0 ||
                             *item<I>(args).first_shape() == *first_shape()) &&
                            ...);
      if (uniform) return;
      Operand inputs[unsigned{Formula::inputs}];
      list(inputs);
      check_broadcast(Op::name, inputs, {Args::Formula::inputs...});
    }
  }

  [[no_unique_address]] Op op;
  Slots<std::index_sequence<I...>, Args...> args;
  bool uniform = false;  // All the arrays below have one shape.
};

template <class Node>
using ValueOf = typename Node::Formula::value_type;

template <class Node>
Shape shape_of(const Node& node) {
  Operand inputs[unsigned{Node::Formula::inputs} + 1];
  node.list(inputs);
  return broadcast_shape(inputs, node.uniform && Node::Formula::inputs > 0 ? 1 : Node::Formula::inputs);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The reference elementwise loop: one element at a time, in C order.
#pragma once

#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/formula.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace reference {

/// A position in a shape.
class Counter {
 public:
  explicit Counter(const Shape& shape) : shape_(shape) {}

  /// Steps in C order over the chosen axes. Returns false when it wraps round to zero.
  bool advance(std::uint64_t axes = ~std::uint64_t{0}) {
    for (int axis = shape_.size() - 1; axis >= 0; --axis) {
      if (((axes >> static_cast<unsigned>(axis)) & 1U) == 0) continue;
      if (++index_[axis] < shape_.data()[axis]) return true;
      index_[axis] = 0;
    }
    return false;
  }

  template <class T>
  [[nodiscard]] T& element(const Operand& operand) const {
    return reinterpret_cast<T*>(operand.data)[offset(*operand.layout)];
  }

 private:
  [[nodiscard]] std::int64_t offset(const Layout& layout) const {
    std::int64_t sum = 0;
    for (int axis = 0; axis < shape_.size(); ++axis) sum += index_[axis] * layout.broadcast_stride(axis, shape_.size());
    return sum;
  }

  const Shape& shape_;
  std::int64_t index_[max_rank]{};
};

template <class T>
const T& value(const Input<T>& /*formula*/, const Operand* inputs, const Counter& at) {
  return at.element<T>(*inputs);
}

template <class T>
const T& value(const Constant<T>& formula, const Operand* /*inputs*/, const Counter& /*at*/) {
  return formula.value;
}

template <class Op, std::size_t... I, class... Args, class F = Apply<Op, Args...>>
typename F::value_type value(const Call<Op, std::index_sequence<I...>, Args...>& formula, const Operand* inputs,
                             const Counter& at) {
  if constexpr (F::hoistable) {
    if (formula.hoisted) return at.element<typename F::value_type>(*inputs);
  }
  return (*formula.op)(value(item<I>(formula.args), inputs + F::template offset<I>, at)...);
}

}  // namespace reference

template <class F>
void map_on(ReferenceEngine /*engine*/, const F& formula, const Operand* operands) {
  const Operand& out = operands[F::inputs];
  reference::Counter at(out.layout->shape());
  do {
    at.element<typename F::value_type>(out) = reference::value(formula, operands, at);
  } while (at.advance());
}

template <class Engine, class F>
void map_small_on(Engine engine, const F& formula, const Operand* operands) {
  map_on(engine, formula, operands);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

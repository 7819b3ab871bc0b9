// The reference reductions: collect the elements of one output, then apply the textbook method.
#pragma once

#include <ndarray/core/axes.hpp>
#include <ndarray/core/memory.hpp>
#include <ndarray/engine/reduction_kinds.hpp>
#include <ndarray/engine/reference/map.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace reference {

template <class Op, class T>
T pairwise(const Op& op, const T* values, std::int64_t count) {
  if (count == 1) return *values;
  return op(pairwise(op, values, count / 2), pairwise(op, values + count / 2, count - count / 2));
}

template <class Op, class T>
T reduce(Fold<Op> /*kind*/, const T* values, std::int64_t count) {
  return Op()(Op::template identity<T>(), pairwise(Op(), values, count));
}

inline std::int64_t reduce(CountTrue /*kind*/, const bool* values, std::int64_t count) {
  std::int64_t total = 0;
  for (std::int64_t i = 0; i < count; ++i) total += values[i] ? 1 : 0;
  return total;
}

template <class T>
T reduce(SquaredDeviations /*kind*/, T* values, std::int64_t count) {
  const auto add = [](T a, T b) { return a + b; };
  const T first = *values;
  for (std::int64_t i = 0; i < count; ++i) values[i] -= first;
  const T mean = pairwise(add, values, count) / static_cast<T>(count);
  for (std::int64_t i = 0; i < count; ++i) values[i] = (values[i] - mean) * (values[i] - mean);
  return pairwise(add, values, count);
}

template <class Op, class T>
std::int64_t reduce(Position<Op> kind, const T* values, std::int64_t count) {
  std::int64_t best = 0;
  for (std::int64_t i = 1; i < count; ++i) best = kind.displaces(values[i], values[best]) ? i : best;
  return best;
}

}  // namespace reference

template <class Kind, class F>
void reduce_on(ReferenceEngine /*engine*/, Kind kind, const F& formula, const Operand* operands, const Shape& shape) {
  using T = typename F::value_type;
  const Operand& out = operands[F::inputs];
  AxisSet reduced = 0;
  std::int64_t count = 1;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (out.layout->broadcast_stride(axis, shape.size()) != 0) continue;
    reduced |= AxisSet{1} << static_cast<unsigned>(axis);
    count *= shape[axis];
  }
  const Scratch values(count * std::int64_t{sizeof(T)});
  reference::Counter at(shape);
  do {
    T* next = values.data<T>();
    do {
      *next++ = reference::value(formula, operands, at);
    } while (at.advance(reduced));
    at.element<typename Kind::template Result<T>>(out) = reference::reduce(kind, values.data<T>(), count);
  } while (at.advance(~reduced));
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// What `reduce`, `accumulate`, `outer` and `at` of a binary function do.
#pragma once

#include <ndarray/ops/cast.hpp>
#include <ndarray/ops/cumulative.hpp>
#include <ndarray/ops/truth.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// The type in which Op reduces elements T. Sums and products of small integers widen.
template <class Op, class DType, class T>
using Reducing = typename Op::template Compute<
    Chosen<DType, std::conditional_t<std::same_as<Op, Add> || std::same_as<Op, Multiply>, Widened<T>, T>>>;

/// The order of its operands does not matter.
template <class Op, class T>
concept Reorderable = requires { Op::template identity<T>(); };

template <class Op, class T>
concept TakesRegisters = std::same_as<T, bool> || (!Half<T> && std::invocable<Op, Batch<T>, Batch<T>>);

template <class Op>
inline constexpr bool is_extreme =
    std::same_as<Op, Maximum> || std::same_as<Op, Minimum> || std::same_as<Op, FMax> || std::same_as<Op, FMin>;

/// Applies Op from the first element to the last, over the reduced axes in C order.
template <class Op, class T>
NDArray<T> reduced_in_order(View<const T> x, const Shape& axes, bool keepdims) {
  const Operand input = operand_of(x);
  const ReducedShape shapes(&input, 1, {Op::name, &axes, keepdims});
  if (axes.size() > 1 && !Reorderable<Op, T>)
    fail<ValueError>({Op::name, ": the order matters, so it reduces one axis and not ", axes});
  auto result = new_array<T>(Op::name, shapes.result);
  if (shapes.count == 0) {
    if constexpr (!Reorderable<Op, T>)
      fail<ValueError>(
          {Op::name, ": shape ", x.shape(), " has no elements along the reduced axes, so there is no result"});
    else
      result.fill(Op::template identity<T>());
  } else if (result.size() > 0) {
    const ScanShape shape = axes.size() == 1 ? scan_shape(x.shape(), checked_axis(Op::name, axes[0], x.ndim()), true)
                                             : ScanShape{1, shapes.count, result.size(), true};
    if (axes.size() > 1) x = nd::moveaxis(x, axes, other_axes(axes.size(), 0));
    ArrayEx::scan(Op(), packed(x).data(), result.data(), shape);
    if constexpr (Reorderable<Op, T>) result.assign(Binary<Op>()(Op::template identity<T>(), result));
  }
  return result;
}

template <class DType, class Op, ArrayLike X>
auto reduce_with(Op /*op*/, X&& x, const Shape& axes, bool keepdims) {
  using T = Reducing<Op, DType, ElementOf<X>>;
  const ToArray to{Op::name, &axes, keepdims};
  if constexpr (is_extreme<Op>) {
    return reduce<T>(Fold<Op>(), std::forward<X>(x), to, NoIdentity()).value;
  } else if constexpr (std::same_as<Op, Add> || std::same_as<Op, Multiply>) {
    return Accumulate<Op>::template run<T>(std::forward<X>(x), to);
  } else if constexpr (Reorderable<Op, T> && TakesRegisters<Op, T>) {
    return reduce<T>(Fold<Op>(), std::forward<X>(x), to, Op::template identity<T>()).value;
  } else {
    return reduced_in_order<Op>(Values<T>(nd::astype<T>(std::forward<X>(x))).view(), axes, keepdims);
  }
}

template <class DType, class Op, ArrayLike X>
auto accumulate_with(Op /*op*/, X&& x, Int axis) {
  return scanned<Reducing<Op, DType, ElementOf<X>>, Op>(Op::name, std::forward<X>(x), axis);
}

/// A view with `count` unit axes at its end.
template <class Op, ArrayLike X>
auto with_trailing_axes(Op /*op*/, X&& x, int count) {
  return with_layout(std::forward<X>(x), [count](Layout layout) {
    for (int i = 0; i < count; ++i) layout.append(1, 0);
    return layout;
  });
}

template <class Op, ArrayLike X, ArrayOrNumber Value>
void update_each(Op /*op*/, X&& target, Value&& value) {
  if constexpr (Selects<X>) {
    refuse_named_lazy<X>();
    using V = typename ComputeType<Op, X, Value>::type;
    static_assert(SameKind<V, ElementOf<X>>,
                  "these elements do not convert to the target's as `same_kind`: use nd::astype<T>");
    target.node.template scatter<Op, V>(Op::name, std::forward<Value>(value), false);
  } else {
    update(Binary<Op>(), std::forward<X>(target), std::forward<Value>(value));
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// What all reductions share: their axes, the shape of the result, empty input, and their three overloads.
#pragma once

#include <ndarray/array/assign.hpp>
#include <ndarray/array/out.hpp>
#include <ndarray/core/options.hpp>
#include <ndarray/engine/reduce.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// A reduction of every element, to a scalar.
struct ToScalar {
  const char* function;
};

/// A reduction to an array.
struct ToArray {
  const char* function;
  const Shape* axes;  // Null for all.
  bool keepdims;
  const Destination* destination = nullptr;  // Only for a method that reduces once, and then cannot fail.
};

struct ReducedShape {
  NDARRAY_NOINLINE ReducedShape(const Operand* inputs, int input_count, const ToArray& to)
      : shape(broadcast_shape(inputs, input_count)) {
    Shape kept;
    const AxisSet axes = to.axes != nullptr ? checked_axes(to.function, *to.axes, shape.size()) : all_axes;
    for (int axis = 0; axis < shape.size(); ++axis) {
      const bool reduced = contains(axes, axis);
      const std::int64_t extent = shape.data()[axis];
      count *= reduced ? extent : 1;
      kept.push_back(reduced ? 1 : extent);
      if (!reduced || to.keepdims) result.push_back(reduced ? 1 : extent);
    }
    output = Layout(kept, Order::C);
  }
  ReducedShape(const ReducedShape&) = delete;
  ReducedShape& operator=(const ReducedShape&) = delete;
  NDARRAY_NOINLINE ~ReducedShape() = default;

  Shape shape;  // Of the input.
  Shape result;
  Layout output;  // The result, with ones for the reduced axes.
  std::int64_t count = 1;
};

/// A scalar or an array, and how many elements went into each of its own.
template <class Value>
struct Reduced {
  Value value;
  std::int64_t count;
};

/// In place of the result for no elements, where there is none.
struct NoIdentity {};

/// Reduces the elements of `x`, converted to T, without storing them.
template <class T, class Engine = DefaultEngine, class Kind, ArrayLike X, class To, class Identity>
auto reduce(Kind kind, X&& x, const To& to, Identity identity) {
  using Result = typename Kind::template Result<T>;
  const auto& node = node_in<T>(std::forward<X>(x));
  Lowered lowered(node);
  const int inputs = is_uniform(node) ? 1 : decltype(lowered.formula)::inputs;
  const auto compute = [&](const Shape& shape, const Operand& output, std::int64_t count) {
    if (count > 0 && output.layout->size() > 0) {
      lowered.hoist(node, count * output.layout->size());
      ArrayEx::reduce<Engine>(kind, lowered.formula, lowered.with_output(output), shape);
    } else if constexpr (!std::same_as<Identity, NoIdentity>) {
      for (std::int64_t i = 0; i < output.layout->size(); ++i) reinterpret_cast<Result*>(output.data)[i] = identity;
    } else if (count == 0) {
      fail<ValueError>(
          {to.function, ": shape ", shape, " has no elements along the reduced axes, so there is no result"});
    }
  };
  if constexpr (std::same_as<To, ToScalar>) {
    const Shape shape = broadcast_shape(lowered.operands, inputs);
    Reduced<Result> reduced{{}, checked_size(to.function, shape)};
    compute(shape, make_operand(&reduced.value, scalar_layout), reduced.count);
    return reduced;
  } else {
    const ReducedShape shapes(lowered.operands, inputs, to);
    using Formula = decltype(lowered.formula);
    Reduced<NDArray<Result>> reduced{result_in<Result>(Formula::opaque ? nullptr : to.destination, to.function,
                                                       shapes.result, lowered.operands, Formula::inputs),
                                     shapes.count};
    compute(shapes.shape, make_operand(reduced.value.data(), shapes.output), reduced.count);
    return reduced;
  }
}

template <class Method, class DType, class X, class To, class Options>
auto run_method(X&& x, const To& to, const Options& options) {
  static_assert(Number<ElementOf<X>>, "only arrays of numbers can be reduced");
  if constexpr (!Number<ElementOf<X>>) {
    return 0;
  } else if constexpr (requires { options.ddof; }) {
    return Method::template run<DType>(std::forward<X>(x), to, options.ddof.value);
  } else {
    return Method::template run<DType>(std::forward<X>(x), to);
  }
}

template <class Method, class DType, class X, class Options, class T>
View<T> run_method(X&& x, ToArray to, const Options& options, const Out<T>& out) {
  const Destination destination(out);
  if constexpr (requires { Method::reduces_once; } && !Complex<ElementOf<X>>) to.destination = &destination;
  return deliver(to.function, run_method<Method, DType>(std::forward<X>(x), to, options), out);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// `name(x)` is a scalar; `name(x, {.keepdims = true})` and `name(x, axes)` are arrays. Keywords that both of the first
// two accept go to the first, because the second's deduced type makes it less specialised. `dtype` must be a template
// argument, so these cannot be the call operators of one class template.
// Each takes `nd::out` last. The last three arguments declare and pass the operands, in parentheses.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define NDARRAY_REDUCTION_OF(name, run, Method, Scalar, Options, Types, parameters, operands)                          \
  template <class DType = Inferred, NDARRAY_OPEN Types>                                                                \
  [[nodiscard]] auto name(NDARRAY_OPEN parameters, const Scalar& options = {}) {                                       \
    return run<detail::Method, DType>(NDARRAY_OPEN operands, detail::ToScalar{#name}, options);                        \
  }                                                                                                                    \
  template <class DType = Inferred, NDARRAY_OPEN Types, std::same_as<Options> O = Options>                             \
  [[nodiscard]] auto name(NDARRAY_OPEN parameters, const O& options) {                                                 \
    return run<detail::Method, DType>(NDARRAY_OPEN operands, detail::ToArray{#name, nullptr, options.keepdims},        \
                                      options);                                                                        \
  }                                                                                                                    \
  template <class DType = Inferred, NDARRAY_OPEN Types, AxisList A = Axes>                                             \
  [[nodiscard]] auto name(NDARRAY_OPEN parameters, const A& axes, const Options& options = {}) {                       \
    const Shape list = detail::axis_list(axes);                                                                        \
    return run<detail::Method, DType>(NDARRAY_OPEN operands, detail::ToArray{#name, &list, options.keepdims},          \
                                      options);                                                                        \
  }                                                                                                                    \
  template <class DType = Inferred, NDARRAY_OPEN Types, class T>                                                       \
  View<T> name(NDARRAY_OPEN parameters, const Options& options, const Out<T>& out) {                                   \
    return run<detail::Method, DType>(NDARRAY_OPEN operands, detail::ToArray{#name, nullptr, options.keepdims},        \
                                      options, out);                                                                   \
  }                                                                                                                    \
  template <class DType = Inferred, NDARRAY_OPEN Types, AxisList A = Axes, class T>                                    \
  View<T> name(NDARRAY_OPEN parameters, const A& axes, const Options& options, const Out<T>& out) {                    \
    const Shape list = detail::axis_list(axes);                                                                        \
    return run<detail::Method, DType>(NDARRAY_OPEN operands, detail::ToArray{#name, &list, options.keepdims}, options, \
                                      out);                                                                            \
  }                                                                                                                    \
  template <class DType = Inferred, NDARRAY_OPEN Types, class T>                                                       \
  View<T> name(NDARRAY_OPEN parameters, const Out<T>& out) {                                                           \
    return name<DType>(NDARRAY_OPEN operands, Options(), out);                                                         \
  }                                                                                                                    \
  template <class DType = Inferred, NDARRAY_OPEN Types, AxisList A = Axes, class T>                                    \
  View<T> name(NDARRAY_OPEN parameters, const A& axes, const Out<T>& out) {                                            \
    return name<DType>(NDARRAY_OPEN operands, axes, Options(), out);                                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define NDARRAY_REDUCTION_WITH(name, Method, Scalar, Options) \
  NDARRAY_REDUCTION_OF(name, detail::run_method, Method, Scalar, Options, (ArrayLike X), (X && x), (std::forward<X>(x)))
#define NDARRAY_REDUCTION(name, Method) NDARRAY_REDUCTION_WITH(name, Method, ScalarOptions, ReduceOptions)

// A formula: the pure element function of an expression, with its arrays replaced by numbered inputs.
#pragma once

#include <ndarray/core/config.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// The base of every elementwise functor, with its defaults. A functor's operator() takes elements, and if it also
/// takes registers (see lanes.hpp) the cpu engine vectorises it.
struct Operation {
  /// Roughly, in additions. From `costly` up, it pays to evaluate the operation before broadcasting it.
  static constexpr int cost = 1;
  static constexpr int costly = 8;
  /// It may throw, or reach memory other than its arguments. It is called once for each element, and before any write.
  static constexpr bool opaque = false;
  /// Whether other threads may call it.
  static constexpr bool parallel() { return true; }
};

/// A minimal tuple, since std::tuple would dominate the compile time of an expression.
template <std::size_t I, class T>
struct Slot {
  T item;
};
template <class Indices, class... Items>
struct Slots;
template <std::size_t... I, class... Items>
struct Slots<std::index_sequence<I...>, Items...> : Slot<I, Items>... {};

/// The next input. Inputs are numbered from left to right. In place of a hoisted call, it skips that call's others.
template <class T, int Inputs = 1>
struct Input {
  using value_type = T;
  static constexpr int inputs = Inputs;
  static constexpr int cost = 1;
  static constexpr bool opaque = false;
  static constexpr bool any_hoistable = false;
  static constexpr bool parallel() { return true; }
};

template <class T>
struct Constant {
  using value_type = T;
  static constexpr int inputs = 0;
  static constexpr int cost = 0;
  static constexpr bool opaque = false;
  static constexpr bool any_hoistable = false;
  static constexpr bool parallel() { return true; }
  T value;
};

template <class Op, class Indices, class... Args>
struct Call;

template <class Op, std::size_t... I, class... Args>
struct Call<Op, std::index_sequence<I...>, Args...> {
  using value_type =
      std::remove_cvref_t<decltype(std::declval<const Op&>()(std::declval<const typename Args::value_type&>()...))>;
  static constexpr int inputs = (Args::inputs + ...);
  static constexpr int cost = (Op::cost + ... + Args::cost);
  static constexpr bool opaque = (Op::opaque || ... || Args::opaque);
  static constexpr bool hoistable = inputs > 0 && (Op::opaque || Op::cost >= Operation::costly);
  static constexpr bool any_hoistable = (hoistable || ... || Args::any_hoistable);

  /// How many inputs come before argument J.
  template <std::size_t J>
  static constexpr int offset = ((I < J ? Args::inputs : 0) + ...);

  [[nodiscard]] NDARRAY_INLINE bool parallel() const {
    return (op->parallel() && ... && static_cast<const Slot<I, Args>&>(args).item.parallel());
  }

  const Op* op;
  Slots<std::index_sequence<I...>, Args...> args;
  /// Its values were computed beforehand: they are its first input, and its other inputs are unused.
  bool hoisted = false;
};

template <class Op, class... Args>
using Apply = Call<Op, std::index_sequence_for<Args...>, Args...>;

template <class F>
concept IsCall = requires { F::hoistable; };

template <class F>
concept IsInput = std::same_as<F, Input<typename F::value_type, F::inputs>>;

template <std::size_t I, class T>
NDARRAY_INLINE const T& item(const Slot<I, T>& slot) {
  return slot.item;
}

}  // namespace nd::detail::inline NDARRAY_TARGET

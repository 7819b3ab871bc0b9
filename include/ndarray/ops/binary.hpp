// Binary: a function of two arguments, as an object with the methods of a NumPy ufunc.
#pragma once

#include <ndarray/array/index.hpp>
#include <ndarray/array/out.hpp>
#include <ndarray/core/options.hpp>
#include <ndarray/ops/ufunc.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// These names stand for the functions in binary_methods.hpp, which argument-dependent lookup finds.
namespace methods {
void accumulate_with(), reduce_with(), update_each(), with_trailing_axes();
}

/// Gives a binary function its `outer`.
template <class Function, class Op>
struct Pairwise {
  /// Lazily, for every pair of an element of `a` and one of `b`. The axes of `a` come first.
  template <ArrayLike A, ArrayLike B>
  auto outer(A&& a, B&& b) const {
    using methods::with_trailing_axes;
    auto rows = with_trailing_axes(Op(), std::forward<A>(a), b.ndim());
    return Function()(std::move(rows), std::forward<B>(b));
  }
};

template <class Op>
struct Binary : Pairwise<Binary<Op>, Op> {
  template <ArrayOrNumber A, ArrayOrNumber B>
  NDARRAY_INLINE auto operator()(A&& a, B&& b) const {
    return detail::apply<Op>(std::forward<A>(a), std::forward<B>(b));
  }

  /// Along axis 0 by default, as in NumPy. The result is always an array.
  template <class DType = Inferred, ArrayLike X, AxisList A = Axes>
  [[nodiscard]] auto reduce(X&& x, const A& axes, const ReduceOptions& options = {}) const {
    using methods::reduce_with;
    return reduce_with<DType>(Op(), std::forward<X>(x), axis_list(axes), options.keepdims);
  }

  template <class DType = Inferred, ArrayLike X>
  [[nodiscard]] auto reduce(X&& x, const ReduceOptions& options = {}) const {
    return reduce<DType>(std::forward<X>(x), 0, options);
  }

  template <class DType = Inferred, ArrayLike X>
  [[nodiscard]] auto accumulate(X&& x, Int axis = 0) const {
    using methods::accumulate_with;
    return accumulate_with<DType>(Op(), std::forward<X>(x), axis);
  }

  template <class DType = Inferred, ArrayLike X, AxisList A = Axes, class T>
  View<T> reduce(X&& x, const A& axes, const ReduceOptions& options, const Out<T>& out) const {
    return deliver(Op::name, reduce<DType>(std::forward<X>(x), axes, options), out);
  }

  template <class DType = Inferred, ArrayLike X, AxisList A = Axes, class T>
  View<T> reduce(X&& x, const A& axes, const Out<T>& out) const {
    return reduce<DType>(std::forward<X>(x), axes, ReduceOptions(), out);
  }

  template <class DType = Inferred, ArrayLike X, class T>
  View<T> accumulate(X&& x, Int axis, const Out<T>& out) const {
    return deliver(Op::name, accumulate<DType>(std::forward<X>(x), axis), out);
  }

  template <class DType = Inferred, ArrayLike X, class T>
  View<T> reduce(X&& x, const Out<T>& out) const {
    return reduce<DType>(std::forward<X>(x), 0, out);
  }

  template <class DType = Inferred, ArrayLike X, class T>
  View<T> accumulate(X&& x, const Out<T>& out) const {
    return accumulate<DType>(std::forward<X>(x), 0, out);
  }

  /// Updates the result of indexing in place, once for each time that an element is chosen: `add.at(a(i, j), 1)`.
  template <ArrayLike X, ArrayOrNumber Value>
  void at(X&& target, Value&& value) const {
    using methods::update_each;
    update_each(Op(), std::forward<X>(target), std::forward<Value>(value));
  }

  /// The same for `target(index)`.
  template <Stored X, class Which = IndexArgument, ArrayOrNumber Value>
  void at(X&& target, Which&& index, Value&& value) const {
    if constexpr (Integer<std::remove_cvref_t<Which>>) {
      at(target(index, ellipsis), std::forward<Value>(value));
    } else {
      at(target(std::forward<Which>(index)), std::forward<Value>(value));
    }
  }
};

}  // namespace nd::detail::inline NDARRAY_TARGET

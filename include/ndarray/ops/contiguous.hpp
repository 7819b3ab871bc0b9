// Arguments as the primitives that sort and search take them: contiguous, and of a common type.
#pragma once

#include <ndarray/array/evaluate.hpp>
#include <ndarray/engine/ordering.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// The type in which two arrays are compared. Types other than numbers do not promote.
template <class A, class B>
struct ComparedAs {};
template <Number A, Number B>
struct ComparedAs<A, B> : std::type_identity<Promote<A, B>> {};
template <Ordered A>
  requires(!Number<A>)
struct ComparedAs<A, A> : std::type_identity<A> {};
template <class A, class B>
using Compared = typename ComparedAs<A, B>::type;

template <class X>
concept OrderedArray = ArrayLike<X> && Ordered<ElementOf<X>>;

template <class X, class T>
concept ComparableArray = ArrayLike<X> && requires { typename Compared<ElementOf<X>, T>; };

/// The elements of `x` as T, in C order. They are copied only if they are not so already.
template <class T, ArrayLike X>
View<const T> in_c_order(X&& x) {
  if constexpr (Stored<X> && std::same_as<ElementOf<X>, T>) {
    if (layout_of(x).contiguous()) return x;
    return evaluate<T>(View<const T>(x));
  } else {
    return evaluate<T>(std::forward<X>(x));
  }
}

template <class T>
NDArray<T> uninitialized(const char* function, const Shape& shape) {
  return Access::make<NDArray<T>>(function, shape, Order::C);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// What the functions that sort and search share: the types that they compare, and their rows.
#pragma once

#include <ndarray/engine/ordering.hpp>
#include <ndarray/ops/parts.hpp>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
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

template <class T>
NDArray<T> vector_of(const T* data, std::int64_t count) {
  auto result = new_array<T>("array", count);
  std::copy_n(data, count, result.data());
  return result;
}

template <class T>
NDArray<T> vector_of(std::initializer_list<T> values) {
  return vector_of(values.begin(), std::ssize(values));
}

/// All the elements of a packed array.
template <Stored X>
Run<ElementOf<X>> run_of(const X& x) {
  return {x.data(), x.size()};
}

/// The rows along the last axis of an array that is packed and not empty.
template <Stored X>
Rows<ElementOf<X>> last_axis_rows(const X& x) {
  return {x.data(), x.size() / x.shape()[-1], x.shape()[-1]};
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The C++ operators, each of which calls the NumPy function that it stands for.
#pragma once

#include <ndarray/array/advanced.hpp>
#include <ndarray/ops/arithmetic.hpp>
#include <ndarray/ops/compare.hpp>
#include <ndarray/ops/division.hpp>
#include <ndarray/ops/logic.hpp>

#include <type_traits>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

template <class A, class B>
concept Operands = ArrayOrNumber<A> && ArrayOrNumber<B>;

template <class X>
using Updated = std::conditional_t<Lazy<X>, void, X>;

/// `target = target op value`, in place. A temporary view is returned by value, so the result cannot dangle.
template <class Op, class X, class Value>
Updated<X> update(Binary<Op> function, X&& target, Value&& value) {
  if constexpr (Selects<X>) {
    refuse_named_lazy<X>();
    target.node.scatter(Op::name, function(target.node.gather(), std::forward<Value>(value)), false);
  } else if constexpr (Lazy<X>) {
    refuse_named_lazy<X&>();
  } else if constexpr (!Writable<X>) {
    static_assert(never<X>, "these elements are read-only: the view is of a const array, or is a broadcast");
  } else {
    assign<ElementOf<X>>(Op::name, operand_of(target), function(target, std::forward<Value>(value)), false);
  }
  if constexpr (!Lazy<X>) return std::forward<X>(target);
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

// An operator's symbol cannot be a template argument.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define NDARRAY_OPERATOR(symbol, function, Constraint)                 \
  template <class A, class B>                                          \
    requires(ArrayLike<A> || ArrayLike<B>) && detail::Constraint<A, B> \
  NDARRAY_INLINE auto operator symbol(A&& a, B&& b) {                  \
    return function(std::forward<A>(a), std::forward<B>(b));           \
  }

#define NDARRAY_OPERATORS(symbol, in_place, function)                        \
  NDARRAY_OPERATOR(symbol, function, Operands)                               \
  template <ArrayLike A, ArrayOrNumber B>                                    \
  detail::Updated<A> operator in_place(A&& a, B&& b) {                       \
    return detail::update(function, std::forward<A>(a), std::forward<B>(b)); \
  }

#define NDARRAY_PREFIX_OPERATOR(symbol, function) \
  template <ArrayLike X>                          \
  NDARRAY_INLINE auto operator symbol(X&& x) {    \
    return nd::function(std::forward<X>(x));      \
  }
// NOLINTEND(bugprone-macro-parentheses)

NDARRAY_OPERATORS(+, +=, add)
NDARRAY_OPERATORS(-, -=, subtract)
NDARRAY_OPERATORS(*, *=, multiply)
NDARRAY_OPERATORS(/, /=, divide)
NDARRAY_OPERATORS(%, %=, remainder)
NDARRAY_OPERATORS(&, &=, bitwise_and)
NDARRAY_OPERATORS(|, |=, bitwise_or)
NDARRAY_OPERATORS(^, ^=, bitwise_xor)
NDARRAY_OPERATORS(<<, <<=, left_shift)
NDARRAY_OPERATORS(>>, >>=, right_shift)
NDARRAY_OPERATOR(&&, logical_and, Operands)
NDARRAY_OPERATOR(||, logical_or, Operands)
NDARRAY_OPERATOR(==, equal, Comparable)
NDARRAY_OPERATOR(!=, not_equal, Comparable)
NDARRAY_OPERATOR(<, less, Comparable)
NDARRAY_OPERATOR(<=, less_equal, Comparable)
NDARRAY_OPERATOR(>, greater, Comparable)
NDARRAY_OPERATOR(>=, greater_equal, Comparable)
NDARRAY_PREFIX_OPERATOR(-, negative)
NDARRAY_PREFIX_OPERATOR(+, positive)
NDARRAY_PREFIX_OPERATOR(~, invert)
NDARRAY_PREFIX_OPERATOR(!, logical_not)

#undef NDARRAY_PREFIX_OPERATOR
#undef NDARRAY_OPERATORS
#undef NDARRAY_OPERATOR

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Arrays of one value, and arrays from values.
#pragma once

#include <ndarray/array/assign.hpp>
#include <ndarray/array/foreign.hpp>
#include <ndarray/core/options.hpp>
#include <ndarray/ops/ufunc.hpp>

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

namespace nd {

struct EyeOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// The diagonal: positive above the main one, and negative below.
  Int k = 0;
};

namespace detail::inline NDARRAY_TARGET {

/// The `dtype` that the user asked for, or else the default.
template <class Asked, class Default>
using Chosen = std::conditional_t<std::same_as<Asked, Inferred>, Default, Asked>;

template <class X>
struct Innermost : ArgumentType<X> {};
template <AxisRange X>
struct Innermost<X> : Innermost<std::ranges::range_value_t<X>> {};

template <class T>
using List = std::initializer_list<T>;

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// Numbers are left unset. Truth values are false, and other types are value-initialised.
template <class T = double>
[[nodiscard]] NDArray<T> empty(const Shape& shape, const OrderOptions& options = {}) {
  return detail::Access::make<NDArray<T>>("empty", shape, options.order, std::same_as<T, bool>);
}

template <class T = double>
[[nodiscard]] NDArray<T> zeros(const Shape& shape, const OrderOptions& options = {}) {
  return detail::Access::make<NDArray<T>>("zeros", shape, options.order, true);
}

/// `value` is a scalar, or an array that broadcasts to the shape.
template <class T = Inferred, class Value>
[[nodiscard]] auto full(const Shape& shape, Value&& value, const OrderOptions& options = {}) {
  using Given = detail::TypeIn<Value>;
  using Element = detail::Chosen<T, std::conditional_t<ArrayLike<Value>, Given, detail::DefaultType<Given>>>;
  auto result = detail::Access::make<NDArray<Element>>("full", shape, options.order);
  detail::assign<Element>("full", detail::operand_of(result), std::forward<Value>(value));
  return result;
}

template <Number T = double>
[[nodiscard]] NDArray<T> ones(const Shape& shape, const OrderOptions& options = {}) {
  return nd::full<T>(shape, true, options);
}

template <class T = Inferred, ArrayLike X>
[[nodiscard]] auto empty_like(const X& x, const OrderOptions& options = {}) {
  return nd::empty<detail::Chosen<T, ElementOf<X>>>(x.shape(), options);
}

template <class T = Inferred, ArrayLike X>
[[nodiscard]] auto zeros_like(const X& x, const OrderOptions& options = {}) {
  return nd::zeros<detail::Chosen<T, ElementOf<X>>>(x.shape(), options);
}

template <class T = Inferred, ArrayLike X>
[[nodiscard]] auto ones_like(const X& x, const OrderOptions& options = {}) {
  return nd::ones<detail::Chosen<T, ElementOf<X>>>(x.shape(), options);
}

template <class T = Inferred, ArrayLike X, class Value>
[[nodiscard]] auto full_like(const X& x, Value&& value, const OrderOptions& options = {}) {
  return nd::full<detail::Chosen<T, ElementOf<X>>>(x.shape(), std::forward<Value>(value), options);
}

template <Number T = double>
[[nodiscard]] NDArray<T> eye(Int rows, Int columns, const EyeOptions& options = {}) {
  auto result = detail::Access::make<NDArray<T>>("eye", Shape{rows, columns}, Order::C, true);
  const std::int64_t k = options.k;
  if (k <= -rows || k >= columns) return result;
  for (std::int64_t row = detail::larger(0, -k); row < rows && row + k < columns; ++row) result(row, row + k) = T(1);
  return result;
}

template <Number T = double>
[[nodiscard]] NDArray<T> eye(Int size, const EyeOptions& options = {}) {
  return nd::eye<T>(size, size, options);
}

template <Number T = double>
[[nodiscard]] NDArray<T> identity(Int size) {
  return nd::eye<T>(size);
}

/// A new array from a scalar, an array, or nested ranges of either. Ragged input throws.
template <class T = Inferred, class X>
[[nodiscard]] auto array(X&& x) {
  if constexpr (ArrayLike<X>) {
    return detail::evaluate<detail::Chosen<T, ElementOf<X>>>(std::forward<X>(x));
  } else if constexpr (requires { import_array(detail::ImportAs<T>(), x); }) {
    return import_array(detail::ImportAs<T>(), x);
  } else if constexpr (detail::EigenObject<X>) {
    static_assert(detail::never<X>, "nd::array of an Eigen object needs <ndarray/eigen.hpp>");
    return NDArray<typename std::remove_cvref_t<X>::Scalar>();
  } else {
    static_assert(std::ranges::forward_range<X> || !std::ranges::range<X>,
                  "nd::array reads a range twice, first for its shape: collect this one in a std::vector");
    return detail::from_nested<detail::Chosen<T, typename detail::Innermost<X>::type>>(x);
  }
}

template <class T>
[[nodiscard]] NDArray<T> array(detail::List<detail::Nested<std::type_identity_t<T>>> values) {
  return values;
}

// Deducing the element type from braces takes an overload for each depth. The empty pack keeps them out of the way when
// the type is given.

template <int&... Deduced, class T>
[[nodiscard]] auto array(detail::List<T> values) {
  return nd::array<Inferred, detail::List<T>&>(values);
}

template <int&... Deduced, class T>
[[nodiscard]] auto array(detail::List<detail::List<T>> values) {
  return nd::array<Inferred, decltype(values)&>(values);
}

template <int&... Deduced, class T>
[[nodiscard]] auto array(detail::List<detail::List<detail::List<T>>> values) {
  return nd::array<Inferred, decltype(values)&>(values);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

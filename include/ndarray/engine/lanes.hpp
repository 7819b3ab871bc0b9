// The vocabulary in which a functor is written once, for an element and for a register of them. A register of truth
// values is a Mask.
#pragma once

#include <ndarray/core/batch.hpp>
#include <ndarray/core/dtype.hpp>

#include <cmath>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace lane {

template <class V>
struct ElementOf : std::type_identity<V> {};
template <class T, class A>
struct ElementOf<xsimd::batch<T, A>> : std::type_identity<T> {};
template <class T, class A>
struct ElementOf<xsimd::batch_bool<T, A>> : std::type_identity<bool> {};
template <class V>
using Element = typename ElementOf<V>::type;

template <class V>
concept Register = !std::same_as<V, Element<V>>;
template <class V>
concept Scalar = !Register<V>;
template <class V>
concept Truths = std::same_as<Element<V>, bool>;
template <class V>
concept Integers = Integer<Element<V>>;
template <class V>
concept Floats = Floating<Element<V>>;
template <class V>
concept Complexes = Complex<Element<V>>;
template <class V>
concept Numbers = Number<Element<V>>;
template <class V>
concept Quantities = Numbers<V> && !Truths<V>;
template <class V>
concept Reals = Integers<V> || Floats<V>;

/// The same value in every lane.
template <class V, class S>
NDARRAY_STEP V constant(S value) {
  return V(Element<V>(static_cast<Real<Element<V>>>(value)));
}

/// Integers as a type whose arithmetic wraps. Small ones would be promoted to int, which does not.
template <Integers V>
NDARRAY_STEP auto wrapping(const V& x) {
  if constexpr (Register<V>) {
    return xsimd::bitwise_cast<Unsigned<sizeof(Element<V>)>>(x);
  } else {
    return static_cast<Unsigned<(sizeof(V) < 4 ? 4 : sizeof(V))>>(x);
  }
}

/// The inverse of `wrapping`, and of C++'s promotion to int.
template <class V, class Wide>
NDARRAY_STEP V narrow(const Wide& x) {
  if constexpr (Register<V> && Integers<V>) {
    return xsimd::bitwise_cast<Element<V>>(x);
  } else {
    return static_cast<V>(x);
  }
}

/// Hides a product from the optimiser, which would otherwise fuse it with a following sum and skip its rounding.
template <Floats V>
NDARRAY_STEP V rounded(V x) {
#if defined(__GNUC__) && (defined(__SSE2__) || defined(__aarch64__))
#ifdef __SSE2__
#define NDARRAY_FLOAT_REGISTER "+v"
#else
#define NDARRAY_FLOAT_REGISTER "+w"
#endif
  if constexpr (Register<V>) {
    asm("" : NDARRAY_FLOAT_REGISTER(x.data));
  } else {
    asm("" : NDARRAY_FLOAT_REGISTER(x));
  }
#undef NDARRAY_FLOAT_REGISTER
#endif
  return x;
}

template <class V>
NDARRAY_STEP V add(const V& a, const V& b) {
  if constexpr (Truths<V>) {
    return a || b;
  } else if constexpr (Integers<V>) {
    return narrow<V>(wrapping(a) + wrapping(b));
  } else {
    return a + b;
  }
}

template <class V>
NDARRAY_STEP V subtract(const V& a, const V& b) {
  if constexpr (Integers<V>) {
    return narrow<V>(wrapping(a) - wrapping(b));
  } else {
    return a - b;
  }
}

template <class V>
NDARRAY_STEP V multiply(const V& a, const V& b) {
  if constexpr (Truths<V>) {
    return a && b;
  } else if constexpr (Integers<V>) {
    return narrow<V>(wrapping(a) * wrapping(b));
  } else if constexpr (Floats<V>) {
    return rounded(a * b);
  } else {
    return V(multiply(a.real(), b.real()) - multiply(a.imag(), b.imag()),
             multiply(a.real(), b.imag()) + multiply(a.imag(), b.real()));
  }
}

template <Quantities V>
NDARRAY_STEP V negate(const V& x) {
  if constexpr (Integers<V>) {
    return subtract(constant<V>(0), x);
  } else if constexpr (Complexes<V>) {
    return V(negate(x.real()), negate(x.imag()));
  } else if constexpr (Register<V>) {
    return x ^ constant<V>(-0.0);  // On AVX-512, xsimd's -x is 0 - x, which has the wrong zero.
  } else {
    return -x;
  }
}

template <class Condition, class V>
NDARRAY_STEP V select(const Condition& condition, const V& a, const V& b) {
  if constexpr (Scalar<V>) {
    return condition ? a : b;
  } else if constexpr (Truths<V>) {
    return (condition && a) || (!condition && b);
  } else if constexpr (Complexes<V>) {
    return V(lane::select(condition, a.real(), b.real()), lane::select(condition, a.imag(), b.imag()));
  } else {
    return xsimd::select(xsimd::batch_bool_cast<Element<V>>(condition), a, b);
  }
}

template <class V>
NDARRAY_STEP auto equal(const V& a, const V& b) {
  if constexpr (Complexes<V>) {
    return a.real() == b.real() && a.imag() == b.imag();
  } else if constexpr (Register<V> && Truths<V>) {
    return (a && b) || !(a || b);  // xsimd 13 gets ^ wrong for AVX-512 masks.
  } else if constexpr (Register<V>) {
    return a == b;
  } else {
    return static_cast<bool>(a == b);
  }
}

template <class V>
NDARRAY_STEP auto is_nan(const V& x) {
  return !lane::equal(x, x);
}

/// Complex numbers are ordered by their real parts and then by their imaginary parts, as in NumPy.
template <bool OrEqual = false, class V>
NDARRAY_STEP auto less(const V& a, const V& b) {
  if constexpr (Complexes<V>) {
    return (a.real() < b.real() && !is_nan(a.imag()) && !is_nan(b.imag())) ||
           (a.real() == b.real() && less<OrEqual>(a.imag(), b.imag()));
  } else if constexpr (Truths<V>) {
    return OrEqual ? !a || b : !a && b;
  } else if constexpr (OrEqual) {
    return a <= b;
  } else {
    return a < b;
  }
}

template <Floats V>
NDARRAY_STEP V abs(const V& x) {
  using std::abs;
  return abs(x);
}

/// A function of elements, in each lane of one register or more.
template <class Function, class T, class... Others>
NDARRAY_STEP Batch<T> each(const Function& function, const Batch<T>& first, const Others&... others) {
  T values[1 + sizeof...(Others)][Batch<T>::size];
  [[maybe_unused]] std::size_t row = 0;
  first.store_unaligned(values[0]);
  (others.store_unaligned(values[++row]), ...);
  [&]<std::size_t... I>(std::index_sequence<I...>) NDARRAY_LAMBDA {
    for (std::size_t i = 0; i < Batch<T>::size; ++i) values[0][i] = function(values[0][i], values[I + 1][i]...);
  }(std::index_sequence_for<Others...>());
  return Batch<T>::load_unaligned(values[0]);
}

}  // namespace lane
}  // namespace nd::detail::inline NDARRAY_TARGET

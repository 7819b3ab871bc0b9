// The standard's categories of element types, and how to bind a function for one of them.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "oracle/bind.hpp"

namespace oracle {

template <class... T>
struct Kinds {};

template <class... A, class... B>
constexpr Kinds<A..., B...> operator+(Kinds<A...> /*first*/, Kinds<B...> /*second*/) {
  return {};
}

inline constexpr Kinds<bool> boolean;
inline constexpr Kinds<int64_t, int32_t, int16_t, int8_t, uint64_t, uint32_t, uint16_t, uint8_t> integral;
inline constexpr Kinds<double, float> real_floating;
inline constexpr Kinds<complex128, complex64> complex_floating;
inline constexpr auto floating = real_floating + complex_floating;
inline constexpr auto real_valued = real_floating + integral;
inline constexpr auto numeric = floating + integral;
inline constexpr auto every = numeric + boolean;

template <class T>
using Arrays = const std::vector<nd::View<const T>>&;
template <class T>
using Maybe = const std::optional<T>&;

/// The oracle turns every error into a ValueError, where the standard asks for an IndexError.
template <Binding Function>
nanobind::object with_index_errors(nanobind::handle arguments, int64_t repeats) {
  try {
    return Function(arguments, repeats);
  } catch (const nd::IndexError& error) {
    throw nanobind::index_error(error.what());
  } catch (const nd::AxisError& error) {
    throw nanobind::index_error(error.what());
  }
}

/// clang-tidy sees one type for each function: the others would show it the same lines again, at ten times the cost.
template <class First, class... Others, class Lambda>
void bind(const char* name, Kinds<First, Others...> /*kinds*/, Lambda /*function*/) {
  const auto one = [name]<class T>(Kinds<T> /*kind*/) {
    add(name, dtype_name<T>, with_index_errors<binding<&Lambda::template operator()<T>>>);
  };
  one(Kinds<First>());
#ifndef __clang_analyzer__
  (one(Kinds<Others>()), ...);
#endif
}

}  // namespace oracle

// A function template is no value, so only a macro can pass its name.
#define UNARY(name, kinds) bind(#name, kinds, []<class T>(In<T> a) { return nd::name(a); })
#define BINARY(name, kinds) bind(#name, kinds, []<class T>(In<T> a, In<T> b) { return nd::name(a, b); })

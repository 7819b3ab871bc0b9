// How a topic offers library calls to Python. Each file `TOPIC.cpp` is the extension module `oracle_TOPIC`:
//
//   ORACLE_TOPIC(shape) {
//     bind<float, int64_t>("flip/axes", []<class T>(In<T> a, const Shape& axes) { return nd::flip(a, axes); });
//   }
//
// The part of a name before any slash is NumPy's function. A binding converts and calls, and holds no array logic.
#pragma once

#include <chrono>
#include <cstdint>
#include <tuple>
#include <utility>

#include "oracle/convert.hpp"

namespace oracle {

using nd::Shape;
using std::int16_t, std::int32_t, std::int64_t, std::int8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;
using complex64 = std::complex<float>;
using complex128 = std::complex<double>;

/// A NumPy array of any strides, read in place.
template <class T>
using In = const nd::View<const T>&;

/// The same, to be written.
template <class T>
using Out = const nd::View<T>&;

/// With no repeats it gives the result, and otherwise the seconds that so many calls take.
using Binding = nanobind::object (*)(nanobind::handle arguments, int64_t repeats);

void add(const char* name, const char* dtype, Binding binding);

void define(nanobind::module_& module);

template <class Call>
[[gnu::noinline]] auto evaluated(const Call& call) {
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
    return std::tuple<>();
  } else if constexpr (nd::detail::Lazy<decltype(call())>) {
    return nd::eval(call());
  } else {
    return call();
  }
}

template <auto Function, class Lambda, class Result, class... Parameters>
nanobind::object run(Result (Lambda::* /*function*/)(Parameters...) const, nanobind::handle arguments,
                     int64_t repeats) {
  const auto with = [&](const std::remove_cvref_t<Parameters>&... values) {
    const auto call = [&]() -> Result { return (Lambda().*Function)(values...); };
    if (repeats == 0) return to_python(evaluated(call));
    const auto start = std::chrono::steady_clock::now();
    for (int64_t i = 0; i < repeats; ++i) {
      const auto result = evaluated(call);
      asm volatile("" : : "r"(&result) : "memory");
    }
    return nanobind::cast(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  };
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return with(FromPython<std::remove_cvref_t<Parameters>>::get(item(arguments, I))...);
  }(std::index_sequence_for<Parameters...>());
}

template <auto Function>
nanobind::object binding(nanobind::handle arguments, int64_t repeats) {
  return run<Function>(Function, arguments, repeats);
}

/// Binds `function<T>` for each of the element types.
template <class... T, class Lambda>
void bind(const char* name, Lambda /*function*/) {
  (add(name, dtype_name<T>, binding<&Lambda::template operator()<T>>), ...);
}

/// The fields of a struct of results, as a tuple.
template <int Count, class Results>
auto fields(Results results) {
  if constexpr (Count == 2) {
    auto& [a, b] = results;
    return std::tuple(std::move(a), std::move(b));
  } else if constexpr (Count == 3) {
    auto& [a, b, c] = results;
    return std::tuple(std::move(a), std::move(b), std::move(c));
  } else {
    auto& [a, b, c, d] = results;
    return std::tuple(std::move(a), std::move(b), std::move(c), std::move(d));
  }
}

}  // namespace oracle

#define ORACLE_TOPIC(topic)           \
  namespace oracle {                  \
  static void bind_all();             \
  }                                   \
  NB_MODULE(oracle_##topic, module) { \
    oracle::bind_all();               \
    oracle::define(module);           \
  }                                   \
  void oracle::bind_all()

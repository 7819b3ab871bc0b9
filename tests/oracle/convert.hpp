// Arguments from Python, and results to it. Arrays cross in both directions without a copy, strides and all.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <ndarray/ndarray.hpp>

#include <complex>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace oracle {

template <class T>
inline constexpr const char* dtype_name = nd::detail::dtype_name(nd::detail::dtype_of<T>);

nanobind::object item(nanobind::handle sequence, std::size_t position);

/// Throws unless `array` has that dtype.
nd::detail::Window window_of(nanobind::handle array, const char* dtype, std::int64_t itemsize);

/// A dictionary from which Python makes an array of these very elements.
nanobind::object describe(const nd::detail::Hold& hold, const nd::detail::Operand& array, const char* dtype,
                          bool writable);

template <class X>
struct FromPython {
  static X get(nanobind::handle value) {
    if constexpr (nd::Complex<X>) {
      return X(std::complex(nanobind::cast<double>(value.attr("real")), nanobind::cast<double>(value.attr("imag"))));
    } else if constexpr (std::is_enum_v<X>) {
      return static_cast<X>(nanobind::cast<int>(value));
    } else if constexpr (std::same_as<X, bool>) {
      return static_cast<bool>(nanobind::bool_(value));
    } else {
      return nanobind::cast<X>(value);
    }
  }
};

template <class T>
struct FromPython<nd::View<T>> {
  static nd::View<T> get(nanobind::handle value) {
    nd::detail::Window window = window_of(value, dtype_name<std::remove_const_t<T>>, sizeof(T));
    return nd::detail::Access::make<nd::View<T>>(window.hold, static_cast<T*>(window.data), std::move(window.layout));
  }
};

template <class X>
struct FromPython<std::vector<X>> {
  static std::vector<X> get(nanobind::handle values) {
    std::vector<X> result;
    for (const nanobind::handle value : values) result.push_back(FromPython<X>::get(value));
    return result;
  }
};

template <class X>
struct FromPython<std::optional<X>> {
  static std::optional<X> get(nanobind::handle value) {
    return value.is_none() ? std::nullopt : std::optional<X>(FromPython<X>::get(value));
  }
};

/// From an integer or a sequence of them.
template <>
struct FromPython<nd::Shape> {
  static nd::Shape get(nanobind::handle value);
};

template <class Result>
nanobind::object to_python(Result&& result) {
  using X = std::remove_cvref_t<Result>;
  if constexpr (nd::ArrayLike<X>) {
    using namespace nd::detail;
    return describe(Access::hold(result), operand_of(result), oracle::dtype_name<nd::ElementOf<X>>, Writable<X>);
  } else if constexpr (std::same_as<X, std::string>) {
    return nanobind::str(result.c_str());
  } else if constexpr (std::ranges::range<X>) {
    nanobind::list list;
    for (auto& part : result) list.append(to_python(part));
    return list;
  } else if constexpr (requires { sizeof(std::tuple_size<X>); }) {
    return std::apply([](auto&... parts) { return nanobind::make_tuple(to_python(parts)...); }, result);
  } else {
    auto array = nd::empty<X>({});
    *array.data() = result;
    return to_python(array);
  }
}

}  // namespace oracle

// Arrays from what a program already holds: asarray and frombuffer.
#pragma once

#include <ndarray/ops/cast.hpp>
#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/parts.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <ranges>
#include <type_traits>
#include <utility>

namespace nd {

struct BufferOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// How many elements to read. By default, all that there are.
  Int count = -1;
  /// In bytes.
  Int offset = 0;
};

inline namespace NDARRAY_TARGET {

/// A view of an array or a view that has the element type, and otherwise a view of `nd::array<T>(x)`.
template <class T = Inferred, class X>
[[nodiscard]] auto asarray(X&& x) {
  if constexpr (detail::Stored<X> && std::same_as<detail::Chosen<T, detail::TypeIn<X>>, detail::TypeIn<X>>) {
    return detail::as_view(x);
  } else {
    return detail::as_view(nd::array<T>(std::forward<X>(x)));
  }
}

/// A vector that holds a copy of some bytes, which need no alignment. `nd::borrow` shares memory instead.
template <Number T = double, std::ranges::contiguous_range Bytes>
  requires(sizeof(std::ranges::range_value_t<Bytes>) == 1)
[[nodiscard]] NDArray<T> frombuffer(const Bytes& bytes, const BufferOptions& options = {}) {
  constexpr auto itemsize = std::int64_t{sizeof(T)};
  const auto size = static_cast<std::int64_t>(std::ranges::size(bytes));
  if (options.offset < 0 || options.offset > size)
    detail::fail<ValueError>({"frombuffer: offset ", options.offset.value, " is outside the ", size, " bytes"});
  const std::int64_t left = size - options.offset;
  if (options.count < 0 ? left % itemsize != 0 : options.count > left / itemsize) {
    detail::fail<ValueError>({"frombuffer: ", left, " bytes do not hold ",
                              options.count < 0 ? "a whole number of" : "that many", " elements of ", itemsize,
                              " bytes"});
  }
  // Any byte but zero is true.
  auto result = detail::new_array<std::conditional_t<std::same_as<T, bool>, std::uint8_t, T>>(
      "frombuffer", options.count < 0 ? left / itemsize : options.count.value);
  if (result.size() > 0)
    std::memcpy(static_cast<void*>(result.data()), std::ranges::data(bytes) + options.offset.value,
                static_cast<std::size_t>(result.nbytes()));
  return detail::converted<T>(std::move(result), Order::C);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// The tapers of signal processing.
#pragma once

#include <ndarray/ops/math.hpp>
#include <ndarray/ops/sequences.hpp>

#include <cstdint>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

/// `shape` of points that run evenly from -1 to 1. A window of length one is 1.
template <class T, class Shape>
NDArray<T> taper(const char* function, std::int64_t length, const Shape& shape) {
  if (length < 2) return nd::ones<T>(larger(length, 0));
  NDArray<Deferred<double, T>> points = ramp<Deferred<double, T>>(function, length, static_cast<double>(1 - length), 2);
  points.assign(shape(points / static_cast<double>(length - 1)));
  return converted<T>(std::move(points), Order::C);
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

template <Floating T = double>
[[nodiscard]] NDArray<T> bartlett(Int length) {
  return detail::taper<T>("bartlett", length, [](auto&& x) { return 1 - nd::abs(nd::lazy(x)); });
}

template <Floating T = double>
[[nodiscard]] NDArray<T> hanning(Int length) {
  return detail::taper<T>("hanning", length, [](auto&& x) { return 0.5 + 0.5 * nd::cos(pi * nd::lazy(x)); });
}

template <Floating T = double>
[[nodiscard]] NDArray<T> hamming(Int length) {
  return detail::taper<T>("hamming", length, [](auto&& x) { return 0.54 + 0.46 * nd::cos(pi * nd::lazy(x)); });
}

template <Floating T = double>
[[nodiscard]] NDArray<T> blackman(Int length) {
  return detail::taper<T>("blackman", length, [](auto&& x) {
    return 0.42 + 0.5 * nd::cos(pi * nd::lazy(x)) + 0.08 * nd::cos(2 * pi * nd::lazy(x));
  });
}

template <Floating T = double>
[[nodiscard]] NDArray<T> kaiser(Int length, Count beta) {
  const detail::Deferred<double, T> height = beta.value;
  return detail::taper<T>("kaiser", length, [&](auto&& x) {
    return nd::i0(height * nd::sqrt(1 - nd::square(nd::lazy(x)))) / nd::i0(height);
  });
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

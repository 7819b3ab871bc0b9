// The frequencies of a transform's terms, and moving frequency zero to the centre.
#pragma once

#include <ndarray/fft/options.hpp>
#include <ndarray/ops/parts.hpp>
#include <ndarray/ops/repeat.hpp>

#include <cstdint>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

/// With `half`, those of zero and above. Otherwise the later half are negative.
template <class T>
NDArray<T> frequencies(const char* function, std::int64_t n, double spacing, bool half) {
  if (n < 1) fail<ValueError>({function, ": the length ", n, " is not positive"});
  if (spacing == 0) fail<ValueError>({function, ": the spacing d is zero"});
  auto result = new_array<T>(function, half ? n / 2 + 1 : n);
  const double unit = 1 / (static_cast<double>(n) * spacing);
  const std::int64_t count = result.size();
  const std::int64_t first_negative = half ? count : (n + 1) / 2;
  T* out = result.data();
  for (std::int64_t k = 0; k < count; ++k)
    out[k] = static_cast<T>(static_cast<double>(k < first_negative ? k : k - n) * unit);
  return result;
}

template <ArrayLike X>
NDArray<ElementOf<X>> rolled_by_half(const char* function, X&& x, const Shape& axes, int sign) {
  if (axes.empty()) return nd::eval(std::forward<X>(x));
  Shape shifts;
  for (const std::int64_t axis : axes) shifts.push_back(sign * (x.shape()[checked_axis(function, axis, x.ndim())] / 2));
  return nd::roll(std::forward<X>(x), shifts, axes);
}

}  // namespace detail::inline NDARRAY_TARGET

namespace fft::inline NDARRAY_TARGET {

/// The frequency of each term of `fft`, in cycles per unit of the spacing.
template <Floating T = double>
[[nodiscard]] NDArray<T> fftfreq(Int n, const FrequencyOptions& options = {}) {
  return detail::frequencies<T>("fftfreq", n, options.d.value, false);
}

/// The same for `rfft` of `n` samples.
template <Floating T = double>
[[nodiscard]] NDArray<T> rfftfreq(Int n, const FrequencyOptions& options = {}) {
  return detail::frequencies<T>("rfftfreq", n, options.d.value, true);
}

/// Moves the term of frequency zero to the centre of the axes, by default all.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> fftshift(X&& x, const Shape& axes) {
  return detail::rolled_by_half("fftshift", std::forward<X>(x), axes, 1);
}

template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> fftshift(X&& x) {
  const Shape axes = detail::other_axes(x.ndim(), 0);
  return nd::fft::fftshift(std::forward<X>(x), axes);
}

/// Undoes `fftshift`, from which it differs for odd lengths.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> ifftshift(X&& x, const Shape& axes) {
  return detail::rolled_by_half("ifftshift", std::forward<X>(x), axes, -1);
}

template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> ifftshift(X&& x) {
  const Shape axes = detail::other_axes(x.ndim(), 0);
  return nd::fft::ifftshift(std::forward<X>(x), axes);
}

}  // namespace fft::inline NDARRAY_TARGET
}  // namespace nd

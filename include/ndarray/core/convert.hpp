// Converting values to another element type, with no undefined behaviour.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/core/error.hpp>

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

namespace nd::detail {

/// Truncates toward zero. NaN and values out of range give what NumPy gives on x86-64, on every machine.
template <Integer To, Floating From>
NDARRAY_INLINE To truncate(From value) {
  if constexpr (std::is_unsigned_v<To> && sizeof(To) == 8) {
    constexpr From half = 0x1p63F;
    const bool high = value >= half;
    return static_cast<To>(truncate<std::int64_t>(value - (high ? half : 0))) ^ (static_cast<To>(high) << 63U);
  } else {
    using Wide = std::conditional_t<(std::numeric_limits<To>::digits < 32), std::int32_t, std::int64_t>;
    constexpr auto lowest = static_cast<From>(std::numeric_limits<Wide>::lowest());
    return static_cast<To>(static_cast<Wide>(std::abs(value) < -lowest ? value : lowest));
  }
}

/// A float that rounds to the same half as `value` would. An inexact one is made odd, so that it is never a false tie.
template <Number From>
NDARRAY_INLINE float float_before_half(const From& value) {
  if constexpr (Complex<From>) {
    return float_before_half(value.real());
  } else if constexpr (std::same_as<From, float> || sizeof(From) < 4) {
    return static_cast<float>(value);
  } else {
    const auto exact = static_cast<double>(value);
    const auto nearest = static_cast<float>(exact);
    const std::uint32_t toward_zero = std::bit_cast<std::uint32_t>(nearest) - (std::abs(nearest) > std::abs(exact));
    return std::bit_cast<float>(toward_zero | (nearest != exact));
  }
}

/// What `astype` does to one element.
template <class To, class From>
NDARRAY_INLINE To cast(const From& value) {
  if constexpr (Half<From> && Number<To> && !std::same_as<To, From>) {
    return cast<To>(static_cast<float>(value));
  } else if constexpr (Half<To> && Number<From> && !Half<From>) {
    return To(float_before_half(value));
  } else if constexpr (std::same_as<To, bool> && Number<From>) {
    return value != From{};
  } else if constexpr (Complex<From> && Number<To> && !Complex<To>) {
    return cast<To>(value.real());
  } else if constexpr (Complex<To> && Number<From> && !Complex<From>) {
    return To(static_cast<Real<To>>(value));
  } else if constexpr (Integer<To> && Floating<From>) {
    return truncate<To>(value);
  } else {
    return static_cast<To>(value);
  }
}

/// Groups of a fixed length are what g++ -O2 vectorises.
template <class To, class From, class Convert>
NDARRAY_STEP void convert_each(const From* __restrict in, To* __restrict out, std::int64_t count, Convert convert) {
  constexpr int group = 32;
  std::int64_t i = 0;
  for (; i + group <= count; i += group) {
    for (int j = 0; j < group; ++j) out[i + j] = convert(in[i + j]);
  }
  for (; i < count; ++i) out[i] = convert(in[i]);
}

template <Integer To, Integer From>
constexpr bool fits(From value) {
  return std::in_range<TypeOf<dtype_of<To>>>(static_cast<TypeOf<dtype_of<From>>>(value));
}

/// Whether a scalar S can stand for an element T without `astype`. Integers differ only by a range check.
template <class S, class T>
concept ScalarFor = (Number<T> && (SameKind<S, T> || (Integer<S> && Integer<T>))) ||
                    (!Number<T> && std::convertible_to<const S&, T> && (!Number<S> || std::is_arithmetic_v<T>));

/// A scalar that the user wrote, as an element. An integer that does not fit is an error, as in NumPy.
template <class T, class S>
NDARRAY_INLINE T element_from(const char* function, const S& value) {
  if constexpr (Integer<T> && Integer<S>) {
    if (!fits<T>(value)) {
      fail<ValueError>({function, ": the integer ", value, " is out of bounds for ", dtype_name(dtype_of<T>)});
    }
  }
  return cast<T>(value);
}

}  // namespace nd::detail

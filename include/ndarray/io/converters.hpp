// Loops that convert from an element type which is known only at run time. Halves are read without Eigen.
#pragma once

#include <ndarray/core/convert.hpp>
#include <ndarray/core/dtype.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

namespace nd::detail {

/// NumPy's `can_cast(from, to, "safe")` for numbers.
constexpr bool casts_safely(DType from, DType to) {
  return kind(from) != Kind::other && kind(to) != Kind::other && promote(from, to) == to;
}

using ConvertElements = void (*)(const void* from, void* to, std::int64_t count);

inline namespace NDARRAY_TARGET {

NDARRAY_INLINE float float16_value(std::uint32_t bits) {
  const std::uint32_t magnitude = bits & 0x7FFFU;
  const std::uint32_t rebiased = (magnitude << 13U) + (112U << 23U) + (magnitude >= 0x7C00U ? 112U << 23U : 0);
  const auto subnormal = std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<int>(magnitude)) * 0x1p-24F);
  const std::uint32_t small = 0U - static_cast<std::uint32_t>(magnitude < 0x400U);
  return std::bit_cast<float>((subnormal & small) | (rebiased & ~small) | (bits & 0x8000U) << 16U);
}

template <DType From, class To>
void convert_elements(const void* from, void* to, std::int64_t count) {
  using Stored = std::conditional_t<is_half(From), std::uint16_t, TypeOf<From>>;
  convert_each(static_cast<const Stored*>(from), static_cast<To*>(to), count, [](Stored x) {
    if constexpr (From == DType::float16) return cast<To>(float16_value(x));
    if constexpr (From == DType::bfloat16) return cast<To>(std::bit_cast<float>(std::uint32_t{x} << 16U));
    if constexpr (!is_half(From)) return cast<To>(x);
  });
}

template <class To, bool SafeOnly, DType From, DType... Others>
ConvertElements converter_among(DType from) {
  if constexpr (From != dtype_of<To> && (!SafeOnly || casts_safely(From, dtype_of<To>))) {
    if (from == From) return &convert_elements<From, To>;
  }
  if constexpr (sizeof...(Others) > 0) return converter_among<To, SafeOnly, Others...>(from);
  return nullptr;
}

/// The loop that converts numbers of another type to To, or null. With SafeOnly, fewer loops are compiled.
template <Number To, bool SafeOnly>
ConvertElements converter(DType from) {
  using enum DType;
  return converter_among<To, SafeOnly, bool_, uint8, uint16, uint32, uint64, int8, int16, int32, int64, float16,
                         bfloat16, float32, float64, complex64, complex128>(from);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd::detail

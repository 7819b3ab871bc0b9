// The cpu engine's compress: a register of truth values becomes a word of bits, which packs the elements.
#pragma once

#include <ndarray/core/pack.hpp>
#include <ndarray/engine/engines.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {

namespace cpu {

/// A bit for each byte of a register.
inline constexpr std::uint64_t every_byte = ~std::uint64_t{0} >> (64 - register_bytes);

/// A register's worth of truth values, as bits.
template <class At, class Byte = std::uint8_t>
NDARRAY_STEP std::uint64_t true_bits(const bool* mask, At at) {
  return (load(reinterpret_cast<const Byte*>(mask), at) != Batch<Byte>(0)).mask() & every_byte;
}

/// Writes `element(i)` for each true i. `registers(i)` gives a register of elements from i on, or is null.
template <class T, class Element, class Registers>
NDARRAY_KERNEL void compress(const bool* mask, std::int64_t size, T* out, const T* end, const Element element,
                             const Registers registers) {
  for_each_register<register_bytes>(size, [&](auto at) NDARRAY_LAMBDA {
    std::uint64_t bits = true_bits(mask, at);
    if constexpr (!std::is_null_pointer_v<Registers> && std::same_as<decltype(at), Full>) {
      constexpr auto width = static_cast<unsigned>(register_bytes / sizeof(T));
      // Each store writes a whole register, and a sparse mask is quicker bit by bit.
      if (const int count = std::popcount(bits); count > register_bytes / 16 && out + count + width <= end) {
        for (std::int64_t i = 0; i < register_bytes; i += width, bits >>= width) {
          const std::uint64_t chosen = bits & ((1U << width) - 1);
          const auto packed = pack(registers(at.start + i), chosen);
          std::memcpy(static_cast<void*>(out), &packed, register_bytes);
          out += std::popcount(chosen);
        }
      }
    }
    for (; bits != 0; bits &= bits - 1) *out++ = element(at.start + std::countr_zero(bits));
  });
}

}  // namespace cpu

template <class T>
  requires std::is_trivially_copyable_v<T>
void compress_on(CpuEngine /*engine*/, const bool* mask, std::int64_t size, const T* from, T* out, std::int64_t count) {
  const auto element = [from](std::int64_t i) NDARRAY_LAMBDA { return from[i]; };
  if constexpr (sizeof(T) == 4 || sizeof(T) == 8) {
    const auto* words = reinterpret_cast<const Unsigned<sizeof(T)>*>(from);
    cpu::compress(mask, size, out, out + count, element,
                  [words](std::int64_t i) NDARRAY_LAMBDA { return load(words, Full{i}); });
  } else {
    cpu::compress(mask, size, out, out + count, element, nullptr);
  }
}

template <class Byte = std::uint8_t>
NDARRAY_KERNEL std::int64_t count_on(CpuEngine /*engine*/, const bool* mask, std::int64_t size) {
  std::int64_t count = 0;
  for_each_register<register_bytes>(size, [&](auto at) NDARRAY_LAMBDA {
    const std::uint64_t bits = (load(reinterpret_cast<const Byte*>(mask), at) != Batch<Byte>(0)).mask();
    count += std::popcount(bits << (64 - register_bytes));
  });
  return count;
}

template <class I>
void positions_on(CpuEngine /*engine*/, const bool* mask, std::int64_t size, I step, I* out, std::int64_t count) {
  const Batch<I> steps = lane_numbers<Batch<I>>() * Batch<I>(step);
  cpu::compress(
      mask, size, out, out + count, [step](std::int64_t i) NDARRAY_LAMBDA { return i * step; },
      [step, steps](std::int64_t i) NDARRAY_LAMBDA { return steps + Batch<I>(i * step); });
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// Putting stored bytes into the form that this machine computes on.
#pragma once

#include <ndarray/core/batch.hpp>
#include <ndarray/core/dtype.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace nd::detail::inline NDARRAY_TARGET {

/// Compilers turn these shifts into one instruction.
template <class Bits>
constexpr Bits reversed_bytes(Bits bits) {
  if constexpr (sizeof(Bits) == 1) {
    return bits;
  } else {
    using Half = Unsigned<sizeof(Bits) / 2>;
    constexpr unsigned shift = 8 * sizeof(Half);
    return static_cast<Bits>(Bits{reversed_bytes(static_cast<Half>(bits))} << shift |
                             reversed_bytes(static_cast<Half>(bits >> shift)));
  }
}

template <class Bits>
void swap_byte_order(char* data, std::int64_t bytes) {
  for (const char* end = data + bytes; data != end; data += sizeof(Bits)) {
    Bits bits;
    std::memcpy(&bits, data, sizeof bits);
    bits = reversed_bytes(bits);
    std::memcpy(data, &bits, sizeof bits);
  }
}

/// Turns each byte other than 0 into 1. Any other bool would be undefined behaviour.
NDARRAY_KERNEL inline void normalize_bools(char* data, std::int64_t bytes) {
  using Bytes = Batch<std::uint8_t>;
  constexpr std::int64_t width = Bytes::size;
  for (; bytes >= width; bytes -= width, data += width) {
    auto* first = reinterpret_cast<std::uint8_t*>(data);
    xsimd::min(Bytes::load_unaligned(first), Bytes(1)).store_unaligned(first);
  }
  for (; bytes > 0; --bytes, ++data) *data = static_cast<char>(*data != 0);
}

/// Reverses each part of `part_bytes` bytes.
NDARRAY_KERNEL inline void swap_byte_order(char* data, std::int64_t bytes, std::size_t part_bytes) {
  if (part_bytes == 2) swap_byte_order<std::uint16_t>(data, bytes);
  if (part_bytes == 4) swap_byte_order<std::uint32_t>(data, bytes);
  if (part_bytes == 8) swap_byte_order<std::uint64_t>(data, bytes);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

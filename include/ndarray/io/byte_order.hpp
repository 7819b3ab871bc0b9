// Putting stored bytes into the form that this machine computes on.
#pragma once

#include <ndarray/core/dtype.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace nd::detail {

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

/// Turns each byte other than 0 into 1, eight at a time. Any other bool would be undefined behaviour.
inline void normalize_bools(char* data, std::int64_t bytes) {
  constexpr std::uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
  for (; bytes >= 8; bytes -= 8, data += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, data, 8);
    word = ((((word & low_bits) + low_bits) | word) & ~low_bits) >> 7U;
    std::memcpy(data, &word, 8);
  }
  for (; bytes > 0; --bytes, ++data) *data = *data != 0 ? 1 : 0;
}

/// Reverses each part of `part_bytes` bytes.
inline void swap_byte_order(char* data, std::int64_t bytes, std::size_t part_bytes) {
  if (part_bytes == 2) swap_byte_order<std::uint16_t>(data, bytes);
  if (part_bytes == 4) swap_byte_order<std::uint32_t>(data, bytes);
  if (part_bytes == 8) swap_byte_order<std::uint64_t>(data, bytes);
}

}  // namespace nd::detail

// Putting stored bytes into the form that this machine computes on.
#pragma once

#include <ndarray/core/batch.hpp>
#include <ndarray/core/dtype.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace nd::detail::inline NDARRAY_TARGET {

/// Exchanges the halves of each lane, after those of each half.
template <class Bits>
NDARRAY_STEP Batch<Bits> reversed_bytes(Batch<Bits> bits) {
  if constexpr (sizeof(Bits) > 2) {
    bits = xsimd::bitwise_cast<Bits>(reversed_bytes(xsimd::bitwise_cast<Unsigned<sizeof(Bits) / 2>>(bits)));
  }
  constexpr int shift = 4 * sizeof(Bits);
  return bits << shift | bits >> shift;
}

template <class Bits>
NDARRAY_KERNEL void swap_byte_order(char* data, std::int64_t bytes) {
  constexpr std::int64_t width = sizeof(Batch<Bits>);
  const auto swap = [](char* start, std::int64_t count) NDARRAY_LAMBDA {
    Batch<Bits> bits(0);
    std::memcpy(static_cast<void*>(&bits), start, static_cast<std::size_t>(count));
    bits = reversed_bytes(bits);
    std::memcpy(start, &bits, static_cast<std::size_t>(count));
  };
  for (; bytes >= width; bytes -= width, data += width) swap(data, width);
  if (bytes > 0) swap(data, bytes);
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
inline void swap_byte_order(char* data, std::int64_t bytes, std::size_t part_bytes) {
  if (part_bytes == 2) swap_byte_order<std::uint16_t>(data, bytes);
  if (part_bytes == 4) swap_byte_order<std::uint32_t>(data, bytes);
  if (part_bytes == 8) swap_byte_order<std::uint64_t>(data, bytes);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

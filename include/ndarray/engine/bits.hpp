// Rows of truth values to rows of bits, and back.
#pragma once

#include <ndarray/core/registers.hpp>

#include <bit>
#include <cstdint>
#include <cstring>

namespace nd::detail::inline NDARRAY_TARGET {

constexpr std::uint64_t reverse_within_bytes(std::uint64_t bits) {
  bits = (bits & 0x0f0f0f0f0f0f0f0fU) << 4U | (bits >> 4U & 0x0f0f0f0f0f0f0f0fU);
  bits = (bits & 0x3333333333333333U) << 2U | (bits >> 2U & 0x3333333333333333U);
  return (bits & 0x5555555555555555U) << 1U | (bits >> 1U & 0x5555555555555555U);
}

/// A row of `length` bytes becomes (length + 7) / 8 bytes, with a one for each that is nonzero.
template <class Byte>
NDARRAY_KERNEL void pack_bit_rows(const Byte* in, std::int64_t rows, std::int64_t length, bool high_first, Byte* out) {
  for (std::int64_t row = 0; row < rows; ++row, in += length) {
    for_each_register<lanes<Byte>>(length, [&](auto at) NDARRAY_LAMBDA {
      std::uint64_t bits = (load(in, at) != Batch<Byte>(0)).mask();
      bits = high_first ? reverse_within_bytes(bits) : bits;
      if constexpr (std::same_as<decltype(at), Full> && std::endian::native == std::endian::little) {
        std::memcpy(out, &bits, lanes<Byte> / 8);
        out += lanes<Byte> / 8;
      } else {
        for (std::int64_t i = 0; i < lanes<Byte> && at.start + i < length; i += 8)
          *out++ = static_cast<Byte>(bits >> i);
      }
    });
  }
}

/// A row of `length` bytes becomes its first `count` bits, a byte to each. Those beyond its end are zero.
template <class Byte>
NDARRAY_KERNEL void unpack_bit_rows(const Byte* in, std::int64_t rows, std::int64_t length, std::int64_t count,
                                    bool high_first, Byte* out) {
  constexpr std::uint64_t ones = 0x0101010101010101U;
  const bool descending = high_first == (std::endian::native == std::endian::little);
  const std::uint64_t own_bits = descending ? 0x0102040810204080U : 0x8040201008040201U;
  const auto spread = [=](std::uint64_t byte) { return ((byte * ones & own_bits) + 0x7f * ones) >> 7U & ones; };
  const std::int64_t whole = length < count / 8 ? length : count / 8;
  for (std::int64_t row = 0; row < rows; ++row, in += length, out += count) {
    std::int64_t done = 0;
    for (; done + lanes<std::uint64_t> <= whole; done += lanes<std::uint64_t>) {
      auto bytes = load_widened<std::uint64_t>(in, Full{done});
      for (const int places : {8, 16, 32}) bytes |= bytes << places;
      const auto bits = xsimd::bitwise_cast<Byte>(bytes & own_bits);
      store(out, Full{8 * done}, (xsimd::min)(bits, Batch<Byte>(1)));
    }
    for (; 8 * done < count; ++done) {
      const std::uint64_t bits = done < length ? spread(in[done]) : 0;
      if (done < count / 8) {
        std::memcpy(out + 8 * done, &bits, 8);
      } else {
        std::memcpy(out + 8 * done, &bits, static_cast<std::size_t>(count % 8));
      }
    }
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

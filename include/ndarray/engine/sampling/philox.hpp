// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), for one counter or a register of them.
#pragma once

#include <ndarray/core/registers.hpp>

#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

/// The random bits of one call: 128 for each position. The position is the low half of the counter, and `draw` the
/// high.
struct Stream {
  std::uint64_t key;
  std::uint64_t draw;
};

/// A distribution has up to 15 independent parts, and rejection takes further turns. Indices are below 2^48.
constexpr std::uint64_t position(int part, std::int64_t turn, std::int64_t index) {
  return (static_cast<std::uint64_t>(part) << 60U) + (static_cast<std::uint64_t>(turn) << 48U) +
         static_cast<std::uint64_t>(index);
}

/// No distribution uses this part.
inline constexpr int spawning_part = 15;

/// Without rejection, elements come in groups: the first words of this many blocks, and then their second words. So no
/// instruction set has to transpose anything.
inline constexpr std::int64_t group_blocks = 8;

template <class T>
inline constexpr std::int64_t group_size = group_blocks * 16 / static_cast<int>(sizeof(T));

template <class V>
struct Pair {
  V first, second;
};

inline constexpr std::uint64_t low_half = 0xffffffff;

/// The low half of `x` times a 32-bit factor.
NDARRAY_STEP std::uint64_t multiply_half(std::uint64_t x, std::uint64_t factor) { return (x & low_half) * factor; }

template <class W>
NDARRAY_STEP W multiply_half(W x, std::uint64_t factor) {
#if defined(__AVX512BW__)
  return _mm512_maskz_mul_epu32(0xff, x, W(factor));
#elif defined(__AVX2__)
  return _mm256_mul_epu32(x, W(factor));
#elif defined(__SSE2__) && !defined(__AVX__)
  return _mm_mul_epu32(x, W(factor));
#else
  return (x & W(low_half)) * W(factor);
#endif
}

/// The blocks at `Count` positions, whose rounds are interleaved to hide their latency. Each 32-bit word lies in the
/// low half of a 64-bit lane, under bits that mean nothing.
template <std::size_t Count, class W>
NDARRAY_STEP void philox(const Stream& stream, const W (&positions)[Count], Pair<W> (&blocks)[Count]) {
  struct {
    W a, b, c, d;
  } words[Count];
  unroll<Count>([&](auto i) NDARRAY_LAMBDA {
    words[i] = {positions[i], positions[i] >> 32, W(stream.draw), W(stream.draw >> 32U)};
  });
  unroll<10>([&](auto round) NDARRAY_LAMBDA {
    const W low_key(stream.key + std::uint64_t{round()} * 0x9e3779b9);
    const W high_key((stream.key >> 32U) + std::uint64_t{round()} * 0xbb67ae85);
    unroll<Count>([&](auto i) NDARRAY_LAMBDA {
      const W left = multiply_half(words[i].a, 0xd2511f53), right = multiply_half(words[i].c, 0xcd9e8d57);
      words[i] = {(right >> 32) ^ (words[i].b ^ low_key), right, (left >> 32) ^ (words[i].d ^ high_key), left};
    });
  });
  unroll<Count>([&](auto i) NDARRAY_LAMBDA {
    blocks[i] = {(words[i].a & W(low_half)) | words[i].b << 32, (words[i].c & W(low_half)) | words[i].d << 32};
  });
}

template <class W>
NDARRAY_KERNEL Pair<W> block_at(const Stream stream, W position) {
  Pair<W> block[1];
  philox<1, W>(stream, {position}, block);
  return block[0];
}

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

// One step of a quicksort of integer keys: choosing a pivot, and splitting round it in place.
#pragma once

#include <ndarray/core/pack.hpp>
#include <ndarray/engine/cpu/sort_network.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// A split reads this many registers at a time, and needs at least twice as many.
inline constexpr std::int64_t split_registers = 4;

#ifdef __AVX512VBMI2__
inline constexpr std::size_t least_key_bytes = 2;

using detail::pack;

template <std::same_as<std::int16_t> K>
NDARRAY_STEP Batch<K> pack(Batch<K> keys, std::uint64_t bits) {
  return _mm512_mask_compress_epi16(keys, static_cast<__mmask32>(bits), keys);
}
#else
inline constexpr std::size_t least_key_bytes = 4;
#endif

/// Writes keys inward from both ends of a gap. Each write may spoil a register's worth of the gap at either end.
template <class K>
struct SplitWriter {
  /// Leaves out the first `skipped` lanes.
  NDARRAY_STEP void write(const Batch<K>& keys, std::int64_t skipped = 0) {
    const std::uint64_t used = (~std::uint64_t{0} >> (64 - lanes<K>)) >> skipped << skipped;
    const std::uint64_t lesser_lanes = (keys <= pivot).mask() & used;
    const std::int64_t lessers = std::popcount(lesser_lanes);
    const std::int64_t greaters = lanes<K> - skipped - lessers;
    const Batch<K> packed = pack(keys, lesser_lanes);
    store(left, Full{0}, packed);
#ifdef __AVX512BW__
    const std::uint64_t bytes = _bzhi_u64(~std::uint64_t{0}, static_cast<unsigned>(greaters) * unsigned{sizeof(K)});
    _mm512_mask_storeu_epi8(right - greaters, bytes, pack(keys, lesser_lanes ^ used));
#else
    store(right, Full{-lanes<K>}, packed);
#endif
    left += lessers;
    right -= greaters;
  }

  Batch<K> pivot;
  K* left;
  K* right;
};

/// Moves the keys that do not exceed the pivot to the front, and counts them. A block from each end is held aside,
/// and each further block is read from the end that has less room, so that no write reaches an unread key.
template <class K>
NDARRAY_KERNEL std::int64_t split(K* keys, std::int64_t count, K pivot) {
  constexpr std::int64_t block = split_registers * lanes<K>;
  Batch<K> held[2 * split_registers];
  const K* front = keys + block;
  const K* back = keys + count - block;
  unroll<split_registers>([&](auto i) NDARRAY_LAMBDA {
    held[i] = load(keys, Full{i * lanes<K>});
    held[i + split_registers] = load(back, Full{i * lanes<K>});
  });
  SplitWriter<K> writer{pivot, keys, keys + count};
  const std::int64_t odd = count % lanes<K>;
  front += odd;
  writer.write(load(front, Full{-lanes<K>}), lanes<K> - odd);
  for (; (back - front) % block != 0; front += lanes<K>) writer.write(load(front, Full{0}));
  while (front != back) {
    const bool from_front = front - writer.left <= writer.right - back;
    const K* source = from_front ? front : back - block;
    from_front ? front += block : back -= block;
    Batch<K> read[split_registers];
    unroll<split_registers>([&](auto i) NDARRAY_LAMBDA { read[i] = load(source, Full{i * lanes<K>}); });
    unroll<split_registers>([&](auto i) NDARRAY_LAMBDA { writer.write(read[i]); });
  }
  unroll<2 * split_registers>([&](auto i) NDARRAY_LAMBDA { writer.write(held[i]); });
  return writer.left - keys;
}

/// Narrow registers lack the shuffles that would make them quicker than this loop, which has no branches.
template <class K>
  requires(lanes<K> * sizeof(K) <= 16)
NDARRAY_KERNEL std::int64_t split(K* keys, std::int64_t count, K pivot) {
  std::int64_t lessers = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const K key = keys[i];
    keys[i] = keys[lessers];
    keys[lessers] = key;
    lessers += key <= pivot;
  }
  return lessers;
}

/// The median of an even sample, which grows with the keys.
template <class K>
K choose_pivot(const K* keys, std::int64_t count) {
  constexpr std::int64_t most = (std::min)(network_capacity<K>, std::int64_t{64});
  const std::int64_t size = count > 1024 * lanes<K> ? most : 16;
  const std::int64_t step = count / size;
  K sample[most];
  for (std::int64_t i = 0; i < size; ++i) sample[i] = keys[i * step + step / 2];
  sort_by_network(sample, size);
  return sample[size / 2 - 1];
}

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

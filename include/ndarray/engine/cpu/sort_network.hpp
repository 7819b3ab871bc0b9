// A bitonic network that sorts up to sixteen registers of integer keys.
//
// While it runs, rank i lies in register i % Count and lane i / Count. Most comparisons are then between whole
// registers and need no shuffle. A transposition at the end puts the keys in memory order.
#pragma once

#include <ndarray/core/registers.hpp>

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

template <class K>
inline constexpr std::int64_t network_capacity = 16 * lanes<K>;

/// Lane i of the result is lane `Pick::lane(i, lanes)` of a and b laid end to end.
template <class Pick, class K, std::size_t... I>
NDARRAY_STEP Batch<K> shuffled(const Batch<K>& a, const Batch<K>& b, std::index_sequence<I...> /*lanes*/) {
#ifdef __GNUC__  // Much quicker to compile than xsimd's search for a pattern, and it finds more.
  using Vector [[gnu::vector_size(register_bytes)]] = K;
  return reinterpret_cast<typename Batch<K>::register_type>(__builtin_shufflevector(
      reinterpret_cast<Vector>(a.data), reinterpret_cast<Vector>(b.data), Pick::lane(I, sizeof...(I))...));
#else
  return xsimd::shuffle(a, b, xsimd::batch_constant<Unsigned<sizeof(K)>, Arch, Pick::lane(I, sizeof...(I))...>());
#endif
}

template <class Pick, class K>
NDARRAY_STEP Batch<K> shuffled(const Batch<K>& a, const Batch<K>& b) {
  return shuffled<Pick>(a, b, std::make_index_sequence<Batch<K>::size>());
}

/// The lane of `a` whose number differs in these bits.
template <std::size_t Bits>
struct Partner {
  static constexpr std::size_t lane(std::size_t i, std::size_t /*count*/) { return i ^ Bits; }
};

/// The same lane of `b` if its number has this bit, and otherwise of `a`.
template <std::size_t Bit>
struct Blend {
  static constexpr std::size_t lane(std::size_t i, std::size_t count) { return (i & Bit) != 0 ? i + count : i; }
};

/// The first or second halves of both, interleaved.
template <std::size_t Half>
struct Zip {
  static constexpr std::size_t lane(std::size_t i, std::size_t count) { return (Half * count + i) / 2 + i % 2 * count; }
};

/// Combines all the lanes.
template <std::size_t Gap = 1, class K, class Combine>
NDARRAY_STEP K reduce_keys(const Batch<K>& keys, const Combine& combine) {
  if constexpr (Gap < Batch<K>::size) {
    return reduce_keys<2 * Gap>(combine(keys, shuffled<Partner<Gap>>(keys, keys)), combine);
  } else {
    return keys.get(0);
  }
}

template <class K>
NDARRAY_STEP void order_pair(Batch<K>& low, Batch<K>& high) {
  const Batch<K> least = xsimd::min(low, high);
  high = xsimd::max(low, high);
  low = least;
}

/// Orders each lane of `a` with the lane of `b` whose number differs in Bits. The lower lane gets the lesser key.
template <std::size_t Bits, bool SameRegister, class K>
NDARRAY_STEP void order_lanes(Batch<K>& a, Batch<K>& b) {
  using Upper = Blend<std::bit_floor(Bits)>;
  Batch<K> low = a;
  Batch<K> high = shuffled<Partner<Bits>>(b, b);
  order_pair(low, high);
  a = shuffled<Upper>(low, high);
  if constexpr (!SameRegister) {
    const Batch<K> rest = shuffled<Upper>(high, low);
    b = shuffled<Partner<Bits>>(rest, rest);
  }
}

/// The comparators of Batcher's odd-even merge sort.
template <std::size_t Count>
struct ColumnNetwork {
  constexpr ColumnNetwork() {
    for (std::size_t run = 1; run < Count; run *= 2) {
      for (std::size_t gap = run; gap > 0; gap /= 2) {
        for (std::size_t i = gap % run; i + gap < Count; ++i) {
          if ((i - gap % run) / gap % 2 != 0 || i / (2 * run) != (i + gap) / (2 * run)) continue;
          low[size] = i;
          high[size++] = i + gap;
        }
      }
    }
  }
  std::size_t size = 0;
  std::size_t low[4 * Count]{};
  std::size_t high[4 * Count]{};
};

/// Sorts bitonic runs. The first comparison is between ranks that are Gap apart.
template <std::size_t Gap, class K, std::size_t Count, std::size_t... R>
NDARRAY_STEP void clean(Batch<K> (&keys)[Count], std::index_sequence<R...> registers) {
  if constexpr (Gap >= Count) {
    (order_lanes<Gap / Count, true>(keys[R], keys[R]), ...);
  } else if constexpr (Gap > 0) {
    (((R & Gap) == 0 ? order_pair(keys[R], keys[R | Gap]) : void()), ...);
  }
  if constexpr (Gap > 1) clean<Gap / 2>(keys, registers);
}

/// Merges sorted runs of Width lanes, until one is left.
template <std::size_t Width, class K, std::size_t Count, std::size_t... R>
NDARRAY_STEP void merge_lanes(Batch<K> (&keys)[Count], std::index_sequence<R...> registers) {
  ((2 * R < Count ? order_lanes<2 * Width - 1, Count == 1>(keys[R], keys[Count - 1 - R]) : void()), ...);
  clean<Width * Count / 2>(keys, registers);
  if constexpr (2 * Width < Batch<K>::size) merge_lanes<2 * Width>(keys, registers);
}

template <std::size_t Rounds, class K, std::size_t Count, std::size_t... R>
NDARRAY_STEP void transpose_keys(Batch<K> (&keys)[Count], std::index_sequence<R...> registers) {
  if constexpr (Rounds > 0) {
    const Batch<K> zipped[]{shuffled<Zip<R % 2>>(keys[R / 2], keys[(R + Count) / 2])...};
    ((keys[R] = zipped[R]), ...);
    transpose_keys<Rounds - 1>(keys, registers);
  }
}

/// The register at `start`, with the greatest key in the lanes at or after `count`.
template <class K>
NDARRAY_STEP Batch<K> load_padded(const K* data, std::int64_t start, std::int64_t count) {
  const Batch<K> padding((std::numeric_limits<K>::max)());
  if (count - start >= lanes<K>) return load(data, Full{start});
  if (count <= start) return padding;
  return xsimd::select(first_lanes<K>(count - start), load(data, Part{start, count - start}), padding);
}

template <class K>
NDARRAY_STEP void store_unpadded(K* data, std::int64_t start, std::int64_t count, const Batch<K>& keys) {
  if (count - start >= lanes<K>) return store(data, Full{start}, keys);
  if (count > start) store(data, Part{start, count - start}, keys);
}

/// For keys that fill more than half of the registers.
template <class K, std::size_t... R>
NDARRAY_KERNEL void sort_registers(K* data, std::int64_t count, std::index_sequence<R...> registers) {
  constexpr std::size_t size = sizeof...(R);
  static constexpr ColumnNetwork<size> columns;
  Batch<K> keys[]{(R < size / 2 ? load(data, Full{R * lanes<K>}) : load_padded(data, R * lanes<K>, count))...};
  [&]<std::size_t... I>(std::index_sequence<I...>) NDARRAY_LAMBDA {
    (order_pair(keys[columns.low[I]], keys[columns.high[I]]), ...);
  }(std::make_index_sequence<columns.size>());
  merge_lanes<1>(keys, registers);
  transpose_keys<std::countr_zero(size)>(keys, registers);
  ((R < size / 2 ? store(data, Full{R * lanes<K>}, keys[R]) : store_unpadded(data, R * lanes<K>, count, keys[R])), ...);
}

/// Sorts at most network_capacity keys.
template <std::signed_integral K, std::size_t Count = 16>
NDARRAY_STEP void sort_by_network(K* keys, std::int64_t count) {
  if constexpr (Count > 1) {
    if (count <= std::int64_t{Count} / 2 * lanes<K>) return sort_by_network<K, Count / 2>(keys, count);
  }
  if (count > 1) sort_registers(keys, count, std::make_index_sequence<Count>());
}

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

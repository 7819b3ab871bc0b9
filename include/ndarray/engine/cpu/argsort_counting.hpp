// An argsort in linear time, for keys that lie close together or take few values.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/core/vector.hpp>
#include <ndarray/engine/cpu/argsort_keys.hpp>
#include <ndarray/loop/operand.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

using Bin = std::uint16_t;

/// A bin for each possible key. Returns where the keys of each bin start in sorted order.
template <class Word>
Vector<Word> bin_by_offset(const Word* keys, std::int64_t count, const KeyRange range, Bin* bins) {
  Vector<Word> starts(std::size_t{1} << range.width);
  for (std::int64_t i = 0; i < count; ++i) {
    bins[i] = static_cast<Bin>(static_cast<std::uint64_t>(lane::subtract(keys[i], range.least)) >> range.unused);
    ++starts[bins[i]];
  }
  Word total = 0;
  for (Word& start : starts) total += std::exchange(start, total);
  return starts;
}

/// The same with a hash table's slots for bins. Gives nothing once it meets too many distinct keys, or collisions.
template <class Word>
Vector<Word> bin_by_hash(const Word* keys, std::int64_t count, Bin* bins) {
  constexpr unsigned hash_bits = 11;
  constexpr unsigned most_collisions = 8;
  constexpr std::size_t slots = (1U << hash_bits) + most_collisions;
  const std::int64_t most_keys = lesser(count / 64, 256);
  Vector<Word> starts(slots);
  Vector<Word> owners(slots);
  Vector<Word> used;
  for (std::int64_t i = 0; i < count; ++i) {
    const Word key = keys[i];
    const auto bits = static_cast<std::uint64_t>(key);
    const std::size_t home = (bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U >> (64 - hash_bits);
    std::size_t slot = home;
    while (owners[slot] != key && starts[slot] != 0) {
      if (++slot == home + most_collisions) return {};
    }
    if (starts[slot]++ == 0) [[unlikely]] {
      if (std::ssize(used) == most_keys) return {};
      owners[slot] = key;
      used.push_back(static_cast<Word>(slot));
    }
    bins[i] = static_cast<Bin>(slot);
  }
  std::sort(used.begin(), used.end(), [owner = owners.data()](Word a, Word b) { return owner[a] < owner[b]; });
  Word total = 0;
  for (const Word slot : used) total += std::exchange(starts[static_cast<std::size_t>(slot)], total);
  return starts;
}

/// Replaces the keys with their stable order. Returns false, and leaves them, if they do not suit.
template <class Word>
NDARRAY_NOINLINE bool argsort_by_counting(Word* words, std::int64_t count, const KeyRange& range) {
  const bool narrow = range.width <= 16 && std::int64_t{1} << range.width <= 2 * count;
  if (!narrow && count < 8192) return false;
  const Scratch scratch(count * std::int64_t{sizeof(Bin)});
  Bin* bins = scratch.data<Bin>();
  Vector<Word> starts = narrow ? bin_by_offset(words, count, range, bins) : bin_by_hash(words, count, bins);
  if (starts.empty()) return false;
  for (std::int64_t i = 0; i < count; ++i) words[starts[bins[i]]++] = i;
  return true;
}

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

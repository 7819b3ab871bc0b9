// The cpu engine's argsort of real numbers. It sorts words that hold a key above a position, and so is stable.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/engine/cpu/quicksort.hpp>
#include <ndarray/engine/cpu/sort_keys.hpp>
#include <ndarray/engine/engines.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

using Words = Batch<std::int64_t>;

/// Keys that are equal for values that tie: both zeros have one, and so has every NaN.
template <class T, class At>
NDARRAY_STEP Words load_tying_keys(const T* values, At at, const Words& flip) {
  using Wide = std::conditional_t<Floating<T>, double, std::conditional_t<sizeof(T) == 8, Plain<T>, std::int64_t>>;
  const auto* plain = reinterpret_cast<const Plain<T>*>(values);
  Batch<Wide> read;
  if constexpr (sizeof(T) == 8) {
    read = load(plain, at);
  } else {
    read = load_widened<Wide>(plain, at);
  }
  const Words bits = xsimd::bitwise_cast<std::int64_t>(read);
  const Words sign(std::numeric_limits<std::int64_t>::lowest());
  if constexpr (Floating<T>) {
    const Words negative = (bits >> 63) ^ flip;
    const Words after_infinity(std::int64_t{0xFFF} << 51);
    return lane::select(xsimd::isnan(read), after_infinity, ((bits & ~sign) ^ negative) - negative);
  } else {
    return (std::is_signed_v<Wide> ? bits : bits ^ sign) ^ flip;
  }
}

/// The bits in which keys can differ: `(key - least) >> unused` has `width` bits.
struct KeyRange {
  std::int64_t least;
  int unused;
  int width;
};

template <class T>
NDARRAY_KERNEL KeyRange write_tying_keys(const T* values, std::int64_t count, bool descending, std::int64_t* keys) {
  const Words flip(descending ? -1 : 0);
  const Words first(load_tying_keys(values, Part{0, 1}, flip).get(0));
  Words least = first;
  Words greatest = first;
  Words changed(0);
  for_each_register<lanes<std::int64_t>>(count, [&]<class At>(At at) NDARRAY_LAMBDA {
    Words read = load_tying_keys(values, at, flip);
    store(keys, at, read);
    if constexpr (std::same_as<At, Part>) read = xsimd::select(first_lanes<std::int64_t>(at.count), read, first);
    least = xsimd::min(least, read);
    greatest = xsimd::max(greatest, read);
    changed |= read ^ first;
  });
  const std::int64_t low = reduce_keys(least, [](const Words& a, const Words& b) { return xsimd::min(a, b); });
  const std::int64_t high = reduce_keys(greatest, [](const Words& a, const Words& b) { return xsimd::max(a, b); });
  const std::int64_t any = reduce_keys(changed, [](const Words& a, const Words& b) { return a | b; });
  const int unused = std::countr_zero(static_cast<std::uint64_t>(any)) % 64;
  return {low, unused,
          static_cast<int>(std::bit_width(static_cast<std::uint64_t>(lane::subtract(high, low)) >> unused))};
}

/// Replaces each word with `change(word, position)`.
template <class Change>
NDARRAY_KERNEL void change_words(std::int64_t* words, std::int64_t count, const Change change) {
  for_each_register<lanes<std::int64_t>>(count, [&](auto at) NDARRAY_LAMBDA {
    store(words, at, change(load(words, at), lane_numbers<Words>() + Words(at.start)));
  });
}

/// Replaces keys of few bits with their stable order.
template <class Word>
void argsort_by_counting(Word* words, std::int64_t count, const KeyRange range) {
  const Scratch scratch(count * 2);
  auto* bins = scratch.data<std::uint16_t>();
  std::vector<Word> starts((std::size_t{1} << range.width) + 1);
  for (std::int64_t i = 0; i < count; ++i) {
    bins[i] =
        static_cast<std::uint16_t>(static_cast<std::uint64_t>(lane::subtract(words[i], range.least)) >> range.unused);
    ++starts[bins[i] + 1U];
  }
  for (std::size_t bin = 1; bin < starts.size(); ++bin) starts[bin] += starts[bin - 1];
  for (std::int64_t i = 0; i < count; ++i) words[starts[bins[i]]++] = i;
}

template <class T>
struct RowArgsort {
  void run(const T* values, std::int64_t count, std::int64_t* words, const Ranks& ranks) const {
    const KeyRange range = write_tying_keys(values, count, descending, words);
    const auto position_bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count - 1)));
    if (count > network_capacity<std::int64_t>) {
      if (is_monotonic<false>(words, count)) {
        return change_words(words, count, [](const Words& /*key*/, const Words& position) { return position; });
      }
      if (range.width <= lesser(position_bits, 16) && ranks.all) return argsort_by_counting(words, count, range);
    }
    const auto dropped = static_cast<int>(larger(range.width + position_bits - 63, 0));
    change_words(words, count, [=](const Words& key, const Words& position) {
      const auto kept = lane::wrapping(key - Words(range.least)) >> (range.unused + dropped);
      return lane::narrow<Words>(kept << position_bits) | position;
    });
    const std::int64_t mask = (std::int64_t{1} << position_bits) - 1;
    arrange_keys(words, count, ranks, threads, ranks.all ? 0 : mask);
    if (dropped > 0) refine_runs(values, count, words, ranks, mask);
    change_words(words, count, [mask](const Words& word, const Words& /*position*/) { return word & Words(mask); });
  }

  /// A key that was cut short leaves runs of words that tie. Those that hold a wanted rank are arranged again.
  void refine_runs(const T* values, std::int64_t count, std::int64_t* words, Ranks ranks, std::int64_t mask) const {
    const auto tie = [&](std::int64_t a, std::int64_t b) { return (words[a] ^ words[b]) <= mask; };
    for (std::int64_t end = 0; !ranks.empty(); ranks = ranks.from(end)) {
      std::int64_t begin = ranks.all ? end : *ranks.first;
      if (ranks.all) {
        while (begin + 1 < count && !tie(begin, begin + 1)) ++begin;
        if (begin + 1 >= count) return;
      }
      end = begin + 1;
      while (begin > 0 && tie(begin - 1, begin)) --begin;
      while (end < count && tie(begin, end)) ++end;
      std::vector<std::int64_t> within(ranks.first, ranks.before(end).last);
      for (std::int64_t& rank : within) rank -= begin;
      refine(values, end - begin, words + begin, ranks.all ? ranks : Ranks::of(within), mask);
    }
  }

  void refine(const T* values, std::int64_t count, std::int64_t* words, const Ranks& ranks, std::int64_t mask) const {
    const auto less = [&](std::int64_t a, std::int64_t b) {
      return precedes(values[a & mask], values[b & mask], descending);
    };
    if (std::is_sorted(words, words + count, less)) return;
    const Scratch scratch(count * 16);
    auto* order = scratch.data<std::int64_t>();
    T* tied = scratch.data<T>() + count * 8 / std::int64_t{sizeof(T)};
    for (std::int64_t i = 0; i < count; ++i) tied[i] = values[words[i] & mask];
    RowArgsort{descending, count > work_per_thread ? threads : 1}.run(tied, count, order, ranks);
    for (std::int64_t i = 0; i < count; ++i) order[i] = words[order[i]];
    std::copy_n(order, count, words);
  }

  bool descending;
  int threads;
};

}  // namespace cpu

template <RealNumber T>
void argsort_on(CpuEngine /*engine*/, const Rows<T>& rows, std::int64_t* out, const Ranks& ranks, bool descending) {
  cpu::share_rows(rows, ranks, [&](std::int64_t begin, std::int64_t end, int threads) {
    for (std::int64_t row = begin; row < end; ++row) {
      cpu::RowArgsort<T>{descending, threads}.run(rows[row], rows.length, out + row * rows.length, ranks);
    }
  });
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The cpu engine's argsort of real numbers. It sorts words that hold a key above a position, and so is stable.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/core/vector.hpp>
#include <ndarray/engine/cpu/argsort_counting.hpp>
#include <ndarray/engine/cpu/argsort_keys.hpp>
#include <ndarray/engine/cpu/quicksort.hpp>
#include <ndarray/engine/engines.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// Replaces each word with `change(word, position)`.
template <class Change>
NDARRAY_KERNEL void change_words(std::int64_t* words, std::int64_t count, const Change change) {
  for_each_register<lanes<std::int64_t>>(count, [&](auto at) NDARRAY_LAMBDA {
    store(words, at, change(load(words, at), lane_numbers<Words>() + Words(at.start)));
  });
}

/// Replaces keys that never rise with their stable order.
template <class Word>
void argsort_falling(Word* words, std::int64_t count) {
  for (std::int64_t begin = 0, end = 1; begin < count; begin = end++) {
    while (end < count && words[end] == words[begin]) ++end;
    for (std::int64_t i = begin; i < end; ++i) words[i] = begin + end - 1 - i;
  }
  reverse_keys(words, words + count);
}

/// For at most so many keys, it is quickest to count those that come before each.
inline constexpr std::int64_t most_ranked = 2 * lanes<std::int64_t>;

template <class T>
NDARRAY_KERNEL void argsort_by_ranking(const T* values, std::int64_t count, bool descending, std::int64_t* out) {
  constexpr std::int64_t width = lanes<std::int64_t>;
  std::int64_t keys[most_ranked];
  std::int64_t ranks[most_ranked];
  for_each_register<width>(count, [&](auto at) NDARRAY_LAMBDA {
    store(keys, Full{at.start}, load_tying_keys(values, at, Words(descending ? -1 : 0)));
  });
  for (std::int64_t start = 0; start < count; start += width) {
    const Words own = load(keys, Full{start});
    Words rank(0);
    std::int64_t i = 0;
    for (; i < start; ++i) rank = xsimd::incr_if(rank, own >= Words(keys[i]));
    for (; i < lesser(start + width, count); ++i) {
      const auto later = lane_numbers<Words>() > Words(i - start);
      rank = xsimd::incr_if(rank, own > Words(keys[i]) || (later && own == Words(keys[i])));
    }
    for (; i < count; ++i) rank = xsimd::incr_if(rank, own > Words(keys[i]));
    store(ranks, Full{start}, rank);
  }
  for (std::int64_t i = 0; i < count; ++i) out[ranks[i]] = i;
}

template <class T>
struct RowArgsort {
  void run(const T* values, std::int64_t count, std::int64_t* words, const Ranks& ranks) const {
    if (count <= most_ranked) return argsort_by_ranking(values, count, descending, words);
    const KeyRange range = write_tying_keys(values, count, descending, words);
    const auto position_bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count - 1)));
    if (count > network_capacity<std::int64_t>) {
      if (is_monotonic<false>(words, count)) {
        return change_words(words, count, [](const Words& /*key*/, const Words& position) { return position; });
      }
      if (is_monotonic<true>(words, count)) return argsort_falling(words, count);
      if (ranks.all && argsort_by_counting(words, count, range)) return;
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
      Vector<std::int64_t> within(ranks.first, ranks.before(end).last);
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

template <PlainReal T>
void argsort_on(CpuEngine /*engine*/, const Rows<T>& rows, std::int64_t* out, const Ranks& ranks, bool descending) {
  cpu::share_rows(rows, ranks, [&](std::int64_t begin, std::int64_t end, int threads) {
    for (std::int64_t row = begin; row < end; ++row) {
      cpu::RowArgsort<T>{descending, threads}.run(rows[row], rows.length, out + row * rows.length, ranks);
    }
  });
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// Sorting and selection of integer keys. Which splits happen depends on the keys alone, and never on the threads.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/engine/cpu/sort_split.hpp>
#include <ndarray/engine/ordering.hpp>
#include <ndarray/loop/threads.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// A part of a row that is still to be arranged. Its keys lie in [least, greatest].
template <class K>
struct Segment {
  std::int64_t begin = 0;
  std::int64_t end = 0;
  Ranks ranks;
  int samples_left = 0;
  K least = std::numeric_limits<K>::lowest();
  K greatest = (std::numeric_limits<K>::max)();
};

template <class K>
struct Quicksort {
  [[nodiscard]] bool settled(const Segment<K>& part) const {
    return part.ranks.empty() || (part.least | tie_bits) >= part.greatest;
  }

  [[nodiscard]] static bool is_leaf(const Segment<K>& part) {
    return part.end - part.begin <= (part.ranks.all ? network_capacity<K> : 2 * split_registers * lanes<K>);
  }

  /// Leaves the lower part in `part`, and returns the upper. When sampling has failed too often, the pivot halves the
  /// range of the keys instead, so no input takes more than one further pass for each bit of a key.
  Segment<K> divide(Segment<K>& part) const {
    using Bits = std::make_unsigned_t<K>;
    const auto half = static_cast<K>(static_cast<Bits>(Bits(part.greatest) - Bits(part.least)) / 2);
    K pivot = part.samples_left-- > 0 ? choose_pivot(keys + part.begin, part.end - part.begin) : K(part.least + half);
    pivot |= tie_bits;
    if (pivot >= part.greatest) pivot = static_cast<K>(pivot - tie_bits - 1);
    Segment<K> upper = part;
    upper.begin = part.end = part.begin + split(keys + part.begin, part.end - part.begin, pivot);
    upper.least = static_cast<K>(pivot + 1);
    upper.ranks = part.ranks.from(part.end);
    part.greatest = pivot;
    part.ranks.last = upper.ranks.first;
    return upper;
  }

  NDARRAY_NOINLINE void run(Segment<K> part) const {
    while (!settled(part)) {
      if (is_leaf(part)) return sort_by_network(keys + part.begin, part.end - part.begin);
      const Segment<K> upper = divide(part);
      run(part);
      part = upper;
    }
  }

  /// Divides the long segments side by side, a level at a time, until there are enough to share out.
  NDARRAY_NOINLINE void run_together(const Segment<K>& whole, int threads) const {
    const std::int64_t longest = larger(whole.end / (4 * threads), network_capacity<K>);
    const auto is_long = [&](const Segment<K>& part) { return part.end - part.begin > longest && !settled(part); };
    Vector<Segment<K>> parts{whole};
    for (std::int64_t count = 1; count > 0;) {
      const std::size_t known = parts.size();
      parts.resize(known + static_cast<std::size_t>(count));
      parallel_for(count, threads, [&, list = parts.data()](std::int64_t begin, std::int64_t end) {
        for (std::int64_t i = begin; i < end; ++i) (list + known)[i] = divide(list[i]);
      });
      count = std::partition(parts.begin(), parts.end(), is_long) - parts.begin();
    }
    parallel_for(std::ssize(parts), threads, [&, list = parts.data()](std::int64_t begin, std::int64_t end) {
      for (std::int64_t i = begin; i < end; ++i) run(list[i]);
    });
  }

  K* keys;
  K tie_bits;
};

/// Whether no key is greater than the next, or with Reversed, less. There are more than a register's worth.
template <bool Reversed, class K>
NDARRAY_KERNEL bool is_monotonic(const K* keys, std::int64_t count) {
  const auto turns = [&](std::int64_t i) NDARRAY_LAMBDA {
    return xsimd::any(load(keys, Full{i + (Reversed ? 1 : 0)}) > load(keys, Full{i + (Reversed ? 0 : 1)}));
  };
  for (std::int64_t i = 0; i + lanes<K> < count; i += lanes<K>) {
    if (turns(i)) return false;
  }
  return !turns(count - 1 - lanes<K>);
}

template <class K>
NDARRAY_KERNEL void reverse_keys(K* first, K* last) {
  using Mirror = Partner<Batch<K>::size - 1>;
  for (; last - first >= 2 * lanes<K>; first += lanes<K>, last -= lanes<K>) {
    const Batch<K> front = load(first, Full{0});
    const Batch<K> back = load(last, Full{-lanes<K>});
    store(first, Full{0}, shuffled<Mirror>(back, back));
    store(last, Full{-lanes<K>}, shuffled<Mirror>(front, front));
  }
  std::reverse(first, last);
}

/// Puts the wanted ranks in place. Keys that differ only in `tie_bits`, which are the lowest, may be left in any order,
/// but those that tie with a wanted rank end up beside it.
template <class K>
NDARRAY_NOINLINE void arrange_keys(K* keys, std::int64_t count, const Ranks& ranks, int threads, K tie_bits = 0) {
  const Quicksort<K> sorter{keys, tie_bits};
  const Segment<K> whole{0, count, ranks, 2 * static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count)))};
  if (sorter.is_leaf(whole)) return sort_by_network(keys, count);
  if (is_monotonic<false>(keys, count)) return;
  if (is_monotonic<true>(keys, count)) return reverse_keys(keys, keys + count);
  threads > 1 ? sorter.run_together(whole, threads) : sorter.run(whole);
}

/// Calls `body(first row, end row, threads)`. Threads share out the rows, or each row if there are too few.
template <class T, class Body>
void share_rows(const Rows<T>& rows, const Ranks& ranks, const Body& body) {
  const int cost = ranks.all ? 16 : 4;
  const int threads = threads_for(rows.count * rows.length, cost);
  const int within_row = threads_for(rows.length, cost / 4);
  if (rows.count < within_row) return body(0, rows.count, within_row);
  parallel_for(rows.count, threads, [&](std::int64_t begin, std::int64_t end) { body(begin, end, 1); });
}

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

// The cpu engine's sort and selection of real numbers: by counting where they have few bits, and otherwise as keys.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/core/sort_options.hpp>
#include <ndarray/core/vector.hpp>
#include <ndarray/engine/cpu/quicksort.hpp>
#include <ndarray/engine/cpu/sort_keys.hpp>
#include <ndarray/engine/reference/sort.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

template <class T>
inline constexpr std::int64_t value_count = std::int64_t{1} << (std::numeric_limits<T>::digits + std::is_signed_v<T>);

template <class T>
void sort_by_counting(const T* values, std::int64_t count, T* out, bool descending) {
  constexpr std::int64_t lowest = std::is_signed_v<T> ? -value_count<T> / 2 : 0;
  Vector<std::int64_t> tallies(value_count<T>);
  std::int64_t* tally = tallies.data() - lowest;
  for (std::int64_t i = 0; i < count; ++i) ++tally[static_cast<Plain<T>>(values[i])];
  for (std::int64_t i = 0; i < value_count<T>; ++i) {
    const std::int64_t value = lowest + (descending ? value_count<T> - 1 - i : i);
    out = std::fill_n(out, tally[value], static_cast<T>(value));
  }
}

/// The only floats that tie and yet can be told apart are zeros and NaN. This keeps them in their first order.
template <Floating T>
class Ties {
 public:
  Ties(const T* values, std::int64_t count) {
    for_each_register<lanes<T>>(count, [&](auto at) NDARRAY_LAMBDA {
      if (xsimd::all(xsimd::abs(load(values, at)) > Batch<T>(0))) return;
      for (std::int64_t i = at.start; i < lesser(at.start + lanes<T>, count); ++i) {
        if (!(lane::abs(values[i]) > 0)) (holds_nan(values[i]) ? nans_ : zeros_).push_back(values[i]);
      }
    });
  }

  void restore(T* sorted, std::int64_t count, bool descending) const {
    T* numbers_end = std::copy_backward(nans_.begin(), nans_.end(), sorted + count);
    std::copy(zeros_.begin(), zeros_.end(),
              std::partition_point(sorted, numbers_end, [&](T x) { return precedes(x, T{0}, descending); }));
  }

 private:
  Vector<T> zeros_;
  Vector<T> nans_;
};

/// Converts a cache's worth of rows at a time, so that short rows fill whole registers.
template <class T>
void sort_as_keys(const Rows<T>& rows, T* out, const Ranks& ranks, bool descending, int threads) {
  using Key = typename KeyCode<T>::Key;
  const KeyCode<T> code(descending);
  const std::int64_t together = lesser(divide_up(2048, rows.length), rows.count);
  const Scratch scratch(code.in_place ? 0 : together * rows.length * std::int64_t{sizeof(Key)});
  for (std::int64_t row = 0; row < rows.count; row += together, out += together * rows.length) {
    const std::int64_t size = lesser(together, rows.count - row) * rows.length;
    Key* keys = code.in_place ? reinterpret_cast<Key*>(out) : scratch.data<Key>();
    parallel_for(size, threads, [&](std::int64_t begin, std::int64_t end) {
      code.encode(rows[row] + begin, end - begin, keys + begin);
    });
    for (std::int64_t start = 0; start < size; start += rows.length) {
      arrange_keys(keys + start, rows.length, ranks, threads);
    }
    parallel_for(size, threads,
                 [&](std::int64_t begin, std::int64_t end) { code.decode(keys + begin, end - begin, out + begin); });
  }
}

template <class T>
void sort_rows(const Rows<T>& rows, T* out, const Ranks& ranks, const SortOptions& order, int threads) {
  if constexpr (sizeof(T) <= 2) {
    if (rows.length >= 4 * value_count<T> + 64) {
      for (std::int64_t row = 0; row < rows.count; ++row) {
        sort_by_counting(rows[row], rows.length, out + row * rows.length, order.descending);
      }
      return;
    }
  } else if constexpr (Floating<T>) {
    if (order.stable) {
      for (std::int64_t row = 0; row < rows.count; ++row, out += rows.length) {
        if (std::is_sorted(rows[row], rows[row + 1], reference::Precedes<T>{order.descending})) {
          if (out != rows[row]) std::copy_n(rows[row], rows.length, out);
          continue;
        }
        const Ties<T> ties(rows[row], rows.length);
        sort_as_keys<T>({rows[row], 1, rows.length}, out, ranks, order.descending, threads);
        ties.restore(out, rows.length, order.descending);
      }
      return;
    }
  }
  sort_as_keys(rows, out, ranks, order.descending, threads);
}

}  // namespace cpu

template <PlainReal T>
void sort_on(CpuEngine /*engine*/, const Rows<T>& rows, T* out, const Ranks& ranks, const SortOptions& order) {
  cpu::share_rows(rows, ranks, [&](std::int64_t begin, std::int64_t end, int threads) {
    cpu::sort_rows<T>({rows[begin], end - begin, rows.length}, out + begin * rows.length, ranks, order, threads);
  });
}

template <PlainReal T, class Reader>
void read_ranks_on(CpuEngine /*engine*/, const Rows<T>& rows, const Reader& model) {
  using Key = typename cpu::KeyCode<T>::Key;
  const cpu::KeyCode<T> code(false);
  cpu::share_rows(rows, Ranks{.all = false}, [&](std::int64_t begin, std::int64_t end, int threads) {
    Reader reader = model;
    const Scratch scratch(rows.length * std::int64_t{sizeof(Key)});
    Key* keys = scratch.data<Key>();
    for (std::int64_t row = begin; row < end; ++row) {
      const Ranks ranks = reader.ranks(rows.length - code.encode(rows[row], rows.length, keys));
      cpu::arrange_keys(keys, rows.length, ranks, threads);
      reader.read(row, [&](std::int64_t rank) { return code.value_of(keys[rank]); });
    }
  });
}

}  // namespace nd::detail::inline NDARRAY_TARGET

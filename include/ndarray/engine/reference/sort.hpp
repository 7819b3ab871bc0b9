// The reference sorts: textbook methods, one row at a time.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/core/sort_options.hpp>
#include <ndarray/core/vector.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/ordering.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace reference {

template <class T, class Less>
void select_ranks(T* row, std::int64_t begin, std::int64_t end, const Ranks& ranks, const Less& less) {
  if (ranks.empty()) return;
  const std::int64_t middle = ranks.first[(ranks.last - ranks.first) / 2];
  std::nth_element(row + begin, row + middle, row + end, less);
  select_ranks(row, begin, middle, ranks.before(middle), less);
  select_ranks(row, middle + 1, end, ranks.from(middle + 1), less);
}

/// As std::stable_sort, which would take its memory from the system even in a workspace.
template <class T, class Less>
void merge_sort(T* row, std::int64_t length, Vector<T>& left, const Less& less) {
  if (length <= 12) {
    for (T* next = row; next != row + length; ++next)
      std::rotate(std::upper_bound(row, next, *next, less), next, next + 1);
    return;
  }
  T* right = row + length / 2;
  T* const end = row + length;
  merge_sort(row, right - row, left, less);
  merge_sort(right, end - right, left, less);
  left.assign(std::make_move_iterator(row), std::make_move_iterator(right));
  for (auto next = left.begin(); next != left.end(); ++row) {
    if (right != end && less(*right, *next)) {
      *row = std::move(*right++);
    } else {
      *row = std::move(*next++);
    }
  }
}

template <class T, class Less>
void arrange(T* row, std::int64_t length, const Ranks& ranks, const Less& less) {
  Vector<T> room;
  ranks.all ? merge_sort(row, length, room, less) : select_ranks(row, 0, length, ranks, less);
}

template <class T>
struct Precedes {
  bool operator()(const T& a, const T& b) const { return precedes(a, b, descending); }
  bool descending = false;
};

}  // namespace reference

template <class T>
void sort_on(ReferenceEngine /*engine*/, const Rows<T>& rows, T* out, const Ranks& ranks, const SortOptions& order) {
  if (out != rows.data) std::copy_n(rows.data, rows.count * rows.length, out);
  for (std::int64_t row = 0; row < rows.count; ++row) {
    reference::arrange(out + row * rows.length, rows.length, ranks, reference::Precedes<T>{order.descending});
  }
}

template <class T>
void argsort_on(ReferenceEngine /*engine*/, const Rows<T>& rows, std::int64_t* out, const Ranks& ranks,
                bool descending) {
  for (std::int64_t row = 0; row < rows.count; ++row, out += rows.length) {
    for (std::int64_t i = 0; i < rows.length; ++i) out[i] = i;
    reference::arrange(out, rows.length, ranks, [values = rows[row], descending](std::int64_t a, std::int64_t b) {
      return precedes(values[a], values[b], descending);
    });
  }
}

template <Number T, class Reader>
void read_ranks_on(ReferenceEngine /*engine*/, const Rows<T>& rows, Reader reader) {
  const Scratch scratch(rows.length * std::int64_t{sizeof(T)});
  T* values = scratch.data<T>();
  for (std::int64_t row = 0; row < rows.count; ++row) {
    std::copy_n(rows[row], rows.length, values);
    const Ranks ranks = reader.ranks(rows.length - std::count_if(values, values + rows.length, holds_nan<T>));
    reference::select_ranks(values, 0, rows.length, ranks, reference::Precedes<T>());
    reader.read(row, [values](std::int64_t rank) { return values[rank]; });
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

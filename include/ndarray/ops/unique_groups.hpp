// Grouping equal elements by sorting them.
#pragma once

#include <ndarray/engine/sort.hpp>
#include <ndarray/ops/ordered.hpp>

#include <algorithm>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// The runs of equal elements in a sorted sequence.
class Runs {
 public:
  /// `element(i)` gives the element of rank i.
  template <class Element>
  Runs(std::int64_t size, bool equal_nan, const Element& element) : starts_((size + 1) * std::int64_t{sizeof size}) {
    auto* starts = starts_.data<std::int64_t>();
    std::int64_t found = size > 0 ? 1 : 0;
    starts[0] = 0;
    for (std::int64_t i = 1; i < size; ++i) {
      starts[found] = i;
      found += static_cast<int>(!(element(i - 1) == element(i))) &
               static_cast<int>(!(equal_nan && holds_nan(element(i - 1))));
    }
    starts[count_ = found] = size;
  }

  [[nodiscard]] std::int64_t count() const { return count_; }

  /// An array of `value(first rank, end rank)` for each run.
  template <class Value>
  [[nodiscard]] auto map(const Value& value) const {
    auto result = new_array<decltype(value(0, 0))>("unique", count_);
    const auto* starts = starts_.data<std::int64_t>();
    auto* out = result.data();
    for (std::int64_t run = 0, runs = count_; run < runs; ++run) out[run] = value(starts[run], starts[run + 1]);
    return result;
  }

  template <class T>
  [[nodiscard]] NDArray<T> firsts(const T* sequence) const {
    return map([sequence](std::int64_t first, std::int64_t /*end*/) { return sequence[first]; });
  }

  template <class Count = std::int64_t>
  [[nodiscard]] NDArray<Count> lengths() const {
    return map([](Count first, Count end) { return end - first; });
  }

  /// For each element, the number of its run. `order` holds the positions of the elements by rank.
  template <class Index>
  [[nodiscard]] NDArray<Index> numbers(const NDArray<Index>& order, const Shape& shape) const {
    auto result = new_array<Index>("unique", shape);
    const auto* starts = starts_.data<std::int64_t>();
    const Index* positions = order.data();
    Index* out = result.data();
    for (std::int64_t i = 0, run = 0, size = order.size(); i < size; ++i) {
      run += starts[run + 1] == i ? 1 : 0;
      out[positions[i]] = run;
    }
    return result;
  }

 private:
  Scratch starts_;
  std::int64_t count_ = 0;
};

/// The elements in order, with their runs.
template <class T>
struct SortedValues {
  SortedValues(const View<const T>& flat, bool equal_nan)
      : sorted(sort_all(flat)),
        runs(flat.size(), equal_nan, [data = sorted.data()](std::int64_t i) -> const T& { return data[i]; }) {}

  [[nodiscard]] NDArray<T> distinct() && {
    return runs.count() == sorted.size() ? std::move(sorted) : runs.firsts(sorted.data());
  }

  static NDArray<T> sort_all(const View<const T>& flat) {
    auto result = new_array<T>("unique", flat.size());
    if (flat.size() > 0) ArrayEx::sort(Rows<T>{flat.data(), 1, flat.size()}, result.data(), Ranks());
    return result;
  }

  NDArray<T> sorted;
  Runs runs;
};

/// The positions of the elements in stable order, with their runs.
template <class T, class Index = std::int64_t>
struct SortedPositions {
  SortedPositions(const T* data, std::int64_t size, bool equal_nan)
      : order(sort_all(data, size)),
        runs(size, equal_nan, [data, at = order.data()](std::int64_t i) -> const T& { return data[at[i]]; }) {}

  [[nodiscard]] NDArray<T> distinct(const T* data) const {
    return runs.map([data, at = order.data()](std::int64_t first, std::int64_t /*end*/) { return data[at[first]]; });
  }

  static NDArray<Index> sort_all(const T* data, std::int64_t size) {
    auto result = new_array<Index>("unique", size);
    if (size > 0) ArrayEx::argsort(Rows<T>{data, 1, size}, result.data(), Ranks());
    return result;
  }

  NDArray<Index> order;
  Runs runs;
};

/// A contiguous subarray, which compares as a word does by its letters.
template <class T>
struct Subarray {
  friend bool operator==(const Subarray& a, const Subarray& b) { return std::equal(a.first, a.last, b.first); }
  friend bool operator<(const Subarray& a, const Subarray& b) {
    return std::lexicographical_compare(a.first, a.last, b.first, b.last,
                                        [](const T& x, const T& y) { return precedes(x, y); });
  }

  const T* first;
  const T* last;
};

}  // namespace nd::detail::inline NDARRAY_TARGET

// The reference test for membership: sort the members, and search them.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/core/storage.hpp>
#include <ndarray/engine/reference/search.hpp>
#include <ndarray/engine/reference/sort.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// It sorts and searches on the engine that it is given.
template <class Engine, class T>
void mark_by_search(Engine engine, const Run<T>& values, const Run<T>& members, bool invert, bool* out) {
  const Hold storage = new_storage<T>("isin", members.size, Order::C);
  T* const sorted = static_cast<T*>(storage->data);
  sort_on(engine, Rows<T>{members.data, 1, members.size}, sorted, Ranks(), SortOptions());
  const SortedRow<T> all_but_last{sorted, std::unique(sorted, sorted + members.size) - sorted - 1, 1};
  const Scratch scratch(values.size * std::int64_t{sizeof(std::int64_t)});
  auto* positions = scratch.data<std::int64_t>();
  search_on(engine, all_but_last, values.data, values.size, Side::left, positions);
  std::transform(values.begin(), values.end(), positions, out,
                 [=](const T& value, std::int64_t position) { return (all_but_last[position] == value) != invert; });
}

template <class T>
void mark_members_on(ReferenceEngine engine, const Run<T>& values, const Run<T>& members, bool invert, bool* out) {
  mark_by_search(engine, values, members, invert, out);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

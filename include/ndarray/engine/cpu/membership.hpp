// The cpu engine's test for membership. It compares with each of a few members, and looks integers up in a table.
#pragma once

#include <ndarray/engine/cpu/search.hpp>
#include <ndarray/engine/cpu/sort.hpp>
#include <ndarray/engine/cpu/sort_complex.hpp>
#include <ndarray/engine/cpu/sort_half.hpp>
#include <ndarray/engine/reference/membership.hpp>

#include <algorithm>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

template <class T>
NDARRAY_KERNEL void mark_by_comparing(const Run<T> values, const Run<T> members, bool invert, bool* out) {
  for_each_register<lanes<T>>(values.size, [&](auto at) NDARRAY_LAMBDA {
    const auto read = load(reinterpret_cast<const Plain<T>*>(values.data), at);
    Mask<Plain<T>> found(false);
    for (const T member : members) found = found || read == Batch<Plain<T>>(static_cast<Plain<T>>(member));
    store(out, at, invert ? !found : found);
  });
}

/// Returns false, and does nothing, if the members lie too far apart for a table.
template <Integer T>
bool mark_by_table(const Run<T>& values, const Run<T>& members, bool invert, bool* out) {
  T least = *members.data;
  T greatest = least;
  for (const T member : members) {
    least = (std::min)(least, member);
    greatest = (std::max)(greatest, member);
  }
  const auto offset = [least](T value) { return std::uint64_t{Unsigned<sizeof(T)>(lane::subtract(value, least))}; };
  if (offset(greatest) / 16 >= static_cast<std::uint64_t>(values.size + members.size)) return false;
  const std::uint64_t outside = offset(greatest) + 1;
  const Scratch scratch(static_cast<std::int64_t>(outside) + 1);
  bool* table = scratch.data<bool>();
  std::fill_n(table, outside + 1, invert);
  for (const T member : members) table[offset(member)] = !invert;
  parallel_for(values.size, threads_for(values.size, 2), [=](std::int64_t begin, std::int64_t end) {
    std::transform(values.data + begin, values.data + end, out + begin,
                   [=](T value) { return table[(std::min)(offset(value), outside)]; });
  });
  return true;
}

}  // namespace cpu

template <Number T>
void mark_members_on(CpuEngine engine, const Run<T>& values, const Run<T>& members, bool invert, bool* out) {
  if constexpr (PlainReal<T>) {
    if (members.size <= (Integer<T> ? 1 : 4) * lanes<T>) {
      const int threads = threads_for(values.size, static_cast<int>(members.size));
      return parallel_for(values.size, threads, [&](std::int64_t begin, std::int64_t end) {
        cpu::mark_by_comparing<T>({values.data + begin, end - begin}, members, invert, out + begin);
      });
    }
  }
  if constexpr (Integer<T>) {
    if (cpu::mark_by_table(values, members, invert, out)) return;
  }
  mark_by_search(engine, values, members, invert, out);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// Whether each element of an array is among those of another.
#pragma once

#include <ndarray/engine/search.hpp>
#include <ndarray/ops/extrema.hpp>
#include <ndarray/ops/operators.hpp>
#include <ndarray/ops/unique_groups.hpp>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace nd {

/// `assume_unique` changes nothing here, as it changes no valid answer of NumPy's.
struct IsinOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool assume_unique = false;
  bool invert = false;
};

namespace detail::inline NDARRAY_TARGET {

/// Looks integers up in a table. Returns false, and does nothing, if the members lie too far apart for one.
template <Integer T>
bool mark_by_table(const View<const T>& x, const View<const T>& members, bool invert, bool* out) {
  const T least = nd::min(members);
  const T greatest = nd::max(members);
  const auto offset = [least](T value) { return std::uint64_t{Unsigned<sizeof(T)>(lane::subtract(value, least))}; };
  if (offset(greatest) >= static_cast<std::uint64_t>(16 * (x.size() + members.size()))) return false;
  const std::uint64_t outside = offset(greatest) + 1;
  const Scratch scratch(static_cast<std::int64_t>(outside) + 1);
  bool* table = scratch.data<bool>();
  std::fill_n(table, outside + 1, invert);
  std::for_each_n(members.data(), members.size(), [=](T member) { table[offset(member)] = !invert; });
  parallel_for(x.size(), threads_for(x.size(), 2), [=, values = x.data()](std::int64_t begin, std::int64_t end) {
    std::transform(values + begin, values + end, out + begin,
                   [=](T value) { return table[(std::min)(offset(value), outside)]; });
  });
  return true;
}

template <class T>
void mark_by_search(const View<const T>& x, const View<const T>& members, bool invert, bool* out) {
  const NDArray<T> distinct = SortedValues(members, true).distinct();
  const Scratch scratch(x.size() * std::int64_t{sizeof(std::int64_t)});
  auto* positions = scratch.data<std::int64_t>();
  const SortedRow<T> all_but_last{distinct.data(), distinct.size() - 1, 1};
  ArrayEx::search(all_but_last, x.data(), x.size(), Side::left, positions);
  std::transform(x.data(), x.data() + x.size(), positions, out,
                 [=](const T& value, std::int64_t position) { return (all_but_last[position] == value) != invert; });
}

template <class T, class Truth = bool>
NDArray<Truth> membership(const View<const T>& x, const View<const T>& members, bool invert) {
  auto result = uninitialized<Truth>("isin", x.shape());
  if (members.size() <= lesser(x.size() / 256, Integer<T> ? 4 : 16)) {
    result.fill(false);
    for (const T& member : members) result |= x == member;
    if (invert) result.assign(!result);
    return result;
  }
  if constexpr (Integer<T>) {
    if (mark_by_table(x, members, invert, result.data())) return result;
  }
  mark_by_search(x, members, invert, result.data());
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// An array of the shape of `x`. NaN is a member of nothing.
template <detail::OrderedArray X, detail::ComparableArray<ElementOf<X>> Members>
[[nodiscard]] auto isin(X&& x, Members&& members, const IsinOptions& options = {}) {
  using T = detail::Compared<ElementOf<X>, ElementOf<Members>>;
  return detail::membership(detail::packed_as<T>(std::forward<X>(x)),
                            detail::packed_as<T>(std::forward<Members>(members)), options.invert);
}

template <detail::OrderedArray X, Number Member>
[[nodiscard]] auto isin(X&& x, std::initializer_list<Member> members, const IsinOptions& options = {}) {
  return nd::isin(std::forward<X>(x), detail::vector_of(members), options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

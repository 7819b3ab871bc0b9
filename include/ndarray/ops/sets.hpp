// Arrays as sets. Both are flattened and promoted, the result is sorted, and NaN in one equals nothing in the other.
#pragma once

#include <ndarray/ops/isin.hpp>
#include <ndarray/ops/unique.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <utility>

namespace nd {

struct SetOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool assume_unique = false;
};

/// Naming `return_indices` selects the overload that returns an IntersectResult.
struct IntersectOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool assume_unique = false;
  bool return_indices = false;
};

/// The common values, and where each first occurs in the two arrays. The indices are empty unless they were asked for.
template <class T, class Index = std::int64_t>
struct IntersectResult {
  NDArray<T> values;
  NDArray<Index> comm1;
  NDArray<Index> comm2;
};

namespace detail::inline NDARRAY_TARGET {

template <class A, class B>
using SetType = Compared<ElementOf<A>, ElementOf<B>>;

/// Which elements of two sets a merge keeps.
struct Regions {
  bool only_first = false;
  bool only_second = false;
  bool both = false;
};

template <Regions Kept, class T>
NDArray<T> merge_sets(const View<const T>& first, const View<const T>& second, bool equal_nan) {
  const NDArray<T> left = SortedValues(first, equal_nan).distinct();
  const NDArray<T> right = SortedValues(second, equal_nan).distinct();
  auto merged = new_array<T>("merge", left.size() + right.size());
  const T* a = left.data();
  const T* b = right.data();
  const T* const a_end = a + left.size();
  const T* const b_end = b + right.size();
  T* out = merged.data();
  while (a != a_end && b != b_end) {
    const int second_leads = precedes(*b, *a) ? 1 : 0;
    const int equal = *a == *b ? 1 : 0;
    *out = *(Kept.only_second && second_leads != 0 ? b : a);
    out += Kept.both * equal + Kept.only_second * second_leads + Kept.only_first * (1 - equal - second_leads);
    a += 1 - second_leads;
    b += second_leads + equal;
  }
  if (Kept.only_first) out = std::copy(a, a_end, out);
  if (Kept.only_second) out = std::copy(b, b_end, out);
  return vector_of(merged.data(), out - merged.data());
}

template <Regions Kept, class A, class B>
NDArray<SetType<A, B>> combine_sets(A&& a, B&& b, const SetOptions& options) {
  using T = SetType<A, B>;
  return merge_sets<Kept>(packed_as<T>(std::forward<A>(a)), packed_as<T>(std::forward<B>(b)), !options.assume_unique);
}

/// Where each of the values, which all occur in `x`, first does so.
template <class T>
auto first_positions(const View<const T>& x, const NDArray<T>& values) {
  const auto order = SortedPositions<T>::sort_all(x.data(), x.size());
  auto result = new_array<ElementOf<decltype(order)>>("intersect1d", values.size());
  const std::int64_t* next = order.data();
  std::transform(values.data(), values.data() + values.size(), result.data(), [&, data = x.data()](const T& value) {
    while (!(data[*next] == value)) ++next;
    return *next;
  });
  return result;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// The values that are in both arrays.
template <detail::OrderedArray A, detail::ComparableArray<ElementOf<A>> B>
[[nodiscard]] auto intersect1d(A&& a, B&& b, const SetOptions& options = {}) {
  return detail::combine_sets<detail::Regions{.both = true}>(std::forward<A>(a), std::forward<B>(b), options);
}

template <detail::OrderedArray A, detail::ComparableArray<ElementOf<A>> B,
          std::same_as<IntersectOptions> O = IntersectOptions>
[[nodiscard]] IntersectResult<detail::SetType<A, B>> intersect1d(A&& a, B&& b, const O& options) {
  const auto first = detail::packed_as<detail::SetType<A, B>>(std::forward<A>(a));
  const auto second = detail::packed_as<detail::SetType<A, B>>(std::forward<B>(b));
  IntersectResult<detail::SetType<A, B>> result{nd::intersect1d(first, second), {}, {}};
  if (options.return_indices) {
    result.comm1 = detail::first_positions(first, result.values);
    result.comm2 = detail::first_positions(second, result.values);
  }
  return result;
}

/// The values that are in either.
template <detail::OrderedArray A, detail::ComparableArray<ElementOf<A>> B>
[[nodiscard]] auto union1d(A&& a, B&& b) {
  using T = detail::SetType<A, B>;
  const auto first = detail::packed_as<T>(std::forward<A>(a));
  const auto second = detail::packed_as<T>(std::forward<B>(b));
  auto joined = detail::new_array<T>("union1d", first.size() + second.size());
  std::copy_n(second.data(), second.size(), std::copy_n(first.data(), first.size(), joined.data()));
  return nd::unique(joined);
}

/// The values that are in exactly one.
template <detail::OrderedArray A, detail::ComparableArray<ElementOf<A>> B>
[[nodiscard]] auto setxor1d(A&& a, B&& b, const SetOptions& options = {}) {
  constexpr detail::Regions kept{.only_first = true, .only_second = true};
  return detail::combine_sets<kept>(std::forward<A>(a), std::forward<B>(b), options);
}

/// The values of `a`, in its own type, that are not in `b`. With `assume_unique` they keep their order.
template <detail::OrderedArray A, detail::ComparableArray<ElementOf<A>> B>
[[nodiscard]] NDArray<ElementOf<A>> setdiff1d(A&& a, B&& b, const SetOptions& options = {}) {
  auto values = detail::packed(std::forward<A>(a));
  if constexpr (std::same_as<ElementOf<A>, detail::SetType<A, B>>) {
    if (!options.assume_unique) {
      return detail::combine_sets<detail::Regions{.only_first = true}>(values, std::forward<B>(b), options);
    }
  }
  if (!options.assume_unique) values = nd::unique(values);
  return values(nd::isin(values, std::forward<B>(b), {.invert = true}));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

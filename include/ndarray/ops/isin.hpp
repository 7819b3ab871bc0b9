// Whether each element of an array is among those of another.
#pragma once

#include <ndarray/engine/membership.hpp>
#include <ndarray/ops/ordered.hpp>
#include <ndarray/ops/ufunc.hpp>

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace nd {

/// `assume_unique` changes nothing here, as it changes no valid answer of NumPy's.
struct IsinOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool assume_unique = false;
  bool invert = false;
};

inline namespace NDARRAY_TARGET {

/// An array of the shape of `x`. NaN is a member of nothing.
template <detail::OrderedArray X, detail::ComparableArray<ElementOf<X>> Members>
[[nodiscard]] auto isin(X&& x, Members&& members, const IsinOptions& options = {}) {
  using T = detail::Compared<ElementOf<X>, ElementOf<Members>>;
  const auto values = detail::packed_as<T>(std::forward<X>(x));
  const auto set = detail::packed_as<T>(std::forward<Members>(members));
  auto result = detail::new_array<detail::Repeat<bool, T>>("isin", values.shape());
  if (set.size() == 0) {
    std::fill_n(result.data(), result.size(), options.invert);
  } else {
    detail::ArrayEx::mark_members(detail::run_of(values), detail::run_of(set), options.invert, result.data());
  }
  return result;
}

template <detail::OrderedArray X, Number Member>
[[nodiscard]] auto isin(X&& x, std::initializer_list<Member> members, const IsinOptions& options = {}) {
  return nd::isin(std::forward<X>(x), detail::vector_of(members), options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

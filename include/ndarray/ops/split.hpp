// Cutting an array into views.
#pragma once

#include <ndarray/ops/lists.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

template <ArrayLike X>
auto split_array(const char* function, X&& x, const Values<Deferred<std::int64_t, X>>& cuts, std::int64_t given_axis,
                 bool evenly) {
  auto&& array = stored(std::forward<X>(x));
  const int axis = checked_axis(function, given_axis, array.ndim());
  const std::int64_t length = array.shape()[axis];
  require_rank(function, cuts.shape(), 0, 1);
  ArrayList<View<Pointee<decltype(array)>>> parts;
  std::int64_t start = 0;
  const auto cut_at = [&](std::int64_t stop) {
    parts.push_back(along(array, axis, slice(std::exchange(start, stop), stop)));
  };
  if (cuts.ndim() == 1) {
    for (const std::int64_t stop : cuts.view()) cut_at(stop);
    cut_at(length);
    return parts;
  }
  const std::int64_t count = *cuts.view().data();
  if (count < 1 || (evenly && length % count != 0)) {
    fail<ValueError>({function, ": ", length, " elements do not make ", count, evenly ? " equal parts" : " parts"});
  }
  checked_size(function, count, sizeof(parts[0]));
  parts.reserve(static_cast<std::size_t>(count));
  for (std::int64_t i = 0; i < count; ++i) cut_at(start + length / count + (i < length % count ? 1 : 0));
  return parts;
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// `cuts` is a number of equal parts, or a list of the positions at which to cut. The parts are a vector of views.
template <ArrayLike X>
[[nodiscard]] auto split(X&& x, const detail::Integers& cuts, Int axis = 0) {
  return detail::split_array("split", std::forward<X>(x), cuts, axis, true);
}

/// The same, but the first parts may be one longer than the others.
template <ArrayLike X>
[[nodiscard]] auto array_split(X&& x, const detail::Integers& cuts, Int axis = 0) {
  return detail::split_array("array_split", std::forward<X>(x), cuts, axis, false);
}

template <ArrayLike X>
[[nodiscard]] auto hsplit(X&& x, const detail::Integers& cuts) {
  const int axis = x.ndim() > 1 ? 1 : 0;
  return detail::split_array("hsplit", std::forward<X>(x), cuts, axis, true);
}

template <ArrayLike X>
[[nodiscard]] auto vsplit(X&& x, const detail::Integers& cuts) {
  detail::require_rank("vsplit", x.shape(), 2);
  return detail::split_array("vsplit", std::forward<X>(x), cuts, 0, true);
}

template <ArrayLike X>
[[nodiscard]] auto dsplit(X&& x, const detail::Integers& cuts) {
  return detail::split_array("dsplit", std::forward<X>(x), cuts, 2, true);
}

/// The sub-arrays along an axis, without it.
template <ArrayLike X>
[[nodiscard]] auto unstack(X&& x, Int axis = 0) {
  return detail::subarrays("unstack", detail::stored(std::forward<X>(x)), axis);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// trim_zeros.
#pragma once

#include <ndarray/ops/parts.hpp>
#include <ndarray/ops/truth.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace nd {

enum class Trim : std::uint8_t { both, front, back };

struct TrimOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Trim trim = Trim::both;
};

inline namespace NDARRAY_TARGET {

/// A view without the leading and trailing parts, along each of the axes, that are all zero.
template <ArrayLike X, AxisList A = Axes>
[[nodiscard]] auto trim_zeros(X&& x, const A& axes, const TrimOptions& options = {}) {
  using namespace detail;
  auto view = as_view(std::forward<X>(x));
  const AxisSet set = checked_axes("trim_zeros", axis_list(axes), view.ndim());
  const auto nonzero = packed_as<bool>(view);
  for (int axis = 0; axis < view.ndim(); ++axis) {
    if (!contains(set, axis)) continue;
    const auto used = nd::any(nonzero, other_axes(view.ndim(), AxisSet{1} << static_cast<unsigned>(axis)));
    const std::int64_t first = std::find(used.data(), used.data() + used.size(), true) - used.data();
    std::int64_t last = used.size();
    while (last > first && !used.data()[last - 1]) --last;
    view.rebind(along(view, axis,
                      first == last ? slice(0)
                                    : slice(options.trim == Trim::back ? 0 : first,
                                            options.trim == Trim::front ? used.size() : last)));
  }
  return view;
}

template <ArrayLike X>
[[nodiscard]] auto trim_zeros(X&& x, const TrimOptions& options = {}) {
  const Shape axes = detail::other_axes(x.ndim(), 0);
  return nd::trim_zeros(std::forward<X>(x), axes, options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

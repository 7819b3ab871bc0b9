// The slope of sampled values: central differences inside, and one-sided ones at the ends.
#pragma once

#include <ndarray/ops/differences.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace nd {

inline namespace NDARRAY_TARGET {

struct GradientOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// The distance between samples, or the position of each. With no axis: one distance, or one for each axis.
  detail::Values<double> spacing = detail::Values<double>();
  /// The order of accuracy at the ends, 1 or 2.
  Int edge_order = 1;
};

template <ArrayLike X, Integer I, class T = detail::Quotient<ElementOf<X>>>
[[nodiscard]] NDArray<T> gradient(X&& x, I given_axis, const GradientOptions& options = {}) {
  using namespace detail;
  using R = Real<T>;
  const View<const T> f = view_as<T>(std::forward<X>(x));
  const int axis = checked_axis("gradient", to_index(given_axis), f.ndim());
  const std::int64_t length = f.shape()[axis];
  if (options.edge_order < 1 || options.edge_order > 2 || length <= options.edge_order) {
    fail<ValueError>(
        {"gradient: edge_order ", options.edge_order.value, " must be 1 or 2, and less than the length ", length});
  }
  const Values<Deferred<double, X>>& spacing = options.spacing;
  const bool even = !spacing.given() || spacing.ndim() == 0;
  if (!even && spacing.shape() != Shape(length))
    fail<ShapeError>({"gradient: positions of shape ", spacing.shape(), " do not fit the length ", length});
  const double distance = spacing.given() && even ? *spacing.view().data() : 1;
  const auto steps = even ? NDArray<Deferred<double, X>>() : nd::diff(spacing.view());

  auto result = new_array<T>("gradient", f.shape());
  const auto part = [&](std::int64_t start, std::int64_t count) { return along(f, axis, slice(start, start + count)); };
  const View<T> inside = along(result, axis, slice(1, -1));
  if (even) {
    inside.assign((part(2, length - 2) - part(0, length - 2)) / (2 * distance));
  } else {
    const auto low = nd::reshape(steps(slice(-1)), upright(f.ndim(), axis, length - 2));
    const auto high = nd::reshape(steps(slice(1, _)), low.shape());
    const NDArray<R> before = -high / (low * (low + high));
    const NDArray<R> own = (high - low) / (low * high);
    const NDArray<R> after = low / (high * (low + high));
    inside.assign(before * part(0, length - 2) + own * part(1, length - 2) + after * part(2, length - 2));
  }
  for (const std::int64_t inward : {1, -1}) {
    const std::int64_t end = inward > 0 ? 0 : length - 1;
    const auto step = [&](std::int64_t i) {
      return static_cast<double>(inward) * (even ? distance : steps(inward > 0 ? i : -1 - i));
    };
    const View<T> edge = along(result, axis, slice(end, end + 1));
    if (const double a = step(0); options.edge_order == 1) {
      edge.assign(inward > 0 ? (part(1, 1) - part(0, 1)) / a : (part(end, 1) - part(end - 1, 1)) / -a);
    } else {
      const double b = step(1);
      edge.assign(-(2 * a + b) / (a * (a + b)) * part(end, 1) + (a + b) / (a * b) * part(end + inward, 1) -
                  a / (b * (a + b)) * part(end + 2 * inward, 1));
    }
  }
  return result;
}

/// A list with the slope along each axis, even if there is only one.
template <ArrayLike X, class T = detail::Quotient<ElementOf<X>>>
[[nodiscard]] ArrayList<NDArray<T>> gradient(X&& x, const GradientOptions& options = {}) {
  const View<const T> f = detail::view_as<T>(std::forward<X>(x));
  const detail::Values<detail::Deferred<double, X>>& spacing = options.spacing;
  const bool each = spacing.given() && spacing.ndim() > 0 && (f.ndim() > 1 || spacing.size() == 1);
  if (each) detail::check_broadcasts_to("gradient", spacing.shape(), f.ndim(), false);
  ArrayList<NDArray<T>> slopes;
  for (int axis = 0; axis < f.ndim(); ++axis) {
    GradientOptions own = options;
    if (each) own.spacing = spacing.view()(axis % spacing.size());
    slopes.push_back(nd::gradient(f, axis, own));
  }
  return slopes;
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

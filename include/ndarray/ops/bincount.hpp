// Counting how often each integer occurs.
#pragma once

#include <ndarray/ops/cast.hpp>
#include <ndarray/ops/extrema.hpp>
#include <ndarray/ops/parts.hpp>
#include <ndarray/ops/sum.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

namespace nd {

struct BincountOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Int minlength = 0;
};

inline namespace NDARRAY_TARGET {

/// With these keywords, the result is double.
struct WeightedBincountOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Values<double> weights = detail::Values<double>();
  Int minlength = 0;
};

}  // namespace NDARRAY_TARGET

namespace detail::inline NDARRAY_TARGET {

/// Adds one, or its weight, to the bin of each element. The bins are in bounds.
template <class Count, class I>
NDArray<Count> tally(const char* function, const View<const I>& bins, const Shape& shape,
                     const Values<Count>& weights) {
  if (weights.given() && weights.shape() != bins.shape())
    fail<ShapeError>({function, ": weights of shape ", weights.shape(), " do not fit shape ", bins.shape()});
  auto counts = Access::make<NDArray<Count>>(function, shape, Order::C, true);
  const Count one = 1;
  const View<const Count> each = weights.given() ? packed(weights.view()) : View<const Count>();
  ArrayEx::scatter(counts.data(), {scalar_layout, bins.data(), bins.size(), scalar_layout},
                   weights.given() ? each.data() : &one, weights.given() ? 1 : 0, Combine<Add>());
  return counts;
}

template <class Count, ArrayLike X>
NDArray<Count> count_bins(X&& x, std::int64_t minlength, const Values<Count>& weights) {
  static_assert(std::integral<ElementOf<X>>, "bincount takes integers");
  require_rank("bincount", x.shape(), 1, 1);
  const auto bins = packed_as<std::int64_t>(std::forward<X>(x));
  // Read as unsigned, a negative number is the largest.
  const std::int64_t last = bins.size() > 0 ? static_cast<std::int64_t>(nd::max(nd::astype<std::uint64_t>(bins))) : 0;
  if (lesser(last, minlength) < 0) fail<ValueError>({"bincount: ", lesser(last, minlength), " is negative"});
  return tally("bincount", bins, larger(minlength, bins.size() > 0 ? add_extents(last, 1) : 0), weights);
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// How often each of 0, 1, 2 ... occurs in a vector.
template <ArrayLike X>
[[nodiscard]] auto bincount(X&& x, const BincountOptions& options = {}) {
  return detail::count_bins(std::forward<X>(x), options.minlength, detail::Integers());
}

template <ArrayLike X, std::same_as<WeightedBincountOptions> O = WeightedBincountOptions>
[[nodiscard]] auto bincount(X&& x, const O& options) {
  return detail::count_bins(std::forward<X>(x), options.minlength, options.weights);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

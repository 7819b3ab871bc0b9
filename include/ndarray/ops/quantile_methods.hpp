// Where a quantile lies among sorted elements, by each of NumPy's methods, with the same roundings.
#pragma once

#include <ndarray/core/convert.hpp>
#include <ndarray/engine/lanes.hpp>
#include <ndarray/loop/operand.hpp>

#include <cmath>
#include <cstdint>

namespace nd {

/// The nine methods of Hyndman and Fan, in their order, and then NumPy's four variations on `linear`.
enum class Quantile : std::uint8_t {
  inverted_cdf,
  averaged_inverted_cdf,
  closest_observation,
  interpolated_inverted_cdf,
  hazen,
  weibull,
  linear,
  median_unbiased,
  normal_unbiased,
  lower,
  higher,
  midpoint,
  nearest,
};

namespace detail::inline NDARRAY_TARGET {

/// The element of rank `low`, or if `between`, a fraction of the way from it to that of rank `high`.
struct Placement {
  std::int64_t low = 0;
  std::int64_t high = 0;
  double fraction = 0;
  bool between = false;
};

/// For q in [0, 1], among at least one element.
inline Placement place_quantile(Quantile method, double q, std::int64_t count) {
  const auto n = static_cast<double>(count);
  const auto rank = [&](double index) { return larger(0, lesser(static_cast<std::int64_t>(index), count - 1)); };
  const auto at = [&](double index) { return Placement{rank(index), rank(index)}; };
  const auto between = [&](double index, double fraction) {
    return Placement{rank(std::floor(index)), rank(std::floor(index) + 1), fraction, true};
  };
  const auto fraction_of = [](double index) { return index - std::floor(index); };
  const double mass = lane::multiply(n, q);
  const double linear = lane::multiply(n - 1, q);
  const auto plotted = [&](double alpha, double beta) {
    const double index = mass + (alpha + lane::multiply(q, 1 - alpha - beta)) - 1;
    return between(index, fraction_of(index));
  };
  switch (method) {
    case Quantile::inverted_cdf:
      return at(std::ceil(mass - 1));
    case Quantile::averaged_inverted_cdf:
      return between(mass - 1, fraction_of(mass - 1) == 0 ? 0.5 : 1);
    case Quantile::closest_observation: {
      const double index = mass - 1 - 0.5;
      return at(std::floor(index) + (std::fmod(index, 2) == 1 ? 0 : 1));
    }
    case Quantile::interpolated_inverted_cdf:
      return plotted(0, 1);
    case Quantile::hazen:
      return plotted(0.5, 0.5);
    case Quantile::weibull:
      return plotted(0, 0);
    case Quantile::median_unbiased:
      return plotted(1.0 / 3, 1.0 / 3);
    case Quantile::normal_unbiased:
      return plotted(3.0 / 8, 3.0 / 8);
    case Quantile::lower:
      return at(std::floor(linear));
    case Quantile::higher:
      return at(std::ceil(linear));
    case Quantile::midpoint:
      return between(linear, fraction_of(linear) == 0 ? 0 : 0.5);
    case Quantile::nearest:
      return at(std::nearbyint(linear));
    case Quantile::linear:
      break;
  }
  return between(linear, fraction_of(linear));
}

/// Works from the nearer end, so that the result is monotonic and both ends are exact.
template <Number R, Number T>
R interpolate(T low, T high, double fraction) {
  R gap;
  if constexpr (Integer<T>) {
    gap = cast<R>(static_cast<Unsigned<sizeof(T)>>(lane::subtract(high, low)));
  } else {
    gap = cast<R>(high - low);
  }
  const auto part = [&](double share) {
    return cast<R>(lane::multiply(cast<Carrier<R>>(gap), cast<Carrier<R>>(cast<R>(share))));
  };
  return fraction < 0.5 ? cast<R>(low) + part(fraction) : cast<R>(high) - part(1 - fraction);
}

}  // namespace detail::inline NDARRAY_TARGET
}  // namespace nd

// Evenly spaced values.
#pragma once

#include <ndarray/ops/cast.hpp>
#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/operators.hpp>
#include <ndarray/ops/power.hpp>
#include <ndarray/ops/rounding.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>

namespace nd {

struct LinspaceOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool endpoint = true;
};

struct LogspaceOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool endpoint = true;
  Count base = 10;
};

template <class T>
concept RealNumber = Integer<T> || Floating<T>;

namespace detail::inline NDARRAY_TARGET {

/// first, first + step ...
template <class T>
NDArray<T> ramp(const char* function, std::int64_t count, T first, T step) {
  auto result = Access::make<NDArray<T>>(function, Shape(count), Order::C);
  T* values = result.data();
  std::int64_t i = 0;
  for (; i + 64 <= count; i += 64) {  // A fixed length, which g++ -O2 vectorises.
    for (std::int64_t j = 0; j < 64; ++j) values[i + j] = static_cast<T>(i + j);
  }
  for (; i < count; ++i) values[i] = static_cast<T>(i);
  if (first != 0 || step != 1) result.assign(result * step + first);
  if (count > 0) values[0] = first;
  return result;
}

template <class T>
NDArray<T> integer_range(std::int64_t start, std::int64_t stop, std::int64_t step) {
  const bool up = step > 0;
  const auto distance = static_cast<std::uint64_t>(up ? lane::subtract(stop, start) : lane::subtract(start, stop));
  const auto stride = static_cast<std::uint64_t>(up ? step : lane::negate(step));
  if (up ? start >= stop : start <= stop) return {};
  const std::int64_t count = to_index((distance - 1) / stride + 1);
  element_from<T>("arange", lane::add(start, lane::multiply(count - 1, step)));
  return ramp<T>("arange", count, element_from<T>("arange", start), static_cast<T>(step));
}

template <class T>
NDArray<T> real_range(double start, double stop, double step) {
  const double steps = (stop - start) / step;
  if (!(steps < 0x1p62)) fail<ValueError>({"arange: the bounds and the step do not give a finite length"});
  if (step > 0 ? start >= stop : start <= stop) return {};
  const T first = cast<T>(start);
  return ramp<T>("arange", larger(1, static_cast<std::int64_t>(std::ceil(steps))), first,
                 lane::subtract(cast<T>(start + step), first));
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// From `start` up to but not including `stop`. Integers give int64.
template <class T = Inferred, RealNumber Start, RealNumber Stop, RealNumber Step = int>
[[nodiscard]] auto arange(Start start, Stop stop, Step step = 1) {
  using Element = detail::Chosen<T, typename detail::Common<Start, Stop, Step>::type>;
  static_assert(RealNumber<Element>, "arange gives integers or real numbers");
  if (step == 0) detail::fail<ValueError>({"arange: the step cannot be zero"});
  if constexpr (Integer<Start> && Integer<Stop> && Integer<Step>) {
    const auto whole = [](auto value) { return detail::element_from<std::int64_t>("arange", value); };
    return detail::integer_range<Element>(whole(start), whole(stop), whole(step));
  } else {
    return detail::real_range<Element>(static_cast<double>(start), static_cast<double>(stop),
                                       static_cast<double>(step));
  }
}

template <class T = Inferred, RealNumber Stop>
[[nodiscard]] auto arange(Stop stop) {
  return nd::arange<T>(0, stop);
}

/// `count` values from `start` to `stop`. They are computed in double, and rounded down for an integer type.
template <class T = Inferred, RealNumber Start, RealNumber Stop>
[[nodiscard]] auto linspace(Start start, Stop stop, Int count = 50, const LinspaceOptions& options = {}) {
  using Element = detail::Chosen<T, detail::Quotient<typename detail::Common<Start, Stop>::type>>;
  if (count < 0) detail::fail<ValueError>({"linspace: the count ", count.value, " is negative"});
  const auto first = static_cast<double>(start);
  const double span = static_cast<double>(stop) - first;
  const auto intervals = static_cast<double>(detail::larger(1, options.endpoint ? count - 1 : count.value));
  const bool underflows = span / intervals == 0;
  NDArray values = detail::ramp<detail::Deferred<double, T>>("linspace", count, underflows ? 0 : first,
                                                             underflows ? 1 : span / intervals);
  if (underflows) values.assign(values / intervals * span + first);
  if (options.endpoint && count > 1) values(-1) = static_cast<double>(stop);
  if constexpr (Integer<Element>) values.assign(nd::floor(values));
  return detail::converted<Element>(std::move(values), Order::C);
}

/// `base` to the powers that `linspace` gives.
template <class T = Inferred, RealNumber Start, RealNumber Stop>
[[nodiscard]] auto logspace(Start start, Stop stop, Int count = 50, const LogspaceOptions& options = {}) {
  using Element = detail::Chosen<T, detail::Quotient<typename detail::Common<Start, Stop>::type>>;
  const NDArray powers = nd::linspace<double>(start, stop, count, {.endpoint = options.endpoint});
  NDArray values = nd::pow(options.base.value, powers);
  // The standard library's pow is exact where it can be, so the decades are whole numbers.
  const NDArray whole = powers == nd::rint(powers);
  for (const bool *at = whole.data(), *end = at + count.value; (at = std::find(at, end, true)) != end; ++at) {
    values(at - whole.data()) = std::pow(options.base.value, powers(at - whole.data()));
  }
  return detail::converted<Element>(std::move(values), Order::C);
}

/// `count` values from `start` to `stop`, each the same multiple of the one before.
template <class T = double, RealNumber Start, RealNumber Stop>
[[nodiscard]] NDArray<T> geomspace(Start start, Stop stop, Int count = 50, const LinspaceOptions& options = {}) {
  const auto first = static_cast<double>(start);
  const auto last = static_cast<double>(stop);
  if (first == 0 || last == 0) detail::fail<ValueError>({"geomspace: a geometric sequence cannot include zero"});
  const double sign = first < 0 ? -1 : 1;
  auto values = nd::logspace<detail::Deferred<double, T>>(std::log10(sign * first), std::log10(sign * last), count,
                                                          {.endpoint = options.endpoint});
  if (sign < 0) values *= sign;
  if (count > 0) values(0) = first;
  if (count > 1 && options.endpoint) values(-1) = last;
  return detail::converted<T>(std::move(values), Order::C);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

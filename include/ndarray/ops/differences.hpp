// Differences between neighbours, and what is built on them: diff, trapezoid and unwrap.
#pragma once

#include <ndarray/core/keyword.hpp>
#include <ndarray/ops/cumulative.hpp>
#include <ndarray/ops/join.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {

inline namespace NDARRAY_TARGET {

template <class T>
struct DiffOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// How many times to take differences.
  Int n = 1;
  detail::Values<T> prepend = detail::Values<T>();
  detail::Values<T> append = detail::Values<T>();
};

struct TrapezoidOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// The positions of the samples: a vector, or an array that broadcasts with them.
  detail::Values<double> x = detail::Values<double>();
  Count dx = 1;
};

struct UnwrapOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// Smaller jumps stay. By default, half the period.
  detail::Keyword<double> discont = detail::Keyword<double>();
  Count period = 2 * pi;
};

/// For truth values, whether neighbours differ.
template <ArrayLike X, Integer I>
[[nodiscard]] NDArray<ElementOf<X>> diff(X&& x, I given_axis, const DiffOptions<ElementOf<X>>& options = {}) {
  using namespace detail;
  using T = ElementOf<X>;
  if (options.n < 0) fail<ValueError>({"diff: the order ", options.n.value, " is negative"});
  if (options.n == 0) return nd::eval(std::forward<X>(x));
  View<const T> array = reading(std::forward<X>(x));
  const int axis = checked_axis("diff", to_index(given_axis), array.ndim());
  if (options.prepend.given() || options.append.given()) {
    const auto edge = [&](const Values<T>& values) {
      if (!values.given()) return along(array, axis, slice(0));
      return values.ndim() > 0 ? values.view() : nd::broadcast_to(values.view(), with_extent(array.shape(), axis, 1));
    };
    array = joined<T>("diff", {edge(options.prepend), array, edge(options.append)}, axis);
  }
  constexpr std::conditional_t<std::same_as<T, bool>, Binary<Bitwise<Gate::one>>, Binary<Subtract>> difference;
  for (std::int64_t left = lesser(options.n, array.shape()[axis]);; --left) {
    NDArray<T> result = difference(along(array, axis, slice(1, _)), along(array, axis, slice(-1)));
    if (left <= 1) return result;
    array = result;
  }
}

template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> diff(X&& x, const DiffOptions<ElementOf<X>>& options = {}) {
  return nd::diff(std::forward<X>(x), -1, options);
}

/// The integral along an axis, by the trapezoidal rule. That of a vector has no axes, and `item()` gives its value.
template <ArrayLike Y, Integer I, class T = detail::Quotient<ElementOf<Y>>>
[[nodiscard]] NDArray<T> trapezoid(Y&& y, I given_axis, const TrapezoidOptions& options = {}) {
  using namespace detail;
  const View<const T> values = view_as<T>(std::forward<Y>(y));
  const int axis = checked_axis("trapezoid", to_index(given_axis), values.ndim());
  auto sums = along(values, axis, slice(1, _)) + along(values, axis, slice(-1));
  if (!options.x.given()) return nd::sum(std::move(sums) * (options.dx.value / 2), axis);
  const bool vector = options.x.ndim() == 1;
  const Values<Deferred<double, T>>& positions = options.x;
  const NDArray<Real<T>> steps = nd::diff(positions.view(), vector ? 0 : to_index(given_axis));
  const Shape shape = vector ? upright(values.ndim(), axis, steps.size()) : steps.shape();
  return nd::sum(nd::reshape(steps, shape) * std::move(sums) * 0.5, given_axis);
}

template <ArrayLike Y, class T = detail::Quotient<ElementOf<Y>>>
[[nodiscard]] NDArray<T> trapezoid(Y&& y, const TrapezoidOptions& options = {}) {
  return nd::trapezoid(std::forward<Y>(y), -1, options);
}

/// Adds whole periods, so that neighbours differ by no more than half of one.
template <ArrayLike X, Integer I, Floating T = detail::Quotient<ElementOf<X>>>
[[nodiscard]] NDArray<T> unwrap(X&& x, I given_axis, const UnwrapOptions& options = {}) {
  using namespace detail;
  NDArray<T> result = evaluate<T>(std::forward<X>(x));
  const int axis = checked_axis("unwrap", to_index(given_axis), result.ndim());
  const double half = options.period.value / 2;
  NDArray<T> steps = nd::diff(result, axis);
  const NDArray<T> wrapped = (steps + half) % options.period.value - half;
  steps.assign(nd::where(nd::abs(steps) < options.discont.value_or(half), 0,
                         nd::where(wrapped == -half && steps > 0, half, wrapped) - steps));
  along(result, axis, slice(1, _)) += nd::cumsum(steps, axis);
  return result;
}

template <ArrayLike X>
[[nodiscard]] auto unwrap(X&& x, const UnwrapOptions& options = {}) {
  return nd::unwrap(std::forward<X>(x), -1, options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

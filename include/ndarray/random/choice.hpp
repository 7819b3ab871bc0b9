// The positions that `choice` takes: with and without weights, with and without replacement.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/engine/search.hpp>
#include <ndarray/random/parameters.hpp>
#include <ndarray/random/shuffle.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <numeric>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

/// Probabilities, which may miss a sum of 1 by the square root of their own type's epsilon, as in NumPy.
template <class T>
struct Weights {
  Weights() = default;
  Weights(std::initializer_list<Nested<T>> given) : values(given) {}
  template <class X>
    requires std::constructible_from<Values<T>, X>
  Weights(X&& given) : values(std::forward<X>(given)) {
    using Plain = std::remove_cvref_t<X>;
    if constexpr (requires { typename Plain::value_type; }) {
      using Element = typename Plain::value_type;
      tolerance = Half<Element> ? 0x1p-5 : std::same_as<Element, float> ? 3.4526698e-4 : tolerance;
    }
  }

  Values<T> values;
  T tolerance = 0x1p-26;
};

template <class T>
View<const T> checked_weights(const Weights<T>& given, std::int64_t population, std::int64_t least_nonzero) {
  if (given.values.ndim() != 1 || given.values.size() != population)
    fail<ShapeError>({"choice: p has shape ", given.values.shape(), ", and must have shape (", population, ",)"});
  View<const T> weights = packed(given.values.view());
  const T* const data = weights.data();
  T sum = 0;
  std::int64_t nonzero = 0;
  for (std::int64_t i = 0; i < population; ++i) {
    if (!(data[i] >= 0)) fail<ValueError>({"choice: p holds ", number_text(data[i]), ", which is no probability"});
    sum += data[i];
    nonzero += data[i] > 0;
  }
  if (std::abs(sum - 1) > given.tolerance) fail<ValueError>({"choice: p sums to ", number_text(sum), ", and not to 1"});
  if (nonzero < least_nonzero)
    fail<ValueError>(
        {"choice: p has ", nonzero, " nonzero entries, too few for ", least_nonzero, " without replacement"});
  return weights;
}

/// Inverts the running sum, which is added in order so that it is the same on every instruction set.
template <class T>
void weighted_positions(const Stream& stream, const View<const T>& weights, std::int64_t count, std::int64_t* out) {
  const std::int64_t population = weights.size();
  auto sums = new_array<T>("choice", population), points = new_array<T>("choice", count);
  std::partial_sum(weights.data(), weights.data() + population, sums.data());
  // A uniform times the total rounds to less than the total, so a last weight of zero is never taken.
  ArrayEx::draw(stream, Uniform(), 0, count, points.data(), Parameter<T>{sums.data() + population - 1, 0});
  if (count > 0) ArrayEx::search(SortedRow<T>{sums.data(), population, 1}, points.data(), count, Side::right, out);
}

/// Efraimidis and Spirakis's race (2006): each weight is the rate of an exponential wait, and the earliest win.
template <class T>
void race_positions(const Stream& stream, const View<const T>& weights, std::int64_t count, std::int64_t* out) {
  if (count == 0) return;
  constexpr std::int64_t stretch = 1024;
  constexpr T unit = 0x1p-200;  // Keeps the wait of a subnormal weight finite.
  Vector<std::pair<T, std::int64_t>> leaders;
  T waits[stretch], latest = simd::infinity<T>;
  const auto prune = [&] {
    std::nth_element(leaders.begin(), leaders.begin() + (count - 1), leaders.end());
    leaders.resize(static_cast<std::size_t>(count));
    latest = leaders.back().first;
  };
  for (std::int64_t begin = 0; begin < weights.size(); begin += stretch) {
    const std::int64_t end = lesser(begin + stretch, weights.size());
    ArrayEx::draw(stream, Exponential(), begin, end, +waits, Parameter<T>{&unit, 0});
    const T* const rates = weights.data();
    for (std::int64_t i = begin; i < end; ++i) {
      const T time = waits[i - begin] / std::abs(rates[i]);
      if (!(time < latest)) continue;
      leaders.emplace_back(time, i);
      if (std::ssize(leaders) > 2 * count + 16) prune();
    }
  }
  prune();
  std::sort(leaders.begin(), leaders.end());
  for (const auto& leader : leaders) *out++ = leader.second;
}

template <Integer I>
std::int64_t population_of(I count) {
  if (!std::in_range<std::int64_t>(+count))
    fail<ValueError>({"choice: a population of ", count, " does not fit int64"});
  return static_cast<std::int64_t>(count);
}

template <class T, class I = Deferred<std::int64_t, T>>
NDArray<I> choose_positions(random::State& state, I population, const Shape& size, bool replace, const Weights<T>& p) {
  const I count = checked_size("choice", size);
  if (population <= 0 && count > 0)
    fail<ValueError>({"choice: cannot take ", count, " from a population of ", population});
  if (!replace && count > population)
    fail<ValueError>({"choice: cannot take ", count, " from a population of ", population, " without replacement"});
  auto result = new_array<I>("choice", size);
  if (p.values.given()) {
    const View<const T> weights = checked_weights(p, population, replace ? 0 : count);
    (replace ? weighted_positions<T> : race_positions<T>)(next_stream(state), weights, count, result.data());
  } else if (replace) {
    const I zero = 0;
    ArrayEx::draw(next_stream(state), Bounded{false}, 0, count, result.data(), Parameter<I>{&zero, 0},
                  Parameter<I>{&population, 0});
  } else if (count < population / 16) {
    sparse_shuffle(next_stream(state), population, count, result.data());
  } else {
    std::copy_n(shuffled_range("choice", state, population, count).data(), count, result.data());
  }
  return result;
}

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

// The distributions whose every value is a vector: multinomial and dirichlet.
#pragma once

#include <ndarray/engine/sampling/counts.hpp>
#include <ndarray/engine/sampling/gamma.hpp>
#include <ndarray/random/parameters.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

/// Each probability, given that no earlier category was taken. The last category takes what is left, as in NumPy.
template <class T>
NDArray<T> conditional_chances(const View<const T>& chances) {
  auto result = new_array<T>("multinomial", chances.shape());
  const std::int64_t width = chances.shape()[-1];
  for (std::int64_t row = 0; row < chances.size(); row += width) {
    T left = 1, lost = 0;  // Kahan's compensated sum.
    for (std::int64_t i = row; i < row + width; ++i) {
      if (left < -1e-12) {
        fail<ValueError>(
            {"multinomial: pvals sum to ", number_text(1 - left), " before the last, and must not exceed 1"});
      }
      const T chance = chances.data()[i], step = chance + lost, next = left - step;
      result.data()[i] = chance == 0 ? 0 : chance < left ? chance / left : 1;
      lost = step - (left - next);
      left = next;
    }
  }
  return result;
}

template <class Size, class N, class T>
auto multinomial(random::State& state, const Size& size, N&& given_n, const Values<T>& pvals) {
  using Count = Deferred<std::int64_t, T>;
  if (pvals.ndim() == 0 || pvals.shape()[-1] == 0)
    fail<ShapeError>({"multinomial: pvals has shape ", pvals.shape(), ", and needs a last axis that is not empty"});
  const std::int64_t width = pvals.shape()[-1];
  View<const T> chances = conditional_chances(checked<Probability, T>("multinomial", "pvals", pvals.view()));
  auto n = checked<NotNegative, Count>("multinomial", "n", std::forward<N>(given_n));
  Layout firsts;
  for (int axis = 0; axis < chances.ndim() - 1; ++axis) firsts.append(chances.shape()[axis], 0);
  Shape shape = result_shape("multinomial", size, n, restride(chances, firsts));
  checked_size("multinomial", shape);
  const Layout rows(shape, Order::C);
  shape.push_back(width);
  auto result = new_array<Count>("multinomial", shape);
  const Parameter<T> own =
      firsts.size() == 1 ? Parameter<T>{chances.data(), 0} : Parameter<T>{spread(chances, result).data, width};
  const auto draw = [&]<class Engine>(Engine, Parameter<Count> trials) {
    ArrayEx::draw<Engine>(next_stream(state, width), Multinomial(), 0, rows.size(), CountRows{result.data(), width},
                          trials, own);
  };
  // Registers run across rows, so a few would leave most lanes idle.
  rows.size() < 4 ? draw(ReferenceEngine(), spread(n, rows)) : draw(DefaultEngine(), spread(n, rows));
  return result;
}

template <class T>
NDArray<T> dirichlet(random::State& state, Shape shape, const Values<T>& given) {
  require_rank("dirichlet", given.shape(), 1, 1);
  View<const T> alpha = packed(given.view());
  const std::int64_t width = alpha.size();
  T largest = 0;
  bool alike = true;
  for (std::int64_t i = 0; i < width; ++i) {
    const T value = alpha.data()[i];
    if (value < 0) fail<ValueError>({"dirichlet: alpha is ", number_text(value), ", and must be at least 0"});
    largest = std::isnan(value) ? simd::infinity<T> : (std::max)(largest, value);
    alike = alike && value == alpha.data()[0];
  }
  shape.push_back(width);
  auto result = new_array<T>("dirichlet", shape);
  const Parameter<T> shapes = alike ? Parameter<T>{alpha.data(), 0} : spread(alpha, result);
  // Below this, all the gamma variates of a row could underflow, so they are drawn as logarithms.
  const bool tiny = largest > 0 && largest < 0.1;
  const T unit = largest > 1 ? 1 / largest : 1;  // Their sum must not overflow.
  if (tiny) {
    ArrayEx::draw(next_stream(state), LogGamma{largest}, 0, result.size(), result.data(), shapes);
  } else {
    ArrayEx::draw(next_stream(state), Gamma(), 0, result.size(), result.data(), shapes, Parameter<T>{&unit, 0});
  }
  if (largest == 0) return result;
  parallel_for(result.size() / width, threads_for(result.size(), tiny ? 24 : 4),
               [&](std::int64_t begin, std::int64_t end) {
                 for (T* row = result.data() + begin * width; begin < end; ++begin, row += width) {
                   const T top = tiny ? *std::max_element(row, row + width) : 0;
                   T sum = 0;
                   for (std::int64_t i = 0; i < width; ++i)
                     sum += tiny ? row[i] = std::exp((row[i] - top) / largest) : row[i];
                   for (std::int64_t i = 0; i < width; ++i) row[i] /= sum;
                 }
               });
  return result;
}

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

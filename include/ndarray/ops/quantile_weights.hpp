// Quantiles of weighted samples, by inverting their cumulative distribution.
#pragma once

#include <ndarray/ops/order_statistics.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// Weights have the shape of the array, or its extents along the reduced axes in the order in which those were given.
template <class W>
View<const W> weights_for(const View<const W>& weights, const Shape& shape, const ToArray& to) {
  if (weights.shape() == shape) return weights;
  Shape strides;
  for (int axis = 0; axis < shape.size(); ++axis) strides.push_back(0);
  bool fits = to.axes != nullptr && to.axes->size() == weights.ndim();
  for (int i = 0; fits && i < weights.ndim(); ++i) {
    fits = weights.shape()[i] == shape[(*to.axes)[i]];
    strides[(*to.axes)[i]] = layout_of(weights).stride(i);
  }
  if (!fits) {
    fail<ShapeError>(
        {to.function, ": weights of shape ", weights.shape(), " fit neither shape ", shape, " nor its reduced axes"});
  }
  Layout layout;
  for (int axis = 0; axis < shape.size(); ++axis) layout.append(shape[axis], strides[axis]);
  return restride(weights, std::move(layout));
}

/// Sets `totals` to the weight that lies at or before each rank.
template <class W>
void accumulate_weights(const char* function, const W* weights, const std::int64_t* order, std::int64_t count,
                        W* totals) {
  W total = 0;
  for (std::int64_t i = 0; i < count; ++i) totals[i] = total += weights[order[i]];
  if (!(total > 0 && std::isfinite(total))) {
    fail<ValueError>({function, ": the weights of each sample must have a finite, positive sum"});
  }
}

template <class R, class T, class W>
NDArray<R> weighted_quantiles(const View<const T>& x, const Samples& samples, const Run<W>& q,
                              const View<const W>& given, const ToArray& to, bool skip_nan) {
  const View<const W> weights = samples.gather(weights_for(given, x.shape(), to));
  if (std::any_of(weights.data(), weights.data() + weights.size(), [](W weight) { return weight < 0; })) {
    fail<ValueError>({to.function, ": a weight is negative, and none may be"});
  }
  const View<const T> values = samples.gather(x);
  const Rows<T> rows{values.data(), samples.count, samples.length};
  auto result = new_array<R>(to.function, samples.result);
  const Scratch order_memory(values.size() * std::int64_t{sizeof(std::int64_t)});
  const Scratch total_memory(rows.length * std::int64_t{sizeof(W)});
  W* totals = total_memory.data<W>();
  if (values.size() > 0) ArrayEx::argsort(rows, order_memory.data<std::int64_t>(), Ranks());
  for (std::int64_t row = 0; row < rows.count; ++row) {
    const std::int64_t* order = order_memory.data<std::int64_t>() + row * rows.length;
    std::int64_t count = rows.length;
    while (skip_nan && count > 0 && holds_nan(rows[row][order[count - 1]])) --count;
    if (count > 0) accumulate_weights(to.function, weights.data() + row * rows.length, order, count, totals);
    const bool answered = count > 0 && !holds_nan(rows[row][order[count - 1]]);
    for (std::int64_t i = 0; i < q.size; ++i) {
      const auto falls_short = [&](W total) {
        const W share = total / totals[count - 1];
        return share < q.data[i] || share == 0;
      };
      result.data()[i * rows.count + row] =
          answered ? cast<R>(rows[row][order[std::partition_point(totals, totals + count, falls_short) - totals]])
                   : std::numeric_limits<R>::quiet_NaN();
    }
  }
  return result;
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// What medians and quantiles share: the samples along the reduced axes, and the ranks to read from each.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/engine/sort.hpp>
#include <ndarray/ops/ordered.hpp>
#include <ndarray/ops/quantile_methods.hpp>
#include <ndarray/ops/reduction.hpp>
#include <ndarray/ops/ufunc.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// An array as one sample for each element of a reduction's result.
struct Samples {
  /// `leading` is the shape of the statistics of one sample, and comes first in the result.
  NDARRAY_NOINLINE Samples(const Shape& shape, const ToArray& to, Shape leading)
      : axes(to.axes != nullptr ? checked_axes(to.function, *to.axes, shape.size()) : all_axes),
        result(std::move(leading)) {
    for (int axis = 0; axis < shape.size(); ++axis) {
      const bool reduced = contains(axes, axis);
      (reduced ? length : count) *= shape[axis];
      if (!reduced || to.keepdims) result.push_back(reduced ? 1 : shape[axis]);
    }
  }

  /// The samples of `x`, end to end.
  template <class T>
  [[nodiscard]] View<const T> gather(const View<const T>& x) const {
    Layout layout;
    for (const bool reduced : {false, true}) {
      for (int axis = 0; axis < x.ndim(); ++axis) {
        if (contains(axes, axis) == reduced) layout.append(x.shape()[axis], layout_of(x).stride(axis));
      }
    }
    return packed(restride(x, std::move(layout)));
  }

  AxisSet axes;
  Shape result;
  std::int64_t count = 1;
  std::int64_t length = 1;
};

/// The reader for ArrayEx::read_ranks. A Rule has `size()` statistics, can `place` each among a count of elements, and
/// can `blend` two elements. A sample that has no answer gives its last element in sorted order, which is NaN.
template <class R, class Rule>
class StatisticsReader {
 public:
  StatisticsReader(const Rule& rule, const Samples& samples, bool skip_nan, R* out)
      : rule_(rule), samples_(samples), skip_nan_(skip_nan), out_(out) {}

  Ranks ranks(std::int64_t count) {
    if (count != count_) place(count);
    return Ranks::of(ranks_);
  }

  template <class At>
  void read(std::int64_t sample, const At& at) const {
    std::int64_t slot = sample;
    for (const Placement& place : places_) {
      out_[slot] = place.between ? rule_.template blend<R>(at(place.low), at(place.high), place.fraction)
                                 : cast<R>(at(place.low));
      slot += samples_.count;
    }
  }

 private:
  void place(std::int64_t count) {
    count_ = count;
    const bool answered = skip_nan_ ? count > 0 : count == samples_.length;
    places_.resize(static_cast<std::size_t>(rule_.size()));
    ranks_.resize(2 * places_.size());
    for (std::size_t i = 0; i < places_.size(); ++i) {
      places_[i] = answered ? rule_.place(i, count) : Placement{samples_.length - 1, samples_.length - 1};
      ranks_[2 * i] = places_[i].low;
      ranks_[2 * i + 1] = places_[i].high;
    }
    if (places_.size() > 1) std::sort(ranks_.begin(), ranks_.end());
  }

  const Rule& rule_;
  const Samples& samples_;
  bool skip_nan_;
  R* out_;
  std::int64_t count_ = -1;
  Vector<Repeat<Placement, R>> places_;
  Vector<Repeat<std::int64_t, R>> ranks_;
};

/// An empty sample gives NaN.
template <class R, class T, class Rule>
NDArray<R> order_statistics(const char* function, const View<const T>& x, const Samples& samples, const Rule& rule,
                            bool skip_nan) {
  auto result = new_array<R>(function, samples.result);
  if (samples.length == 0) {
    const Real<R> missing = std::numeric_limits<Real<R>>::quiet_NaN();
    std::fill_n(result.data(), result.size(), R(1) * missing);
  } else if (result.size() > 0) {
    const View<const T> values = samples.gather(x);
    ArrayEx::read_ranks(Rows<T>{values.data(), samples.count, samples.length},
                        StatisticsReader<R, Rule>(rule, samples, skip_nan, result.data()));
  }
  return result;
}

struct MedianRule {
  static std::int64_t size() { return 1; }
  static Placement place(std::size_t /*statistic*/, std::int64_t count) {
    return {(count - 1) / 2, count / 2, 0.5, count % 2 == 0};
  }
  template <class R, class T>
  static R blend(T low, T high, double /*fraction*/) {
    return cast<R>((cast<Carrier<R>>(low) + cast<Carrier<R>>(high)) / Real<Carrier<R>>{2});
  }
};

template <bool SkipNan>
struct Median {
  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    static_assert(std::same_as<DType, Inferred>, "this reduction takes no dtype");
    if constexpr (std::same_as<To, ToScalar>) {
      return *run<DType>(std::forward<X>(x), ToArray{to.function, nullptr, false}).data();
    } else {
      const auto view = reading(std::forward<X>(x));
      return order_statistics<Quotient<ElementOf<X>>>(to.function, view, Samples(view.shape(), to, {}), MedianRule(),
                                                      SkipNan);
    }
  }
};

}  // namespace nd::detail::inline NDARRAY_TARGET

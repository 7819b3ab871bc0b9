// The SIMD form of the sum of squared deviations, in one pass over memory.
#pragma once

#include <ndarray/engine/cpu/reducers.hpp>

#include <cstdint>
#include <limits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// A run of elements, measured from its first, so that a large common offset costs no precision.
template <class T>
struct Moments {
  NDARRAY_STEP static Moments from(States states, Full at) {
    return {load(states.plane<T>(0), at), load(states.plane<T>(1), at), load(states.plane<T>(2), at)};
  }

  NDARRAY_STEP void to(States states, Full at) const {
    store(states.plane<T>(0), at, squares);
    store(states.plane<T>(1), at, origin);
    store(states.plane<T>(2), at, mean);
  }

  /// Chan's formula, for `count` elements followed by others that make up `share` of the whole.
  NDARRAY_STEP void append(const Moments& later, T count, T share) {
    const Batch<T> gap = (later.origin - origin) + (later.mean - mean);
    squares += later.squares + gap * gap * (count * share);
    mean += gap * share;
  }

  Batch<T> squares;
  Batch<T> origin;
  Batch<T> mean;  // Its distance from the origin.
};

template <class T>
struct Reduce<SquaredDeviations, T> {
  using V = Batch<T>;
  static constexpr std::int64_t band = 8;

  NDARRAY_KERNEL static void along(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<T> read{tile};
    T* origin = states.plane<T>(1);
    T* mean = states.plane<T>(2);
    for (std::int64_t row = 0; row < rows; ++row) origin[row] = *read.row(row);
    fold_rows<Total>(rows, columns, mean,
                     [&](std::int64_t row, auto at) NDARRAY_LAMBDA { return read(row, at) - V(origin[row]); });
    for (Full at{0}; at.start < rows; at.start += lanes<T>)
      store(mean, at, load(mean, at) / V(static_cast<T>(columns)));
    fold_rows<Total>(rows, columns, states.plane<T>(0), [&](std::int64_t row, auto at) NDARRAY_LAMBDA {
      const V deviation = read(row, at) - V(origin[row]) - V(mean[row]);
      return deviation * deviation;
    });
  }

  /// The sum of squares less the squared sum. Measured from one of its own elements, a run of n loses at most a factor
  /// n to that cancellation, so runs are short.
  template <std::size_t Rows>
  NDARRAY_KERNEL static void append_rows(const TileReader<T> read, std::int64_t first, std::int64_t columns,
                                         States states) {
    const T each = T{1} / Rows;
    const auto count = static_cast<T>(first);
    const T share = Rows / (count + Rows);
    for_each_register<lanes<T>>(columns, [&](auto at) NDARRAY_LAMBDA {
      const V origin = read(first, at);
      V sum = origin - origin;  // Zero, unless it is not finite.
      V squares = sum;
      unroll<Rows - 1>([&](auto i) NDARRAY_LAMBDA {
        const V offset = read(first + 1 + i, at) - origin;
        sum += offset;
        squares += offset * offset;
      });
      // Where the squares overflow, the answer is infinity, and not the NaN of infinity less infinity.
      const V excess = lane::select(squares == V(std::numeric_limits<T>::infinity()), sum - sum, sum * (sum * each));
      const Moments<T> run{squares - excess, origin, sum * each};
      if (first == 0) return run.to(states, Full{at.start});
      auto total = Moments<T>::from(states, Full{at.start});
      total.append(run, count, share);
      total.to(states, Full{at.start});
    });
  }

  NDARRAY_KERNEL static void across(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    std::int64_t row = 0;
    for (; row + band <= rows; row += band) append_rows<band>({tile}, row, columns, states);
    for (; row < rows; ++row) append_rows<1>({tile}, row, columns, states);
  }

  NDARRAY_KERNEL static void merge(States left, States right, std::int64_t outputs, std::int64_t left_count,
                                   std::int64_t right_count) {
    const T share = static_cast<T>(right_count) / static_cast<T>(left_count + right_count);
    for (Full at{0}; at.start < outputs; at.start += lanes<T>) {
      auto total = Moments<T>::from(left, at);
      total.append(Moments<T>::from(right, at), static_cast<T>(left_count), share);
      total.to(left, at);
    }
  }

  static constexpr Reducer reducer{along, across, merge, 3, sizeof(T), false, 1 << 12, 1 << 12};
};

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

// The SIMD form of each kind of reduction: the three functions of a Reducer. They are compiled once for each element
// type, and serve every expression.
#pragma once

#include <ndarray/engine/cpu/fold.hpp>
#include <ndarray/engine/reduction_kinds.hpp>
#include <ndarray/loop/reduce.hpp>

#include <bit>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

template <class T>
struct TileReader {
  Grid tile;
  [[nodiscard]] NDARRAY_INLINE const T* row(std::int64_t number) const {
    return reinterpret_cast<const T*>(tile.at(number, 0));
  }
  template <class At>
  NDARRAY_INLINE Batch<T> operator()(std::int64_t number, At at) const {
    return load(row(number), at);
  }
};

struct Total {
  template <class T>
  static constexpr T identity() {
    return 0;
  }
  template <class V>
  NDARRAY_INLINE V operator()(const V& a, const V& b) const {
    return a + b;
  }
};

/// Undefined where the cpu engine has no form of its own.
template <class Kind, class T>
struct Reduce {};

template <class Op, class T>
struct Reduce<Fold<Op>, T> {
  static void along(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<T> read{tile};
    if (rows > 1 && columns > 1 && columns <= 2 * fold_group && (columns & (columns - 1)) == 0 &&
        tile.row_stride == columns * std::int64_t{sizeof(T)}) {
      return fold_packed_rows<Op>(read.row(0), rows, columns, states.plane<T>(0));
    }
    fold_rows<Op>(rows, columns, states.plane<T>(0), read);
  }

  static void across(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<T> read{tile};
    for_each_register<lanes<T>>(columns, [&](auto at) NDARRAY_INLINE_LAMBDA {
      store(states.plane<T>(0), Full{at.start},
            fold_registers<Op, T>(0, rows, [&](std::int64_t row) NDARRAY_INLINE_LAMBDA { return read(row, at); }));
    });
  }

  static void merge(States left, States right, std::int64_t outputs, std::int64_t /*left*/, std::int64_t /*right*/) {
    for (Full at{0}; at.start < outputs; at.start += lanes<T>) {
      store(left.plane<T>(0), at, Op()(load(left.plane<T>(0), at), load(right.plane<T>(0), at)));
    }
  }

  static constexpr Reducer reducer{along, across, merge, 1, sizeof(T), false, true};
};

/// Each state is centred on its first element, so a large common offset costs no precision: it holds the squared
/// deviations, that element, and the mean's distance from it. States merge by Chan's formula.
template <class T>
struct Reduce<SquaredDeviations, T> {
  using V = Batch<T>;

  static void along(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<T> read{tile};
    T* origin = states.plane<T>(1);
    T* mean = states.plane<T>(2);
    for (std::int64_t row = 0; row < rows; ++row) origin[row] = *read.row(row);
    fold_rows<Total>(rows, columns, mean,
                     [&](std::int64_t row, auto at) NDARRAY_INLINE_LAMBDA { return read(row, at) - V(origin[row]); });
    for (Full at{0}; at.start < rows; at.start += lanes<T>)
      store(mean, at, load(mean, at) / V(static_cast<T>(columns)));
    fold_rows<Total>(rows, columns, states.plane<T>(0), [&](std::int64_t row, auto at) NDARRAY_INLINE_LAMBDA {
      const V deviation = read(row, at) - V(origin[row]) - V(mean[row]);
      return deviation * deviation;
    });
  }

  static void across(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<T> read{tile};
    const V share(1 / static_cast<T>(rows));
    for_each_register<lanes<T>>(columns, [&](auto at) NDARRAY_INLINE_LAMBDA {
      const V origin = read(0, at);
      const auto offset = [&](std::int64_t row) NDARRAY_INLINE_LAMBDA { return read(row, at) - origin; };
      const V mean = fold_registers<Total, T>(0, rows, offset) * share;
      const V squares = fold_registers<Total, T>(0, rows, [&](std::int64_t row) NDARRAY_INLINE_LAMBDA {
        const V deviation = offset(row) - mean;
        return deviation * deviation;
      });
      store(states.plane<T>(0), Full{at.start}, squares);
      store(states.plane<T>(1), Full{at.start}, origin);
      store(states.plane<T>(2), Full{at.start}, mean);
    });
  }

  static void merge(States left, States right, std::int64_t outputs, std::int64_t left_count,
                    std::int64_t right_count) {
    const double fraction = static_cast<double>(right_count) / static_cast<double>(left_count + right_count);
    const V share(static_cast<T>(fraction));
    const V weight(static_cast<T>(fraction * static_cast<double>(left_count)));
    for (Full at{0}; at.start < outputs; at.start += lanes<T>) {
      const auto plane = [&](States states, int number)
                             NDARRAY_INLINE_LAMBDA { return load(states.plane<T>(number), at); };
      const V gap = (plane(right, 1) - plane(left, 1)) + (plane(right, 2) - plane(left, 2));
      store(left.plane<T>(0), at, plane(left, 0) + plane(right, 0) + gap * gap * weight);
      store(left.plane<T>(2), at, plane(left, 2) + gap * share);
    }
  }

  static constexpr Reducer reducer{along, across, merge, 3, sizeof(T), false, false};
};

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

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
  [[nodiscard]] NDARRAY_STEP const T* row(std::int64_t number) const {
    return reinterpret_cast<const T*>(tile.at(number, 0));
  }
  template <class At>
  NDARRAY_STEP Batch<T> operator()(std::int64_t number, At at) const {
    return load(row(number), at);
  }
};

struct Total {
  template <class T>
  static constexpr T identity() {
    return 0;
  }
  template <class V>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    return a + b;
  }
};

/// Undefined where the cpu engine has no form of its own.
template <class Kind, class T>
struct Reduce {};

template <class Op, class T>
struct Reduce<Fold<Op>, T> {
  NDARRAY_KERNEL static void along(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<T> read{tile};
    if (rows > 1 && columns > 1 && columns <= 2 * fold_group && (columns & (columns - 1)) == 0 &&
        tile.row_stride == columns * std::int64_t{sizeof(T)}) {
      return fold_packed_rows<Op>(read.row(0), rows, columns, states.plane<T>(0));
    }
    fold_rows<Op>(rows, columns, states.plane<T>(0), read);
  }

  /// Long rows are read four at a time: the processor prefetches only a few streams well, and only from a short loop.
  NDARRAY_KERNEL static void across(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<T> read{tile};
    const Op op;
    T* totals = states.plane<T>(0);
    for (Full at{0}; at.start < columns; at.start += lanes<T>) store(totals, at, identity<Op, T>());
    const auto add_rows = [&](const auto& values) NDARRAY_LAMBDA {
      for_each_register<lanes<T>>(columns, [&](auto at) NDARRAY_LAMBDA {
        store(totals, Full{at.start}, op(load(totals, Full{at.start}), values(at)));
      });
    };
    std::int64_t row = 0;
    for (; row + 4 <= rows; row += 4) {
      add_rows([&](auto at) NDARRAY_LAMBDA {
        return op(op(read(row, at), read(row + 1, at)), op(read(row + 2, at), read(row + 3, at)));
      });
    }
    for (; row < rows; ++row) add_rows([&](auto at) NDARRAY_LAMBDA { return read(row, at); });
  }

  NDARRAY_KERNEL static void merge(States left, States right, std::int64_t outputs, std::int64_t /*left*/,
                                   std::int64_t /*right*/) {
    for (Full at{0}; at.start < outputs; at.start += lanes<T>) {
      store(left.plane<T>(0), at, Op()(load(left.plane<T>(0), at), load(right.plane<T>(0), at)));
    }
  }

  static constexpr Reducer reducer{along, across, merge, 1, sizeof(T), false, 1 << 17, 1 << 17};
};

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

// Tiling: how a plan is cut into two-dimensional tiles.
#pragma once

#include <ndarray/loop/plan.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// The elements in a tile that passes through buffers: with a few operands it still fits the first-level cache.
inline constexpr std::int64_t staged_tile_size = 2048;

/// Shorter rows are packed, several to one kernel call.
inline constexpr std::int64_t short_row = 48;

struct Tiling {
  int row_axis;
  int column_axis;
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t pack = 1;  // The rows that lie end to end, for one kernel call.
  bool fused = false;     // A FusedReducer reads the inputs, so the values need no buffer.
  int fastest_axis = -1;  // A kept axis to walk before the others, so that a staged input is reused.

  [[nodiscard]] std::int64_t step(int axis) const {
    return axis == column_axis ? columns : axis == row_axis ? rows : 1;
  }

  /// The number of tiles over the reduced axes, or over the kept ones.
  [[nodiscard]] NDARRAY_NOINLINE std::int64_t count(const Plan& plan, bool reduced) const {
    std::int64_t tiles = 1;
    for (int axis = 0; axis < plan.rank(); ++axis) {
      if (plan[axis].reduced == reduced && plan[axis].extent > step(axis))
        tiles *= divide_up(plan[axis].extent, step(axis));
    }
    return tiles;
  }
};

}  // namespace nd::detail::inline NDARRAY_TARGET

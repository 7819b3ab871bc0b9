// The tiles of a reduction. Their columns are what registers run along, so they follow a long axis where one can be
// had.
#pragma once

#include <ndarray/loop/plan.hpp>
#include <ndarray/loop/reducer.hpp>
#include <ndarray/loop/tiler.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// For all pairs of short rows, as in `sum(square(a(_, newaxis) - b), 2)`: the inputs that move along the columns are
/// transposed once, and reused along another kept axis. Returns that axis, or -1.
inline int reuse_axis(const Plan& plan, int inputs, int column_axis) {
  if (!plan[0].reduced || plan[0].extent > max_rows_across || plan[column_axis].extent < short_row) return -1;
  for (int axis = 1; axis < plan.rank(); ++axis) {
    int i = 0;
    while (i < inputs && (plan[axis].strides[i] == 0 || plan[column_axis].strides[i] == 0)) ++i;
    if (plan[axis].reduced && plan[axis].extent > 1) return -1;
    if (i == inputs && plan[axis].extent >= 8) return axis;
  }
  return -1;
}

NDARRAY_NOINLINE inline Tiling reduce_tiling(const Job& job, const Reducer& reducer, const FusedReducer& fusion,
                                             const Plan& plan) {
  const Plan::Axis& inner = plan[0];
  const int inputs = job.program.inputs;
  const int longest = plan.longest();
  if (fusion.across != nullptr) {
    const int kept = plan.first(false);
    const int column_axis = plan[kept].extent >= short_row || plan[longest].reduced ? kept : longest;
    if (const int axis = reuse_axis(plan, inputs, column_axis); axis >= 0) {
      const std::int64_t columns = larger(64, (32768 / job.program.itemsize / inner.extent) & -64);
      return {0, column_axis, inner.extent, lesser(plan[column_axis].extent, columns), 1, true, axis};
    }
  }

  const bool both = inner.extent < short_row && inner.reduced && plan[1].reduced && plan[1].extent > 1;
  int column_axis = 0;
  int row_axis = both ? 1 : plan.first(!inner.reduced);
  // Staging turns a tile with a very short inner axis, so that the lanes are full.
  const bool turn = !both && inner.extent <= max_pick_step && plan[row_axis].extent >= short_row;
  const int leader = turn ? row_axis : longest;
  if ((turn || inner.extent * plan[row_axis].extent < short_row) && plan[leader].extent >= short_row &&
      (!plan[leader].reduced || !reducer.ordered || leader == plan.first(true))) {
    column_axis = leader;
    row_axis = plan.first(!plan[leader].reduced);
  }

  const Plan::Axis& columns = plan[column_axis];
  const bool across = !columns.reduced;
  const bool fused = (across ? fusion.across : fusion.along) != nullptr && columns.extent >= short_row;
  bool direct = (job.program.kernel == nullptr || fused) && (across || !plan[row_axis].reduced);
  std::int64_t staged_size = 2 * staged_tile_size;
  for (int i = 0; i < inputs; ++i) {
    if (columns.strides[i] == job.operands[i].itemsize) continue;
    direct = false;
    // A long row's buffer must leave room in the first-level cache for the gaps that pass through it.
    if (!across && columns.strides[i] != 0 && columns.extent >= short_row)
      staged_size = lesser(staged_size, (8 << 10) / job.operands[i].itemsize);
  }
  const std::int64_t size = !direct ? staged_size : !across ? reducer.direct_tile_size : fused ? 1 << 14 : 1 << 17;
  const std::int64_t widest =
      across ? lesser(size / lesser(plan[row_axis].extent, 8), 2048) : lesser(size, reducer.max_columns);
  const std::int64_t width = lesser(columns.extent, widest);
  const std::int64_t height = lesser(plan[row_axis].extent, lesser(size / width, across ? max_rows_across : 512));
  return {row_axis, column_axis, height, width, !direct && width < short_row ? height : 1, fused};
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The elementwise loop: chooses tiles, and deals them to threads.
#pragma once

#include <ndarray/loop/plan.hpp>
#include <ndarray/loop/threads.hpp>
#include <ndarray/loop/tiler.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace nd::detail::inline NDARRAY_TARGET {

/// The axis along which an input is closest to contiguous, if that is not the plan's innermost; otherwise 0.
inline int transposed_axis(const Plan& plan, int inputs) {
  for (int i = 0; i < inputs; ++i) {
    int best = 0;
    for (int axis = 1; axis < plan.rank(); ++axis) {
      const std::int64_t stride = magnitude(plan[axis].strides[i]);
      if (stride != 0 && stride < magnitude(plan[best].strides[i])) best = axis;
    }
    if (best != 0) return best;
  }
  return 0;
}

/// Whether no operand needs staging anew for each tile, so that tiles can be large.
NDARRAY_NOINLINE inline bool is_direct(const Job& job, const Plan& plan, int row_axis, bool packed) {
  for (int i = 0; i <= job.program.inputs; ++i) {
    const std::int64_t column_stride = plan[0].strides[i];
    const std::int64_t row_stride = plan[row_axis].strides[i];
    const bool contiguous = column_stride == job.operands[i].itemsize;
    const bool repeats = i < job.program.inputs && (packed ? row_stride : column_stride) == 0;
    if (!repeats && !(contiguous && (!packed || row_stride == column_stride * plan[0].extent))) return false;
  }
  return true;
}

/// The elements in a tile whose operands, gaps included, span half the first-level cache. More would push out the
/// buffers, and leave each operand's memory idle while the others are staged.
inline std::int64_t strided_tile_size(const Job& job, const Plan& plan) {
  std::int64_t bytes = 1;
  for (int i = 0; i <= job.program.inputs; ++i) {
    const std::int64_t stride = plan[0].strides[i];
    const std::int64_t itemsize = job.operands[i].itemsize;
    // A row that repeats is staged only once, if it fits a tile.
    if (plan[1].extent > 1 && plan[1].strides[i] == 0 && stride != itemsize) return staged_tile_size;
    bytes += lesser(magnitude(stride), max_pick_step * itemsize);
  }
  return lesser(staged_tile_size, larger(chunk_size, ((16 << 10) / bytes) & -chunk_size));
}

NDARRAY_NOINLINE inline Tiling map_tiling(const Job& job, const Plan& plan) {
  constexpr std::int64_t direct_tile_size = 16 * staged_tile_size;
  const std::int64_t width = plan[0].extent;
  if (width < short_row) {
    const int row_axis = width * plan[1].extent < short_row && plan.longest() != 0 ? plan.longest() : 1;
    // A multiple of 32 rows, so that every pack starts as well aligned as the first.
    const std::int64_t pack = (staged_tile_size / width) & -32;
    const std::int64_t rows = lesser(plan[row_axis].extent, is_direct(job, plan, row_axis, true) ? 16 * pack : pack);
    return {row_axis, 0, rows, width, lesser(rows, pack)};
  }
  if (const int row_axis = transposed_axis(plan, job.program.inputs)) {
    // Each cache line of the transposed input is used up, and the other operands keep long runs. The tiles fit the
    // second-level cache.
    std::int64_t bytes = 0;
    for (int i = 0; i <= job.program.inputs; ++i) bytes += job.operands[i].itemsize;
    const std::int64_t rows = lesser(plan[row_axis].extent, larger(16, 64 / job.program.itemsize));
    return {row_axis, 0, rows, lesser(width, larger(64, ((384 << 10) / bytes / rows) & -64))};
  }
  const std::int64_t size = is_direct(job, plan, 1, false) ? direct_tile_size : strided_tile_size(job, plan);
  const std::int64_t columns = width <= lesser(2 * size, staged_tile_size) ? width : lesser(width, size);
  return {1, 0, lesser(lesser(plan[1].extent, 64), larger(1, size / columns)), columns};
}

NDARRAY_NOINLINE inline void run_planned_map(const Job& job) {
  const Program& program = job.program;
  const Plan plan(job.operands[program.inputs].layout->shape(), job.operands, program.inputs + 1, Plan::Lead::output);
  const Tiling tiling = map_tiling(job, plan);
  parallel_for(tiling.count(plan, false), threads_for(plan.size(), job.cost),
               [&](std::int64_t begin, std::int64_t end) {
                 for (Tiler tiler(job, plan, tiling, begin); begin < end; ++begin, tiler.advance()) {
                   const Grid values = program.kernel != nullptr ? tiler.evaluate() : tiler.input();
                   if (values.data == tiler.output().data) continue;
                   program.copy_routine(program.itemsize)(tiler.output(), values, tiler.rows(), tiler.columns());
                 }
               });
}

/// The most inputs of a loop that runs without a plan.
inline constexpr int max_unplanned_inputs = 32;

/// Finds the inputs' elements, if the loop is one kernel call of `size` elements on the calling thread.
NDARRAY_INLINE bool needs_no_plan(const Job& job, std::int64_t size, Stream* streams) {
  if (job.program.inputs > max_unplanned_inputs || threads_for(size, job.cost) > 1) return false;
  for (int i = 0; i < job.program.inputs; ++i) {
    const Layout& layout = *job.operands[i].layout;
    if (layout.size() != size || !layout.contiguous()) return false;
    streams[i] = {job.operands[i].data, every_element};
  }
  return true;
}

/// Writes every element of the output, which is not empty.
NDARRAY_NOINLINE inline void run_map(const Job& job) {
  const Operand& out = job.operands[job.program.inputs];
  const std::int64_t size = out.layout->size();
  Stream streams[max_unplanned_inputs];
  if (!out.layout->contiguous() || !needs_no_plan(job, size, streams)) return run_planned_map(job);
  if (job.program.kernel != nullptr) return job.program.kernel(job.formula, streams, out.data, size);
  std::memmove(out.data, job.operands[0].data, static_cast<std::size_t>(size * out.itemsize));
}

}  // namespace nd::detail::inline NDARRAY_TARGET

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

inline Tiling map_tiling(const Job& job, const Plan& plan) {
  const std::int64_t width = plan[0].extent;
  if (width < short_row) {
    const int row_axis = width * plan[1].extent < short_row && plan.longest() != 0 ? plan.longest() : 1;
    return {row_axis, 0, lesser(plan[row_axis].extent, staged_tile_size / width), width, true};
  }
  if (const int row_axis = transposed_axis(plan, job.program.inputs)) {
    const std::int64_t rows = lesser(plan[row_axis].extent, 64);
    return {row_axis, 0, rows, lesser(width, (4 * staged_tile_size / rows) & -64), false};
  }
  bool direct = true;
  bool filled = false;
  for (int i = 0; i <= job.program.inputs; ++i) {
    direct = direct && (job.operands[i].data == nullptr || plan[0].strides[i] == job.operands[i].itemsize);
    filled = filled || (plan[0].strides[i] == 0 && plan[1].strides[i] != 0);
  }
  const std::int64_t size = direct ? 8 * staged_tile_size : staged_tile_size;
  // An input that is constant along each row is filled in once for all the tiles of that row.
  const std::int64_t columns = lesser(width, filled ? 256 : size);
  return {1, 0, lesser(plan[1].extent, size / columns), columns, false};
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
NDARRAY_INLINE bool needs_no_plan(const Job& job, std::int64_t size, const char** pointers) {
  if (job.program.inputs > max_unplanned_inputs || threads_for(size, job.cost) > 1) return false;
  for (int i = 0; i < job.program.inputs; ++i) {
    const Layout& layout = *job.operands[i].layout;
    if (layout.size() != size || !layout.contiguous()) return false;
    pointers[i] = job.operands[i].data;
  }
  return true;
}

/// Writes every element of the output, which is not empty.
NDARRAY_NOINLINE inline void run_map(const Job& job) {
  const Operand& out = job.operands[job.program.inputs];
  const std::int64_t size = out.layout->size();
  const char* pointers[max_unplanned_inputs];
  if (!out.layout->contiguous() || !needs_no_plan(job, size, pointers)) return run_planned_map(job);
  if (job.program.kernel != nullptr) return job.program.kernel(job.formula, pointers, out.data, size);
  std::memmove(out.data, job.operands[0].data, static_cast<std::size_t>(size * out.itemsize));
}

}  // namespace nd::detail::inline NDARRAY_TARGET

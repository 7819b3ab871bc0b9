// Tiler: walks a plan in two-dimensional tiles, stages the operands, and runs one contiguous kernel on them.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/loop/copy.hpp>
#include <ndarray/loop/operand.hpp>
#include <ndarray/loop/plan.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

using Kernel = void (*)(const void* formula, const char* const* inputs, char* out, std::int64_t count);

/// What the loops know of an expression's type.
struct Program {
  Kernel kernel;  // Null when the values are those of the only input.
  CopyTile (*copy_routine)(std::int64_t size);
  int inputs;
  int itemsize;  // Of the values.
};

struct Job {
  const Program& program;
  const void* formula;
  const Operand* operands;  // The inputs, then the output.
  int cost;                 // Per element, in the units of work_per_thread. Zero keeps the loop on the calling thread.
  bool reduces;             // Then the values go to a reducer, and not to the output.
};

/// The elements in a tile that passes through buffers: with a few operands it still fits the first-level cache.
inline constexpr std::int64_t staged_tile_size = 2048;

struct Tiling {
  int row_axis;
  int column_axis;
  std::int64_t rows;
  std::int64_t columns;
  bool packed;  // One kernel call for the whole tile, in place of one for each row.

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

/// One thread's place in a loop. Tiles are numbered with the reduced axes varying fastest.
class Tiler {
 public:
  NDARRAY_NOINLINE Tiler(const Job& job, const Plan& plan, const Tiling& tiling, std::int64_t first_tile)
      : job_(job), plan_(plan), tiling_(tiling), count_(job.program.inputs + 1), scratch_(scratch_bytes()) {
    stages_ = scratch_.data<Stage>();
    pointers_ = reinterpret_cast<const char**>(stages_ + count_);
    char* buffer = reinterpret_cast<char*>(pointers_ + count_);
    for (int i = 0; i < count_; ++i) {
      buffer = align_up(buffer, cache_line_bytes);
      stages_[i] = {.source = grid(i), .values = grid(i), .buffer = staged(i) ? buffer : nullptr};
      buffer += buffer_bytes(i);
    }
    for (const bool reduced : {true, false}) {
      for (int axis = 0; axis < plan.rank(); ++axis) {
        if (plan[axis].reduced != reduced) continue;
        order_[axes_++] = static_cast<std::uint8_t>(axis);
        index_[axis] = 0;
        if (first_tile == 0) continue;
        const std::int64_t tiles = divide_up(plan[axis].extent, tiling.step(axis));
        move(axis, first_tile % tiles * tiling.step(axis));
        first_tile /= tiles;
      }
    }
  }

  [[nodiscard]] std::int64_t rows() const { return left(tiling_.row_axis, tiling_.rows); }
  [[nodiscard]] std::int64_t columns() const { return left(tiling_.column_axis, tiling_.columns); }
  [[nodiscard]] const Grid& output() const { return stages_[count_ - 1].source; }

  NDARRAY_NOINLINE void advance() {
    for (int i = 0; i < axes_; ++i) {
      const int axis = order_[i];
      const bool more = index_[axis] + tiling_.step(axis) < plan_[axis].extent;
      if (more || index_[axis] != 0) move(axis, more ? tiling_.step(axis) : -index_[axis]);
      if (more) return;
    }
  }

  /// The values of this tile, in contiguous rows. They are in the output itself, if it is a map's and has such rows.
  NDARRAY_NOINLINE Grid evaluate() {
    const std::int64_t height = rows();
    const std::int64_t width = columns();
    for (int i = 0; i < count_ - 1; ++i) stage(i, height, width);
    if (job_.program.kernel == nullptr) return stages_[0].values;
    const Stage& last = stages_[count_ - 1];
    const std::int64_t itemsize = job_.program.itemsize;
    const Grid values = last.buffer != nullptr ? Grid{last.buffer, width * itemsize, itemsize} : last.source;
    for (std::int64_t row = 0; row < (tiling_.packed ? 1 : height); ++row) {
      for (int i = 0; i < count_ - 1; ++i) pointers_[i] = stages_[i].values.at(row, 0);
      job_.program.kernel(job_.formula, pointers_, values.at(row, 0), tiling_.packed ? height * width : width);
    }
    return values;
  }

  /// The first input as it lies in memory.
  [[nodiscard]] const Grid& input() const { return stages_[0].source; }

 private:
  struct Stage {
    Grid source;
    Grid values;
    char* buffer;
    // What the buffer holds. A broadcast operand is staged once, and serves every tile that follows.
    const char* held = nullptr;
    std::int64_t held_rows = 0;
    std::int64_t held_columns = 0;
  };

  [[nodiscard]] Grid grid(int i) const {
    return {job_.operands[i].data, plan_[tiling_.row_axis].strides[i], plan_[tiling_.column_axis].strides[i]};
  }

  [[nodiscard]] NDARRAY_NOINLINE bool staged(int i) const {
    const Grid source = grid(i);
    const std::int64_t itemsize = job_.operands[i].itemsize;
    if (i == count_ - 1 && job_.program.kernel == nullptr) return false;
    if (i == count_ - 1 && job_.reduces) return true;
    return source.data != nullptr &&
           (source.column_stride != itemsize ||
            (tiling_.packed && tiling_.rows > 1 && source.row_stride != tiling_.columns * itemsize));
  }

  [[nodiscard]] std::int64_t buffer_bytes(int i) const {
    const std::int64_t itemsize = i == count_ - 1 ? job_.program.itemsize : job_.operands[i].itemsize;
    return staged(i) ? tiling_.rows * tiling_.columns * itemsize : 0;
  }

  [[nodiscard]] std::int64_t scratch_bytes() const {
    std::int64_t bytes = 0;
    for (int i = 0; i < count_; ++i) bytes += buffer_bytes(i) + std::int64_t{sizeof(Stage) + 8 + cache_line_bytes};
    return bytes;
  }

  [[nodiscard]] std::int64_t left(int axis, std::int64_t step) const {
    return lesser(step, plan_[axis].extent - index_[axis]);
  }

  void move(int axis, std::int64_t distance) {
    index_[axis] += distance;
    for (int i = 0; i < count_; ++i) stages_[i].source.data += distance * plan_[axis].strides[i];
  }

  void stage(int i, std::int64_t height, std::int64_t width) {
    Stage& stage = stages_[i];
    stage.values.data = stage.buffer != nullptr ? stage.buffer : stage.source.data;
    if (stage.buffer == nullptr) return;
    if (stage.held == stage.source.data && stage.held_columns == width && stage.held_rows >= height) return;
    const std::int64_t itemsize = job_.operands[i].itemsize;
    const bool one_row = stage.source.row_stride == 0 && !tiling_.packed;
    stage.values = {stage.buffer, one_row ? 0 : width * itemsize, itemsize};
    job_.program.copy_routine(itemsize)(stage.values, stage.source, one_row ? 1 : height, width);
    stage.held = stage.source.data;
    stage.held_rows = height;
    stage.held_columns = width;
  }

  const Job& job_;
  const Plan& plan_;
  Tiling tiling_;
  int count_;
  int axes_ = 0;
  Scratch scratch_;
  Stage* stages_;
  const char** pointers_;
  std::uint8_t order_[max_rank + 2];
  std::int64_t index_[max_rank + 2];
};

}  // namespace nd::detail::inline NDARRAY_TARGET

// Tiler: walks a plan in two-dimensional tiles, stages the operands, and runs one contiguous kernel on them.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/loop/copy.hpp>
#include <ndarray/loop/job.hpp>
#include <ndarray/loop/tiling.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// One thread's place in a loop. Tiles are numbered with the reduced axes varying fastest.
class Tiler {
 public:
  NDARRAY_NOINLINE Tiler(const Job& job, const Plan& plan, const Tiling& tiling, std::int64_t first_tile)
      : job_(job), plan_(plan), tiling_(tiling), count_(job.program.inputs + 1), scratch_(scratch_bytes()) {
    stages_ = scratch_.data<Stage>();
    values_ = reinterpret_cast<Grid*>(stages_ + count_);
    streams_ = reinterpret_cast<Stream*>(values_ + count_);
    char* buffer = reinterpret_cast<char*>(streams_ + count_);
    for (int i = 0; i < count_; ++i) {
      buffer = align_up(buffer, cache_line_bytes);
      const std::int64_t bytes = buffer_bytes(i);
      values_[i] = grid(i);
      stages_[i] = {.source = values_[i], .buffer = bytes > 0 ? buffer : nullptr};
      buffer += bytes;
    }
    for (int pass = 0; pass < 3; ++pass) {
      for (int axis = 0; axis < plan.rank(); ++axis) {
        if (pass != (plan[axis].reduced ? 0 : axis == tiling.fastest_axis ? 1 : 2)) continue;
        index_[axis] = 0;
        if (plan[axis].extent <= tiling.step(axis)) continue;
        order_[axes_++] = static_cast<std::uint8_t>(axis);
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
      move(axis, more ? tiling_.step(axis) : -index_[axis]);
      if (more) return;
    }
  }

  /// The inputs of this tile, with contiguous rows.
  NDARRAY_NOINLINE const Grid* stage() {
    const std::int64_t height = rows();
    const std::int64_t width = columns();
    for (int i = 0; i < count_ - 1; ++i) stage_input(i, height, width);
    return values_;
  }

  /// The values of this tile, in contiguous rows. They are in the output itself, if it is a map's and has such rows.
  NDARRAY_NOINLINE Grid evaluate() {
    stage();
    if (job_.program.kernel == nullptr) return values_[0];
    const Stage& last = stages_[count_ - 1];
    const std::int64_t itemsize = job_.program.itemsize;
    const Grid out = last.buffer != nullptr ? Grid{last.buffer, columns() * itemsize, itemsize} : last.source;
    for (std::int64_t row = 0, height = rows(); row < height; row += tiling_.pack) {
      const std::int64_t width = lesser(tiling_.pack, height - row) * columns();
      // A long row's first few elements go apart, so that no later store straddles two cache lines.
      char* start = out.at(row, 0);
      const std::int64_t head = width * itemsize < 2048 ? 0 : (align_up(start, register_bytes) - start) / itemsize;
      if (head > 0) run_kernel(out, row, 0, head);
      run_kernel(out, row, head, width);
    }
    return out;
  }

  /// The first input as it lies in memory.
  [[nodiscard]] const Grid& input() const { return stages_[0].source; }

 private:
  struct Stage {
    Grid source;
    char* buffer;
    // What the buffer holds. A broadcast operand is staged once, and serves every tile that follows.
    const char* held = nullptr;
    std::int64_t held_rows = 0;
    std::int64_t held_columns = 0;
  };

  [[nodiscard]] Grid grid(int i) const {
    return {job_.operands[i].data, plan_[tiling_.row_axis].strides[i], plan_[tiling_.column_axis].strides[i]};
  }

  /// Zero for an operand that is used where it lies.
  [[nodiscard]] NDARRAY_NOINLINE std::int64_t buffer_bytes(int i) const {
    const Grid source = grid(i);
    const bool output = i == count_ - 1;
    const std::int64_t itemsize = output ? job_.program.itemsize : job_.operands[i].itemsize;
    if (output && (job_.program.kernel == nullptr || tiling_.fused)) return 0;
    if (source.column_stride == 0 && tiling_.fused && !plan_[tiling_.column_axis].reduced) return 0;
    const bool apart = tiling_.pack > 1 && source.row_stride != tiling_.columns * itemsize;
    const bool staged = (output && job_.reduces) || source.column_stride != itemsize || apart;
    return staged ? (!output && one_pack(source) ? tiling_.pack : tiling_.rows) *
                        (!output && one_chunk(source) ? chunk_size : tiling_.columns) * itemsize
                  : 0;
  }

  [[nodiscard]] bool one_chunk(const Grid& source) const {
    return source.column_stride == 0 && job_.program.kernel != nullptr && tiling_.pack == 1 && !tiling_.fused;
  }

  [[nodiscard]] bool one_pack(const Grid& source) const {
    return source.row_stride == 0 && tiling_.pack < tiling_.rows;
  }

  [[nodiscard]] std::int64_t scratch_bytes() const {
    std::int64_t bytes = 0;
    for (int i = 0; i < count_; ++i)
      bytes += buffer_bytes(i) + std::int64_t{sizeof(Stage) + sizeof(Grid) + sizeof(Stream) + cache_line_bytes};
    return bytes;
  }

  NDARRAY_NOINLINE void run_kernel(const Grid& out, std::int64_t row, std::int64_t begin, std::int64_t end) {
    for (int i = 0; i < count_ - 1; ++i)
      streams_[i] = {values_[i].at(row, begin), values_[i].column_stride == 0 ? 0 : every_element};
    job_.program.kernel(job_.formula, streams_, out.at(row, begin), end - begin);
  }

  [[nodiscard]] std::int64_t left(int axis, std::int64_t step) const {
    return lesser(step, plan_[axis].extent - index_[axis]);
  }

  NDARRAY_NOINLINE void move(int axis, std::int64_t distance) {
    index_[axis] += distance;
    for (int i = 0; i < count_; ++i) stages_[i].source.data += distance * plan_[axis].strides[i];
  }

  void stage_input(int i, std::int64_t height, std::int64_t width) {
    Stage& stage = stages_[i];
    values_[i].data = stage.buffer != nullptr ? stage.buffer : stage.source.data;
    if (stage.buffer == nullptr) return;
    if (stage.held == stage.source.data && stage.held_columns == width && stage.held_rows >= height) return;
    const std::int64_t itemsize = job_.operands[i].itemsize;
    const bool shared = one_pack(stage.source);
    const bool repeated = one_chunk(stage.source);
    const std::int64_t length = repeated ? chunk_size : width;
    values_[i] = {stage.buffer, length * itemsize, itemsize};
    job_.program.copy_routine(itemsize)(values_[i], stage.source, shared ? lesser(tiling_.pack, height) : height,
                                        length);
    if (shared) values_[i].row_stride = 0;
    if (repeated) values_[i].column_stride = 0;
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
  Grid* values_;
  Stream* streams_;
  std::uint8_t order_[max_rank + 2];
  std::int64_t index_[max_rank + 2];
};

}  // namespace nd::detail::inline NDARRAY_TARGET

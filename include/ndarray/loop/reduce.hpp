// The reduction loop. Each tile gives a partial state for some outputs, and states merge pairwise in a tree whose shape
// depends on the operands alone, so the thread count never changes a result.
#pragma once

#include <ndarray/loop/map.hpp>
#include <ndarray/loop/plan.hpp>
#include <ndarray/loop/reduce_tiling.hpp>
#include <ndarray/loop/reducer.hpp>
#include <ndarray/loop/threads.hpp>
#include <ndarray/loop/tiler.hpp>

#include <bit>
#include <cstdint>
#include <cstring>

namespace nd::detail::inline NDARRAY_TARGET {

class Reduction {
 public:
  NDARRAY_NOINLINE static void run(const Job& job, const Reducer& reducer, const FusedReducer& fused,
                                   const Shape& shape) {
    const int count = job.program.inputs + 1;
    const Plan plan(shape, job.operands, count, reducer.ordered ? Plan::Lead::inputs_ordered : Plan::Lead::inputs);
    Reduction(job, reducer, fused, plan).execute();
  }

 private:
  /// A state, with where its outputs go and how many elements it covers.
  struct Partial {
    char* output;
    std::int64_t outputs;
    std::int64_t count;
  };

  Reduction(const Job& job, const Reducer& reducer, const FusedReducer& fused, const Plan& plan)
      : job_(job),
        reducer_(reducer),
        fused_(fused),
        plan_(plan),
        tiling_(reduce_tiling(job, reducer, fused, plan)),
        across_(!plan[tiling_.column_axis].reduced),
        both_(!across_ && plan[tiling_.row_axis].reduced),
        chunks_(tiling_.count(plan, true)) {
    const std::int64_t outputs = across_ ? tiling_.columns : both_ ? 1 : tiling_.rows;
    plane_bytes_ = ((outputs + 63) & -64) * reducer.plane_itemsize;
    state_bytes_ = plane_bytes_ * reducer.planes;
  }

  [[nodiscard]] States states(char* data) const { return {data, plane_bytes_}; }

  /// Reduces the next `chunks` tiles, or else the next saved runs, into `state`, and uses the memory after it as a
  /// stack. A left subtree always has a power of two tiles, so aligned runs of that length can be reduced apart.
  NDARRAY_NOINLINE Partial tree(std::int64_t chunks, char* state, Tiler* tiler, const char*& saved) const {
    if (chunks == 1) return tiler != nullptr ? reduce_tile(*tiler, state) : restore(saved, state);
    const auto half = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(chunks - 1)));
    Partial left = tree(half, state, tiler, saved);
    const Partial right = tree(chunks - half, state + state_bytes_, tiler, saved);
    reducer_.merge(states(state), states(state + state_bytes_), left.outputs, left.count, right.count);
    left.count += right.count;
    return left;
  }

  Partial reduce_tile(Tiler& tiler, char* state) const {
    const std::int64_t rows = both_ ? 1 : tiler.rows();
    const std::int64_t columns = both_ ? tiler.rows() * tiler.columns() : tiler.columns();
    if (tiling_.fused) {
      (across_ ? fused_.across : fused_.along)(job_.formula, tiler.stage(), rows, columns, states(state));
    } else {
      (across_ ? reducer_.across : reducer_.along)(tiler.evaluate(), rows, columns, states(state));
    }
    const Partial partial{tiler.output().data, across_ ? columns : rows, across_ ? rows : columns};
    tiler.advance();
    return partial;
  }

  NDARRAY_NOINLINE void write(const Partial& partial, char* state) const {
    const int last = job_.program.inputs;
    const std::int64_t itemsize = job_.operands[last].itemsize;
    const std::int64_t stride = plan_[across_ ? tiling_.column_axis : tiling_.row_axis].strides[last];
    job_.program.copy_routine(itemsize)({partial.output, 0, stride}, {state, 0, itemsize}, 1, partial.outputs);
  }

  [[nodiscard]] std::int64_t stack_bytes() const {
    return state_bytes_ * (1 + static_cast<int>(std::bit_width(static_cast<std::uint64_t>(chunks_))));
  }

  [[nodiscard]] std::int64_t saved_bytes() const { return state_bytes_ + std::int64_t{cache_line_bytes}; }

  Partial restore(const char*& saved, char* state) const {
    Partial partial{};
    std::memcpy(state, saved, static_cast<std::size_t>(state_bytes_));
    std::memcpy(&partial, saved + state_bytes_, sizeof partial);
    saved += saved_bytes();
    return partial;
  }

  /// A task is `run` tiles of one group of outputs. If that is not all of the group's, it saves its state.
  NDARRAY_NOINLINE void run_tasks(std::int64_t begin, std::int64_t end, std::int64_t run, char* saved) const {
    const std::int64_t runs = divide_up(chunks_, run);
    Tiler tiler(job_, plan_, tiling_, begin / runs * chunks_ + begin % runs * run);
    const Scratch stack(stack_bytes());
    const char* unused = nullptr;
    for (std::int64_t task = begin; task < end; ++task) {
      const Partial partial =
          tree(runs == 1 ? run : lesser(run, chunks_ - task % runs * run), stack.data(), &tiler, unused);
      if (runs == 1) {
        write(partial, stack.data());
      } else {
        std::memcpy(saved + task * saved_bytes(), stack.data(), static_cast<std::size_t>(state_bytes_));
        std::memcpy(saved + task * saved_bytes() + state_bytes_, &partial, sizeof partial);
      }
    }
  }

  /// With too few outputs to share out, each is reduced in several runs whose states are saved and merged last.
  void execute() const {
    const int threads = threads_for(plan_.size(), job_.cost);
    const std::int64_t groups = tiling_.count(plan_, false);
    const std::int64_t wanted = threads > 1 ? chunks_ / divide_up(std::int64_t{8} * threads, groups) : chunks_;
    std::int64_t run = 1;
    while (run < wanted) run = lesser(2 * run, chunks_);
    const std::int64_t runs = divide_up(chunks_, run);
    const Scratch saved(runs > 1 ? groups * runs * saved_bytes() + stack_bytes() : 0);
    parallel_for(groups * runs, threads,
                 [&](std::int64_t begin, std::int64_t end) { run_tasks(begin, end, run, saved.data()); });
    if (runs == 1) return;
    const char* next = saved.data();
    char* stack = saved.data() + groups * runs * saved_bytes();
    for (std::int64_t group = 0; group < groups; ++group) write(tree(runs, stack, nullptr, next), stack);
  }

  const Job& job_;
  const Reducer& reducer_;
  const FusedReducer& fused_;
  const Plan& plan_;
  Tiling tiling_;
  bool across_;          // Each column of a tile is an output. Otherwise each row is,
  bool both_;            // unless the rows are reduced too, and packed into one.
  std::int64_t chunks_;  // The tiles that one output covers.
  std::int64_t plane_bytes_;
  std::int64_t state_bytes_;
};

/// Reduces a loop of `shape`, which is not empty, to the output, whose reduced axes have length one.
NDARRAY_NOINLINE inline void run_reduction(const Job& job, const Reducer& reducer, const FusedReducer& fused,
                                           const Shape& shape) {
  constexpr std::int64_t small_size = 512;
  constexpr std::int64_t widest = 16;
  const Operand& out = job.operands[job.program.inputs];
  std::int64_t size = 1;
  for (const std::int64_t extent : shape) size *= extent;
  Stream streams[max_unplanned_inputs];
  // The cost is left out, so that the thread count cannot choose between two orders of summation.
  const Job serial{job.program, job.formula, job.operands, 0, true};
  if (out.layout->size() != 1 || size > small_size || !needs_no_plan(serial, size, streams)) {
    return Reduction::run(job, reducer, fused, shape);
  }
  alignas(64) char buffer[small_size * widest];
  alignas(64) char state[3][64 * widest];
  char* values = job.program.kernel != nullptr ? buffer : job.operands[0].data;
  if (job.program.kernel != nullptr) job.program.kernel(job.formula, streams, buffer, size);
  reducer.along({values, 0, job.program.itemsize}, 1, size, {state[0], sizeof state[0]});
  std::memcpy(out.data, state, static_cast<std::size_t>(out.itemsize));
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The reduction loop. Each tile gives a partial state for some outputs, and states merge pairwise in a tree whose shape
// depends on the operands alone, so the thread count never changes a result.
#pragma once

#include <ndarray/loop/map.hpp>
#include <ndarray/loop/plan.hpp>
#include <ndarray/loop/threads.hpp>
#include <ndarray/loop/tiler.hpp>

#include <bit>
#include <cstdint>
#include <cstring>

namespace nd::detail::inline NDARRAY_TARGET {

/// The partial results of neighbouring outputs, as parallel arrays. Plane 0 ends as the result. Planes are padded, so a
/// reducer may read and write whole registers.
struct States {
  char* data;
  std::int64_t plane_bytes;

  template <class T>
  [[nodiscard]] T* plane(int number) const {
    return reinterpret_cast<T*>(data + number * plane_bytes);
  }
};

/// What the loop knows of a reduction.
struct Reducer {
  using Start = void (*)(const Grid& tile, std::int64_t rows, std::int64_t columns, States states);
  Start along;   // A state for each row.
  Start across;  // A state for each column. The tile has at most max_rows_across rows.
  // Appends `right`, which covers `right_count` elements, to `left`.
  void (*merge)(States left, States right, std::int64_t outputs, std::int64_t left_count, std::int64_t right_count);
  int planes;          // At most 3.
  int plane_itemsize;  // The largest.
  bool ordered;        // It must meet the elements in C order.
  bool one_pass;       // A tile need not fit the cache.
};

inline constexpr std::int64_t max_rows_across = 120;

class Reduction {
 public:
  NDARRAY_NOINLINE static void run(const Job& job, const Reducer& reducer, const Shape& shape) {
    const int count = job.program.inputs + 1;
    const Plan plan(shape, job.operands, count, reducer.ordered ? Plan::Lead::inputs_ordered : Plan::Lead::inputs);
    Reduction reduction(job, reducer, plan);
    reduction.execute();
  }

 private:
  enum class Mode : std::uint8_t {
    along,   // Columns are reduced, and each row is an output.
    across,  // Rows are reduced, and each column is an output.
    both     // Short rows are packed into one long one.
  };

  /// A state, with where its outputs go and how many elements it covers.
  struct Partial {
    char* output;
    std::int64_t outputs;
    std::int64_t count;
  };

  Reduction(const Job& job, const Reducer& reducer, const Plan& plan) : job_(job), reducer_(reducer), plan_(plan) {
    choose_tiling();
    chunks_ = tiling_.count(plan, true);
    const std::int64_t outputs = mode_ == Mode::along ? tiling_.rows : mode_ == Mode::across ? tiling_.columns : 1;
    plane_bytes_ = ((outputs + 63) & -64) * reducer.plane_itemsize;
    state_bytes_ = plane_bytes_ * reducer.planes;
  }

  void choose_tiling() {
    int column_axis = 0;
    const bool short_rows = plan_[0].extent < short_row;
    const bool both = short_rows && plan_[0].reduced && plan_[1].reduced && plan_[1].extent > 1;
    int row_axis = both ? 1 : plan_.first(!plan_[0].reduced);
    const int longest = plan_.longest();
    const bool may_lead = !plan_[longest].reduced || !reducer_.ordered || longest == plan_.first(true);
    if (plan_[0].extent * plan_[row_axis].extent < short_row && plan_[longest].extent >= short_row && may_lead) {
      column_axis = longest;
      row_axis = plan_.first(!plan_[longest].reduced);
    }
    const Plan::Axis& columns = plan_[column_axis];
    mode_ = !columns.reduced ? Mode::across : plan_[row_axis].reduced ? Mode::both : Mode::along;
    const bool direct =
        job_.program.kernel == nullptr && columns.strides[0] == job_.program.itemsize && mode_ != Mode::both;
    const std::int64_t size = staged_tile_size * (direct && reducer_.one_pass ? 8 : 2);
    const std::int64_t width = lesser(columns.extent, mode_ == Mode::across ? size / 8 : size);
    const std::int64_t height = lesser(size / width, mode_ == Mode::across ? max_rows_across : 512);
    tiling_ = {row_axis, column_axis, lesser(plan_[row_axis].extent, height), width, !direct && width < short_row};
  }

  [[nodiscard]] States states(char* data) const { return {data, plane_bytes_}; }

  /// Reduces the next `chunks` tiles into `state`, and uses the memory after it as a stack. A left subtree always has a
  /// power of two tiles, so aligned runs of that length can be reduced apart.
  template <class Leaf>
  NDARRAY_NOINLINE Partial tree(std::int64_t chunks, char* state, const Leaf& leaf) const {
    if (chunks == 1) return leaf(state);
    const auto half = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(chunks - 1)));
    Partial left = tree(half, state, leaf);
    const Partial right = tree(chunks - half, state + state_bytes_, leaf);
    reducer_.merge(states(state), states(state + state_bytes_), left.outputs, left.count, right.count);
    left.count += right.count;
    return left;
  }

  Partial reduce_tile(Tiler& tiler, char* state) const {
    const std::int64_t rows = mode_ == Mode::both ? 1 : tiler.rows();
    const std::int64_t columns = mode_ == Mode::both ? tiler.rows() * tiler.columns() : tiler.columns();
    const bool across = mode_ == Mode::across;
    (across ? reducer_.across : reducer_.along)(tiler.evaluate(), rows, columns, states(state));
    const Partial partial{tiler.output().data, across ? columns : rows, across ? rows : columns};
    tiler.advance();
    return partial;
  }

  NDARRAY_NOINLINE void write(const Partial& partial, char* state) const {
    const int last = job_.program.inputs;
    const std::int64_t itemsize = job_.operands[last].itemsize;
    const std::int64_t stride = plan_[mode_ == Mode::across ? tiling_.column_axis : tiling_.row_axis].strides[last];
    job_.program.copy_routine(itemsize)({partial.output, 0, stride}, {state, 0, itemsize}, 1, partial.outputs);
  }

  [[nodiscard]] std::int64_t stack_bytes() const {
    return state_bytes_ * (1 + static_cast<int>(std::bit_width(static_cast<std::uint64_t>(chunks_))));
  }

  /// With too few outputs to share out, each is reduced in several runs whose states are kept and merged last.
  void execute() const {
    const int threads = threads_for(plan_.size(), job_.cost);
    const std::int64_t groups = tiling_.count(plan_, false);
    const auto wanted = static_cast<std::uint64_t>(threads > 1 ? chunks_ / divide_up(8 * threads, groups) : chunks_);
    const bool split = wanted < static_cast<std::uint64_t>(chunks_) && chunks_ > 1;
    const std::int64_t run = split ? static_cast<std::int64_t>(std::bit_ceil(wanted)) : chunks_;
    const std::int64_t runs = divide_up(chunks_, run);
    const std::int64_t slot_bytes = state_bytes_ + std::int64_t{cache_line_bytes};
    const Scratch slots(runs > 1 ? groups * runs * slot_bytes + stack_bytes() : 0);

    parallel_for(groups * runs, threads, [&](std::int64_t begin, std::int64_t end) {
      Tiler tiler(job_, plan_, tiling_, begin / runs * chunks_ + begin % runs * run);
      const Scratch stack(stack_bytes());
      for (std::int64_t task = begin; task < end; ++task) {
        const Partial partial = tree(lesser(run, chunks_ - task % runs * run), stack.data(),
                                     [&](char* state) { return reduce_tile(tiler, state); });
        if (runs == 1) {
          write(partial, stack.data());
        } else {
          char* slot = slots.data() + task * slot_bytes;
          std::memcpy(slot, stack.data(), static_cast<std::size_t>(state_bytes_));
          std::memcpy(slot + state_bytes_, &partial, sizeof partial);
        }
      }
    });
    if (runs == 1) return;

    const char* slot = slots.data();
    char* stack = slots.data() + groups * runs * slot_bytes;
    const auto next_run = [&](char* state) {
      Partial partial{};
      std::memcpy(state, slot, static_cast<std::size_t>(state_bytes_));
      std::memcpy(&partial, slot + state_bytes_, sizeof partial);
      slot += slot_bytes;
      return partial;
    };
    for (std::int64_t group = 0; group < groups; ++group) write(tree(runs, stack, next_run), stack);
  }

  const Job& job_;
  const Reducer& reducer_;
  const Plan& plan_;
  Mode mode_{};
  Tiling tiling_{};
  std::int64_t chunks_;  // The tiles that one output covers.
  std::int64_t plane_bytes_;
  std::int64_t state_bytes_;
};

/// Reduces a loop of `shape`, which is not empty, to the output, whose reduced axes have length one.
NDARRAY_NOINLINE inline void run_reduction(const Job& job, const Reducer& reducer, const Shape& shape) {
  constexpr std::int64_t small_size = 512;
  constexpr std::int64_t widest = 16;
  const Operand& out = job.operands[job.program.inputs];
  std::int64_t size = 1;
  for (const std::int64_t extent : shape) size *= extent;
  const char* pointers[max_unplanned_inputs];
  // The cost is left out, so that the thread count cannot choose between two orders of summation.
  const Job serial{job.program, job.formula, job.operands, 0, true};
  if (out.layout->size() != 1 || size > small_size || !needs_no_plan(serial, size, pointers)) {
    return Reduction::run(job, reducer, shape);
  }
  alignas(64) char buffer[small_size * widest];
  alignas(64) char state[3][64 * widest];
  char* values = job.program.kernel != nullptr ? buffer : job.operands[0].data;
  if (job.program.kernel != nullptr) job.program.kernel(job.formula, pointers, buffer, size);
  reducer.along({values, 0, job.program.itemsize}, 1, size, {state[0], sizeof state[0]});
  std::memcpy(out.data, state, static_cast<std::size_t>(out.itemsize));
}

}  // namespace nd::detail::inline NDARRAY_TARGET

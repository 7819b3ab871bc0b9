// The thread pool. A caller works through its own job and never waits for a worker that has not joined, so a pool that
// is busy, asleep or lost to fork only makes the job slower.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/core/system.hpp>

#include <atomic>
#include <cfenv>
#include <cstdint>
#include <exception>
#include <new>

namespace nd::detail {

/// Numbered tasks, dealt to threads in runs. A thread starts on its own run, whose data it had in cache last time, and
/// then helps with the others.
class TaskSet {
 public:
  using Function = void (*)(const void* context, std::int64_t begin, std::int64_t end);

  TaskSet(Function function, const void* context, std::int64_t count, int threads)
      : function_(function), context_(context), count_(count), threads_(threads), taken_(threads * stride) {
    for (int run = 0; run < threads; ++run) new (taken_.data() + run * stride) std::atomic<int>(0);
    std::fegetenv(&environment_);
  }

  [[nodiscard]] int threads() const { return threads_; }

  NDARRAY_NOINLINE void work(int thread) noexcept {
    const std::int64_t pieces = std::int64_t{threads_} * pieces_per_run;
    const auto boundary = [&](std::int64_t piece) {
      return count_ / pieces * piece + count_ % pieces * piece / pieces;
    };
    for (int i = 0; i < threads_; ++i) {
      const std::int64_t run = (thread + i) % threads_;
      auto& taken = *reinterpret_cast<std::atomic<int>*>(taken_.data() + run * stride);
      for (int piece = 0; (piece = taken.fetch_add(1, std::memory_order_relaxed)) < pieces_per_run;) {
        const std::int64_t begin = boundary(run * pieces_per_run + piece);
        const std::int64_t end = boundary(run * pieces_per_run + piece + 1);
        try {
          if (begin < end && !failed_.load(std::memory_order_relaxed)) function_(context_, begin, end);
        } catch (...) {
          if (!failed_.exchange(true)) error_ = std::current_exception();
        }
      }
    }
  }

  /// The same on a thread other than the caller's, whose rounding and handling of subnormals it takes on meanwhile.
  NDARRAY_NOINLINE void help(int thread) noexcept {
    std::fenv_t own;
    std::fegetenv(&own);
    std::fesetenv(&environment_);
    Arena* const helper = arena_ != nullptr ? arena_->open_helper(thread) : nullptr;
    const ArenaChoice choice(helper);
    work(thread);
    if (helper != nullptr) helper->close();
    std::fesetenv(&own);
  }

  /// Call it once every thread has left `work`.
  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  static constexpr int pieces_per_run = 4;
  static constexpr auto stride = static_cast<std::int64_t>(cache_line_bytes);

  Function function_;
  const void* context_;
  std::int64_t count_;
  int threads_;
  Scratch taken_;  // A counter for each run, a cache line apart.
  std::atomic<bool> failed_{false};
  std::exception_ptr error_;
  std::fenv_t environment_{};
  Arena* arena_ = current_arena;
};

class Pool {
 public:
  NDARRAY_NOINLINE void run(TaskSet& tasks) {
    if (busy_.exchange(true, std::memory_order_acquire)) return tasks.work(0);
    // If the system refuses a thread, the others do its share.
    while (workers_ + 1 < tasks.threads() && system::start_thread(serve, this)) ++workers_;
    tasks_.store(&tasks);
    generation_.fetch_add(1);
    generation_.notify_all();
    tasks.work(0);
    tasks_.store(nullptr);
    for (int spins = 0; inside_.load() != 0; ++spins) spins < spin_limit ? system::relax() : system::yield();
    busy_.store(false, std::memory_order_release);
  }

 private:
  // About a tenth of a millisecond: long enough to bridge the gap between one array statement and the next.
  static constexpr int spin_limit = 1 << 12;

  static void* serve(void* self) { static_cast<Pool*>(self)->serve(); }

  [[noreturn]] NDARRAY_COLD void serve() {
    system::unpin();
    const int thread = started_.fetch_add(1) + 1;
    int seen = generation_.load() - 1;
    for (bool needed = true;;) {
      for (int spins = 0; needed && spins < spin_limit && generation_.load() == seen; ++spins) system::relax();
      generation_.wait(seen);
      seen = generation_.load();
      inside_.fetch_add(1);
      if (TaskSet* tasks = tasks_.load()) {
        needed = thread < tasks->threads();
        if (needed) tasks->help(thread);
      }
      inside_.fetch_sub(1);
    }
  }

  std::atomic<bool> busy_{false};
  int workers_ = 0;
  std::atomic<int> started_{0};
  alignas(cache_line_bytes) std::atomic<int> generation_{0};
  std::atomic<TaskSet*> tasks_{nullptr};
  alignas(cache_line_bytes) std::atomic<int> inside_{0};
};

// It has no destructor and its threads are detached, so arrays work until the process ends.
NDARRAY_GLOBAL Pool pool;

// A child has none of the workers, and may have been forked in the middle of a job.
inline const bool pool_survives_fork = (system::call_in_child_after_fork([] { new (&pool) Pool; }), true);

}  // namespace nd::detail

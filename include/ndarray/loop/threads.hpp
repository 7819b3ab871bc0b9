// How many threads the loops use, and on whose threads they run.
#pragma once

#include <ndarray/core/error.hpp>
#include <ndarray/core/shape.hpp>
#include <ndarray/core/system.hpp>
#include <ndarray/loop/operand.hpp>
#include <ndarray/loop/pool.hpp>

#include <atomic>
#include <cstdint>
#include <cstdlib>

namespace nd {

/// A host's own scheduler. It calls `task(context, i)` once for each i in [0, count), in any order and on any threads,
/// and returns when all the calls have. A task does not throw.
using Executor = void (*)(int count, void (*task)(void* context, int i), void* context);

namespace detail {

NDARRAY_GLOBAL std::atomic<int> thread_count{0};
NDARRAY_GLOBAL std::atomic<Executor> executor{nullptr};

NDARRAY_COLD inline int choose_thread_count() {
  std::int64_t count = lesser(larger(system::usable_processors(), 1), max_threads);
  if (const char* text = std::getenv("NDARRAY_NUM_THREADS"); text != nullptr && *text != '\0') {
    char* end = nullptr;
    count = std::strtoll(text, &end, 10);
    if (*end != '\0' || count < 1 || count > max_threads) {
      fail<ValueError>({"NDARRAY_NUM_THREADS: '", text, "' is not a whole number from 1 to ", max_threads});
    }
  }
  int chosen = 0;
  return thread_count.compare_exchange_strong(chosen, static_cast<int>(count)) ? static_cast<int>(count) : chosen;
}

}  // namespace detail

/// The most threads that one operation uses: by default NDARRAY_NUM_THREADS, or else the processors available.
inline int get_num_threads() {
  const int count = detail::thread_count.load(std::memory_order_relaxed);
  return count != 0 ? count : detail::choose_thread_count();
}

inline void set_num_threads(Int count) {
  if (count < 1 || count > detail::max_threads) {
    detail::fail<ValueError>({"set_num_threads: ", count.value, " is not from 1 to ", detail::max_threads});
  }
  detail::thread_count.store(static_cast<int>(count), std::memory_order_relaxed);
}

/// Runs parallel work on `executor`, and starts no threads. Null restores the library's own pool.
inline void set_executor(Executor executor) { detail::executor.store(executor); }

namespace detail {

/// The least work, in element loads and cheap operations, for which one more thread pays.
inline constexpr std::int64_t work_per_thread = std::int64_t{1} << 17;

NDARRAY_INLINE int threads_for(std::int64_t size, int cost) {
  const std::int64_t useful = lesser(size, std::int64_t{1} << 40) * cost / work_per_thread;
  return useful < 2 ? 1 : static_cast<int>(lesser(useful, get_num_threads()));
}

NDARRAY_NOINLINE inline void run_on_threads(TaskSet::Function function, const void* context, std::int64_t count,
                                            int threads) {
  TaskSet tasks(function, context, count, threads);
  if (const Executor host = executor.load()) {
    host(threads, [](void* set, int thread) { static_cast<TaskSet*>(set)->help(thread); }, &tasks);
  } else {
    pool.run(tasks);
  }
  tasks.rethrow();
}

/// Calls `body(begin, end)` on ranges that cover [0, count), and passes on the first exception.
template <class Body>
void parallel_for(std::int64_t count, int threads, const Body& body) {
  constexpr TaskSet::Function function = [](const void* context, std::int64_t begin, std::int64_t end) {
    (*static_cast<const Body*>(context))(begin, end);
  };
  if (threads < 2 || count < 2) return function(&body, 0, count);
  run_on_threads(function, &body, count, static_cast<int>(lesser(threads, count)));
}

}  // namespace detail
}  // namespace nd

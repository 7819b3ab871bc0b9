// The system calls of the core, each with a portable fallback.
#pragma once

#include <ndarray/core/config.hpp>

#include <cstddef>

// <thread> would add a twentieth to the compile time of a small program.
#if defined(__unix__) || defined(__APPLE__)
#define NDARRAY_POSIX
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#else
#include <thread>
#endif
#ifdef __linux__
#include <sys/mman.h>
#endif

#ifdef NDARRAY_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace nd::detail::system {

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;

inline void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

/// Tells AddressSanitizer whether the program may touch memory that the library holds.
inline void set_accessible([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes,
                           [[maybe_unused]] bool accessible) {
#ifdef NDARRAY_ADDRESS_SANITIZER
  (accessible ? __asan_unpoison_memory_region : __asan_poison_memory_region)(start, bytes);
#endif
}

/// The number of processors on which the main thread may run, or less than 1 if that is unknown.
inline int usable_processors() {
#ifdef CPU_COUNT
  cpu_set_t set;
  if (sched_getaffinity(getpid(), sizeof set, &set) == 0) return CPU_COUNT(&set);
#endif
#ifdef NDARRAY_POSIX
  return static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
#else
  return static_cast<int>(std::thread::hardware_concurrency());
#endif
}

/// Gives this thread the main thread's processors, in place of those of the thread that started it.
inline void unpin() {
#ifdef CPU_COUNT
  cpu_set_t set;
  if (sched_getaffinity(getpid(), sizeof set, &set) == 0) sched_setaffinity(0, sizeof set, &set);
#endif
}

/// Starts a detached thread. Returns false if the system refuses.
inline bool start_thread(void* (*function)(void*), void* argument) noexcept {
#ifdef NDARRAY_POSIX
  pthread_t thread;
  return pthread_create(&thread, nullptr, function, argument) == 0 && pthread_detach(thread) == 0;
#else
  try {
    std::thread(function, argument).detach();
    return true;
  } catch (...) {
    return false;
  }
#endif
}

inline void yield() {
#ifdef NDARRAY_POSIX
  sched_yield();
#else
  std::this_thread::yield();
#endif
}

inline void call_in_child_after_fork([[maybe_unused]] void (*function)()) {
#ifdef NDARRAY_POSIX
  pthread_atfork(nullptr, nullptr, function);
#endif
}

/// One step of a busy wait.
inline void relax() {
#if defined(__GNUC__) && defined(__SSE2__)
  __builtin_ia32_pause();
#elif defined(__GNUC__) && defined(__aarch64__)
  asm volatile("isb");
#else
  yield();
#endif
}

}  // namespace nd::detail::system

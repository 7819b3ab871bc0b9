// Counts the program's calls to the system's allocator, on all threads. Include it in one file of a program.
#pragma once

#include <ndarray/core/config.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace allocations {

inline std::atomic<std::int64_t> calls{0};

/// How many blocks `action` allocates.
template <class Action>
std::int64_t during(Action action) {
  const std::int64_t before = calls;
  action();
  return calls - before;
}

}  // namespace allocations

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, misc-definitions-in-headers,
// readability-inconsistent-declaration-parameter-name)
extern "C" {

#if defined(NDARRAY_ADDRESS_SANITIZER) || defined(NDARRAY_THREAD_SANITIZER)

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                              void (*)(const volatile void*));
inline const int hooked = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, std::size_t) { ++allocations::calls; }, [](const volatile void*) {});

#else

void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t count, std::size_t bytes);
void* __libc_realloc(void* block, std::size_t bytes);
void* __libc_memalign(std::size_t alignment, std::size_t bytes);

void* malloc(std::size_t bytes) noexcept { return ++allocations::calls, __libc_malloc(bytes); }
void* calloc(std::size_t count, std::size_t bytes) noexcept {
  return ++allocations::calls, __libc_calloc(count, bytes);
}
void* realloc(void* block, std::size_t bytes) noexcept { return ++allocations::calls, __libc_realloc(block, bytes); }
void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return ++allocations::calls, __libc_memalign(alignment, bytes);
}

#endif
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, misc-definitions-in-headers,
// readability-inconsistent-declaration-parameter-name)

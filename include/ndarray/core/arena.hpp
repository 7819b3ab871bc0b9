// Where a thread's memory comes from while a workspace is open. Programs with no workspace compile only this.
#pragma once

#include <ndarray/core/config.hpp>

#include <cstddef>

namespace nd::detail {

inline constexpr int max_threads = 256;

class Orphans;

class Arena {
 public:
  /// At least `bytes`, aligned as by malloc. Only the thread that has the arena open may call it.
  virtual char* take(std::size_t bytes) = 0;
  /// From any thread, at any time.
  virtual void give(char* block) noexcept = 0;

  /// For the thread that has it open. On the program's list, another thread could hold its buffers back for a while.
  virtual Orphans& own_orphans() noexcept = 0;

  /// An arena for a thread that helps this one's, opened by that thread, or null.
  virtual Arena* open_helper(int thread) noexcept = 0;
  virtual void close() noexcept = 0;

  /// The word before a block says whose it is.
  static Arena& of(const char* block) { return *reinterpret_cast<Arena* const*>(block)[-1]; }

 protected:
  ~Arena() = default;
};

/// Null for the system's allocator.
NDARRAY_GLOBAL thread_local Arena* current_arena = nullptr;

NDARRAY_INLINE const void* this_thread() { return static_cast<const void*>(&current_arena); }

/// Makes an arena current for the length of a scope.
class ArenaChoice {
 public:
  explicit ArenaChoice(Arena* arena) : before_(current_arena) { current_arena = arena; }
  ArenaChoice(const ArenaChoice&) = delete;
  ArenaChoice& operator=(const ArenaChoice&) = delete;
  ~ArenaChoice() { current_arena = before_; }

 private:
  Arena* before_;
};

}  // namespace nd::detail

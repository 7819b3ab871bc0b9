// Raw memory for arrays. Fresh pages cost as much as the arithmetic on them, so large blocks are recycled.
#pragma once

#include <ndarray/core/arena.hpp>
#include <ndarray/core/error.hpp>
#include <ndarray/core/system.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace nd {
namespace detail {

inline constexpr std::size_t cache_line_bytes = 64;

/// A block from malloc, or from an arena.
struct Allocation {
  /// In `bytes`, in place of a size.
  static constexpr std::size_t from_arena = ~(~std::size_t{0} >> 1U);

  char* start = nullptr;
  std::size_t bytes = 0;
};

/// The most recently freed large blocks. A thread that finds the cache busy goes without it, so nothing ever waits
/// here, not even a child forked while the cache was in use.
class BlockCache {
 public:
  static constexpr std::size_t smallest_block = std::size_t{128} << 10U;
  static constexpr std::size_t capacity_bytes = std::size_t{256} << 20U;

  /// A block of at least `bytes` and at most an eighth more, or none.
  NDARRAY_NOINLINE Allocation take(std::size_t bytes) {
    Allocation found;
    if (busy_.exchange(true, std::memory_order_acquire)) return found;
    for (int i = count_ - 1; i >= 0 && found.start == nullptr; --i) {
      if (blocks_[i].bytes >= bytes && blocks_[i].bytes - bytes <= bytes / 8) found = remove(i);
    }
    busy_.store(false, std::memory_order_release);
    return found;
  }

  NDARRAY_NOINLINE void give(Allocation block) {
    if (block.bytes > capacity_bytes || busy_.exchange(true, std::memory_order_acquire)) return std::free(block.start);
    while (count_ == capacity_blocks || bytes_ + block.bytes > capacity_bytes) std::free(remove(0).start);
    system::set_accessible(block.start, block.bytes, false);
    blocks_[count_++] = block;
    bytes_ += block.bytes;
    busy_.store(false, std::memory_order_release);
  }

  NDARRAY_NOINLINE std::size_t clear() {
    if (busy_.exchange(true, std::memory_order_acquire)) return 0;
    const std::size_t freed = bytes_;
    while (count_ > 0) std::free(remove(0).start);
    busy_.store(false, std::memory_order_release);
    return freed;
  }

 private:
  static constexpr int capacity_blocks = 16;

  NDARRAY_NOINLINE Allocation remove(int position) {
    const Allocation block = blocks_[position];
    for (--count_; position < count_; ++position) blocks_[position] = blocks_[position + 1];
    bytes_ -= block.bytes;
    system::set_accessible(block.start, block.bytes, true);
    return block;
  }

  std::atomic<bool> busy_{false};
  int count_ = 0;
  std::size_t bytes_ = 0;
  Allocation blocks_[capacity_blocks];
};

NDARRAY_GLOBAL BlockCache block_cache;

/// Empties the cache of Fourier plans, once there is one, and gives its size in bytes.
NDARRAY_GLOBAL std::atomic<std::size_t (*)()> release_plans{nullptr};

NDARRAY_INLINE char* align_up(char* pointer, std::size_t alignment) {
  return pointer + ((0 - reinterpret_cast<std::uintptr_t>(pointer)) & (alignment - 1));
}

[[noreturn]] NDARRAY_COLD inline void fail_allocation(std::size_t bytes) {
  fail<MemoryError>({"allocate: the system refused ", bytes, " bytes"});
}

/// Allocates `header` bytes at the start of `block` and `bytes` more at the aligned address that it returns.
inline char* allocate(Allocation& block, std::size_t header, std::size_t bytes, bool zeroed = false) {
  if (Arena* const arena = current_arena) {
    block = {arena->take(header + bytes + cache_line_bytes), Allocation::from_arena};
    char* data = align_up(block.start + header, cache_line_bytes);
    if (zeroed) std::memset(data, 0, bytes);
    system::set_accessible(data + bytes, static_cast<std::size_t>(block.start + header + cache_line_bytes - data),
                           false);
    return data;
  }
  const bool huge = bytes >= system::huge_page_bytes;
  const std::size_t needed = header + bytes + (huge ? system::huge_page_bytes : cache_line_bytes);
  block = needed >= BlockCache::smallest_block ? block_cache.take(needed) : Allocation{};
  const bool fresh = block.start == nullptr;
  for (bool retried = false; block.start == nullptr; retried = true) {
    block = {static_cast<char*>(zeroed ? std::calloc(needed, 1) : std::malloc(needed)), needed};
    if (block.start == nullptr && (retried || block_cache.clear() == 0)) fail_allocation(bytes);
  }
  char* data = align_up(block.start + header, huge ? system::huge_page_bytes : cache_line_bytes);
  if (huge && fresh) system::prefer_huge_pages(data, bytes & ~(system::huge_page_bytes - 1));
  if (zeroed && !fresh) std::memset(data, 0, bytes);
  system::set_accessible(data + bytes, static_cast<std::size_t>(block.start + block.bytes - data) - bytes, false);
  return data;
}

inline void deallocate(Allocation block) {
  if (block.bytes < BlockCache::smallest_block) return std::free(block.start);
  block.bytes == Allocation::from_arena ? Arena::of(block.start).give(block.start) : block_cache.give(block);
}

/// Memory that `give_back` frees from its address alone.
NDARRAY_NOINLINE inline void* obtain(std::size_t bytes) {
  Allocation block;
  char* data = allocate(block, sizeof block, bytes);
  std::memcpy(data - sizeof block, &block, sizeof block);
  return data;
}

NDARRAY_NOINLINE inline void give_back(void* data) noexcept { deallocate(static_cast<Allocation*>(data)[-1]); }

/// Aligned working memory for the length of a scope.
class Scratch {
 public:
  explicit Scratch(std::int64_t bytes) : data_(allocate(block_, 0, static_cast<std::size_t>(bytes))) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { deallocate(block_); }

  template <class T = char>
  [[nodiscard]] T* data() const {
    return reinterpret_cast<T*>(data_);
  }

 private:
  Allocation block_;
  char* data_;
};

}  // namespace detail

/// Returns the caches of freed arrays and of Fourier plans, at most 256 MiB each, to the system. Gives the number of
/// bytes released.
inline std::int64_t release_memory() {
  const auto plans = detail::release_plans.load();
  return static_cast<std::int64_t>(detail::block_cache.clear() + (plans != nullptr ? plans() : 0));
}

}  // namespace nd

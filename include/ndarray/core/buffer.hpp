// Buffer: shared storage, kept alive by references and pins.
//
// Arrays and views hold references, which are atomic. An atomic update costs more than the arithmetic on a small
// array, so an expression built on the thread that allocated a small buffer holds a pin instead: a count that only that
// thread writes, with plain loads and stores. Dropping a pin never frees. If pins outlive the last reference, that
// reference passes to a list of orphans, which is swept as it grows.
#pragma once

#include <ndarray/core/layout.hpp>
#include <ndarray/core/memory.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd::detail {

/// The header of an allocation.
struct Buffer {
  constexpr Buffer() : layout(Layout::vacant()) {}
  template <class... Parts>
  NDARRAY_INLINE Buffer(const void* thread, void* elements, std::size_t bytes, const Parts&... layout_parts)
      : home(thread), data(elements), allocated_bytes(bytes), layout(layout_parts...) {}

  std::atomic<std::int64_t> references{1};
  std::atomic<std::int64_t> pins{0};
  std::atomic<std::int64_t> pins_dropped_elsewhere{0};
  const void* home = nullptr;  // The thread that may pin, or null.
  void* data = nullptr;
  void (*finalize)(Buffer&) = nullptr;
  Buffer* next_orphan = nullptr;
  std::size_t allocated_bytes = 0;
  Layout layout;  // Of the NDArray that owns it, so an expression needs only this pointer.
};

inline constinit const Buffer no_buffer;

/// Whether the caller's reference is all that holds the buffer. Pins are made only from arrays and views, and
/// none of those is left, so the two pin counts can only move toward each other.
inline bool is_idle(const Buffer* buffer) {
  return buffer->pins_dropped_elsewhere.load(std::memory_order_acquire) ==
             buffer->pins.load(std::memory_order_acquire) &&
         buffer->references.load(std::memory_order_acquire) == 1;
}

NDARRAY_NOINLINE inline bool destroy_if_idle(Buffer* buffer) {
  if (!is_idle(buffer)) return false;
  if (buffer->finalize != nullptr) buffer->finalize(*buffer);
  const Allocation block{reinterpret_cast<char*>(buffer), buffer->allocated_bytes};
  buffer->~Buffer();
  deallocate(block);
  return true;
}

class Orphans {
 public:
  /// Sweeps once the list has doubled, so each orphan costs constant time.
  NDARRAY_COLD void add(Buffer* buffer) {
    if (until_sweep_.fetch_sub(1, std::memory_order_relaxed) <= 0) sweep();
    push(buffer);
  }

  NDARRAY_NOINLINE void sweep() {
    std::int64_t survivors = 0;
    for (Buffer* orphan = first_.exchange(nullptr, std::memory_order_acquire); orphan != nullptr;) {
      Buffer* const current = std::exchange(orphan, orphan->next_orphan);
      if (destroy_if_idle(current)) continue;
      push(current);
      ++survivors;
    }
    until_sweep_.store(survivors, std::memory_order_relaxed);
  }

  /// Frees what it can, and passes the rest on. No other thread may use this list.
  void leave_to(Orphans& other) {
    Buffer* orphan = first_.load(std::memory_order_relaxed);
    first_.store(nullptr, std::memory_order_relaxed);
    until_sweep_.store(0, std::memory_order_relaxed);
    while (orphan != nullptr) {
      Buffer* const current = std::exchange(orphan, orphan->next_orphan);
      if (!destroy_if_idle(current)) other.add(current);
    }
  }

  /// Only while no other thread is using arrays.
  [[nodiscard]] std::int64_t count() const {
    std::int64_t total = 0;
    for (const Buffer* orphan = first_.load(); orphan != nullptr; orphan = orphan->next_orphan) ++total;
    return total;
  }

 private:
  void push(Buffer* buffer) {
    buffer->next_orphan = first_.load(std::memory_order_relaxed);
    while (!first_.compare_exchange_weak(buffer->next_orphan, buffer, std::memory_order_acq_rel)) {
    }
  }

  std::atomic<Buffer*> first_{nullptr};
  std::atomic<std::int64_t> until_sweep_{0};
};

NDARRAY_GLOBAL Orphans orphans;

NDARRAY_NOINLINE inline void drop_reference(Buffer* buffer) noexcept {
  std::int64_t count = buffer->references.load(std::memory_order_acquire);
  while (count > 1) {
    if (buffer->references.compare_exchange_weak(count, count - 1, std::memory_order_acq_rel)) return;
  }
  if (destroy_if_idle(buffer)) return;
  const bool own =
      buffer->allocated_bytes == Allocation::from_arena && &Arena::of(reinterpret_cast<char*>(buffer)) == current_arena;
  (own ? current_arena->own_orphans() : orphans).add(buffer);
}

/// Keeps a Buffer alive, or holds none. A copy is always a reference.
class Hold {
 public:
  Hold() = default;
  explicit Hold(Buffer* adopted) : bits_(reinterpret_cast<std::uintptr_t>(adopted)) {}
  NDARRAY_INLINE Hold(const Hold& other) noexcept : Hold(other.buffer()) {
    if (bits_ != 0) buffer()->references.fetch_add(1, std::memory_order_relaxed);
  }
  NDARRAY_INLINE Hold(Hold&& other) noexcept : bits_(other.bits_) { other.bits_ = 0; }
  Hold& operator=(Hold other) noexcept {
    std::swap(bits_, other.bits_);
    return *this;
  }
  NDARRAY_INLINE ~Hold() {
    if (bits_ != 0) drop(buffer(), (bits_ & pinned) != 0);
  }

  /// The cheapest hold for an expression. Call it only on the hold of an array or a view.
  [[nodiscard]] NDARRAY_INLINE Hold pin() const noexcept {
    Buffer* const held = buffer();
    if (held == nullptr || held->home != this_thread()) [[unlikely]]
      return *this;
    held->pins.store(held->pins.load(std::memory_order_relaxed) + 1, std::memory_order_release);
    return Hold(bits_ | pinned);
  }

  NDARRAY_INLINE const Buffer* operator->() const { return bits_ != 0 ? buffer() : &no_buffer; }

 private:
  static constexpr std::uintptr_t pinned = 1;

  explicit Hold(std::uintptr_t bits) : bits_(bits) {}

  [[nodiscard]] NDARRAY_INLINE Buffer* buffer() const {
    return reinterpret_cast<Buffer*>(bits_ & ~pinned);  // NOLINT(performance-no-int-to-ptr)
  }

  NDARRAY_NOINLINE static void drop(Buffer* buffer, bool is_pin) noexcept {
    if (!is_pin) {
      drop_reference(buffer);
    } else if (buffer->home == this_thread()) {
      buffer->pins.store(buffer->pins.load(std::memory_order_relaxed) - 1, std::memory_order_release);
    } else {
      buffer->pins_dropped_elsewhere.fetch_add(1, std::memory_order_release);
    }
  }

  std::uintptr_t bits_ = 0;  // The address and a flag in one word, since expressions move their holds many times.
};

}  // namespace nd::detail

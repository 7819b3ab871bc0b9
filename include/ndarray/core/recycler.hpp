// The memory of a workspace: a list of free blocks for each size.
#pragma once

#include <ndarray/core/arena.hpp>
#include <ndarray/core/buffer.hpp>
#include <ndarray/core/error.hpp>
#include <ndarray/core/memory.hpp>
#include <ndarray/core/system.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include <atomic>
#include <bit>
#include <new>
#include <utility>

namespace nd::detail {

/// Each block is an allocation of its own. So one that escapes holds no other back, and a freed one is used again at
/// once, while it is still in the cache. One thread at a time has it open. The others return blocks to a shared list.
class Recycler final : public Arena {
 public:
  /// Only the thread that has the recycler open writes it, and any thread may read it.
  class Counter {
   public:
    operator std::int64_t() const { return value_.load(std::memory_order_relaxed); }
    void set(std::int64_t value) { value_.store(value, std::memory_order_relaxed); }
    void add(std::int64_t change) { set(*this + change); }

   private:
    std::atomic<std::int64_t> value_{0};
  };

  struct Counts {
    Counter used, peak, pinned, reserved;
  };

  Recycler(std::string_view name, std::int64_t limit) : name_(name), limit_(limit) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::int64_t limit() const { return limit_; }

  /// False if another thread has it open. Calls nest.
  bool open() noexcept {
    const void* holder = nullptr;
    while (!open_here() && !home_.compare_exchange_strong(holder, this_thread(), std::memory_order_acquire)) {
      if (std::exchange(holder, nullptr) != this) return false;
      system::yield();
    }
    ++depth_;
    return true;
  }

  void close() noexcept override {
    if (--depth_ > 0) return;
    orphans_.leave_to(orphans);
    if (abandoned_) return dissolve();
    counts_.pinned.set(counts_.used);
    round_.store(round_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    home_.store(nullptr, std::memory_order_release);
  }

  /// For its owner. It frees itself once it is closed and its last block is back.
  NDARRAY_NOINLINE void abandon() noexcept {
    while (!open()) system::yield();
    abandoned_ = true;
    close();
  }

  char* take(std::size_t bytes) override {
    if (returned_.load(std::memory_order_relaxed) != nullptr) collect(nullptr);
    const std::size_t list = list_for(bytes + sizeof(Block));
    Block* block = free_[list] != nullptr ? free_[list] : new_block(list);
    free_[list] = block->next;
    block->round = round_.load(std::memory_order_relaxed);
    counts_.used.add(bytes_in(list));
    if (counts_.used > counts_.peak) counts_.peak.set(counts_.used);
    system::set_accessible(block + 1, bytes, true);
    return reinterpret_cast<char*>(block + 1);
  }

  void give(char* start) noexcept override {
    Block* block = reinterpret_cast<Block*>(start) - 1;
    system::set_accessible(start, static_cast<std::size_t>(bytes_in(block->list)) - sizeof(Block), false);
    open_here() ? keep(block) : send_back(block);
  }

  Orphans& own_orphans() noexcept override { return orphans_; }

  Arena* open_helper(int thread) noexcept override {
    Recycler*& helper = helpers_[thread];
    if (helper == nullptr) helper = new (std::nothrow) Recycler({}, no_limit);
    return helper != nullptr && helper->open() ? helper : nullptr;
  }

  /// Whether the scope in which a block was taken is still open.
  static bool in_scope(const char* start) {
    const Block& block = reinterpret_cast<const Block*>(start)[-1];
    return block.round == static_cast<Recycler*>(block.arena)->round_.load(std::memory_order_relaxed);
  }

  /// Up to date, unless another thread has it open. A thread that would open it meanwhile waits.
  NDARRAY_NOINLINE const Counts& counts() {
    const void* nobody = nullptr;
    if (open_here()) {
      catch_up();
    } else if (orphans.sweep(); home_.compare_exchange_strong(nobody, this, std::memory_order_acquire)) {
      collect(nullptr);
      home_.store(nullptr, std::memory_order_release);
    }
    return counts_;
  }

  /// Frees the blocks that are not in use, while it is open, and gives their size.
  NDARRAY_NOINLINE std::int64_t trim() noexcept {
    catch_up();
    return free_unused();
  }

  /// While none of them is at work.
  NDARRAY_NOINLINE void dismiss_helpers() noexcept {
    for (Recycler*& helper : helpers_) {
      if (helper != nullptr) std::exchange(helper, nullptr)->abandon();
    }
  }

  static constexpr std::int64_t no_limit = (std::numeric_limits<std::int64_t>::max)();

 private:
  struct Block {
    Block* next;
    std::uint64_t round;
    std::size_t list;
    Arena* arena;  // Last, for Arena::of.
  };

  /// Eight sizes to each doubling, so a block wastes at most an eighth.
  static std::size_t list_for(std::size_t bytes) {
    const auto shift = static_cast<std::size_t>(std::bit_width(bytes - 1)) - 4;
    return shift * 8 + ((bytes - 1) >> shift & 7U);
  }
  static std::int64_t bytes_in(std::size_t list) { return static_cast<std::int64_t>((9 + list % 8) << (list / 8)); }

  static bool is_huge(std::size_t list) { return bytes_in(list) >= static_cast<std::int64_t>(system::huge_page_bytes); }
  static std::align_val_t alignment(std::size_t list) {
    return std::align_val_t(is_huge(list) ? system::huge_page_bytes : cache_line_bytes);
  }
  static void free_block(Block* block) { ::operator delete(block, alignment(block->list)); }

  [[nodiscard]] bool open_here() const { return home_.load(std::memory_order_relaxed) == this_thread(); }

  NDARRAY_COLD Block* new_block(std::size_t list) {
    const std::int64_t bytes = bytes_in(list);
    if (bytes > limit_ - counts_.used) catch_up();
    if (bytes > limit_ - counts_.used) {
      fail<MemoryError>({"workspace '", name_, "': ", bytes, " bytes beside the ", std::int64_t{counts_.used},
                         " in use would pass its limit of ", limit_});
    }
    if (bytes > limit_ - counts_.reserved) trim();
    const auto size = static_cast<std::size_t>(bytes);
    void* memory = ::operator new(size, alignment(list), std::nothrow);
    if (memory == nullptr && trim() + release_memory() > 0)
      memory = ::operator new(size, alignment(list), std::nothrow);
    if (memory == nullptr) fail_allocation(size);
    if (is_huge(list)) system::prefer_huge_pages(memory, size & ~(system::huge_page_bytes - 1));
    counts_.reserved.add(bytes);
    auto* block = new (memory) Block{free_[list], 0, list, this};
    system::set_accessible(block + 1, size - sizeof(Block), false);
    return block;
  }

  /// Takes back every block that nothing uses any more.
  void catch_up() noexcept {
    orphans_.sweep();
    orphans.sweep();
    collect(nullptr);
  }

  void keep(Block* block) {
    counts_.used.add(-bytes_in(block->list));
    if (block->round != round_.load(std::memory_order_relaxed)) counts_.pinned.add(-bytes_in(block->list));
    block->next = std::exchange(free_[block->list], block);
  }

  NDARRAY_NOINLINE void send_back(Block* block) noexcept {
    block->next = returned_.load(std::memory_order_relaxed);
    while (block->next != &dissolved_) {
      if (returned_.compare_exchange_weak(block->next, block, std::memory_order_release, std::memory_order_relaxed))
        return;
    }
    const std::int64_t bytes = bytes_in(block->list);
    free_block(block);
    settle(-bytes);
  }

  NDARRAY_NOINLINE void collect(Block* replacement) noexcept {
    for (Block* block = returned_.exchange(replacement, std::memory_order_acquire); block != nullptr;) {
      keep(std::exchange(block, block->next));
    }
  }

  NDARRAY_NOINLINE std::int64_t free_unused() noexcept {
    for (Block*& first : free_) {
      while (first != nullptr) free_block(std::exchange(first, first->next));
    }
    const std::int64_t freed = counts_.reserved - counts_.used;
    counts_.reserved.add(-freed);
    return freed;
  }

  NDARRAY_NOINLINE void dissolve() noexcept {
    dismiss_helpers();
    collect(&dissolved_);
    free_unused();
    round_.fetch_add(1, std::memory_order_relaxed);
    home_.store(nullptr, std::memory_order_relaxed);
    settle(counts_.used);
  }

  /// Blocks may come back before `dissolve` has added their bytes, so the sum reaches 0 only at the very end.
  void settle(std::int64_t bytes) noexcept {
    if (outstanding_.fetch_add(bytes, std::memory_order_acq_rel) + bytes == 0) delete this;
  }

  std::atomic<const void*> home_{nullptr};  // The thread that has it open, or `this` while one reads its counts.
  std::atomic<std::uint64_t> round_{0};     // How often the outermost scope has ended.
  std::atomic<Block*> returned_{nullptr};
  Counts counts_;
  Orphans orphans_;
  int depth_ = 0;
  bool abandoned_ = false;
  Block* free_[64 * 8]{};
  std::string name_;
  std::int64_t limit_;
  Recycler* helpers_[max_threads]{};
  Block dissolved_{};  // In `returned_`, it says that blocks now go to the system.
  std::atomic<std::int64_t> outstanding_{0};
};

}  // namespace nd::detail

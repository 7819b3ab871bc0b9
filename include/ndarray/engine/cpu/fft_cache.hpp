// The plans of recent Fourier transforms, which all threads share.
#pragma once

#include <ndarray/core/config.hpp>
#include <ndarray/core/memory.hpp>
#include <ndarray/core/system.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <utility>

namespace nd::detail {

/// Drops the least recently used plan first. A thread that finds the cache busy for long goes without it, so a child
/// that was forked while it was in use does not hang. It has no destructor, and so outlives every caller.
class PlanCache {
 public:
  static constexpr std::size_t capacity_bytes = std::size_t{256} << 20U;
  static constexpr int capacity_plans = 64;

  /// `kind` is an address that stands for the plan's type.
  struct Entry {
    const void* kind;
    std::int64_t length;
    std::size_t bytes;
    std::shared_ptr<const void> plan;
  };

  NDARRAY_NOINLINE std::shared_ptr<const void> find(const void* kind, std::int64_t length) {
    std::shared_ptr<const void> plan;
    if (!lock()) return plan;
    if (bring_to_front(kind, length)) plan = entries_[0]->plan;
    unlock();
    return plan;
  }

  NDARRAY_COLD void keep(std::unique_ptr<Entry> entry) {
    if (entry->bytes > capacity_bytes || !lock()) return;
    if (!bring_to_front(entry->kind, entry->length)) {
      while (count_ == capacity_plans || bytes_ + entry->bytes > capacity_bytes) drop_last();
      bytes_ += entry->bytes;
      entries_[count_] = entry.release();
      move_to_front(count_++);
    }
    unlock();
  }

  /// A plan that is in use lasts until that transform ends.
  NDARRAY_NOINLINE std::size_t clear() {
    if (!lock()) return 0;
    const std::size_t freed = bytes_;
    while (count_ > 0) drop_last();
    unlock();
    return freed;
  }

 private:
  bool lock() {
    constexpr int spins = 200;
    constexpr int yields = 20;
    for (int attempt = 0; attempt < spins + yields; ++attempt) {
      if (!busy_.load(std::memory_order_relaxed) && !busy_.exchange(true, std::memory_order_acquire)) return true;
      (attempt < spins ? system::relax : system::yield)();
    }
    return false;
  }

  void unlock() { busy_.store(false, std::memory_order_release); }

  void move_to_front(int position) {
    for (; position > 0; --position) std::swap(entries_[position], entries_[position - 1]);
  }

  bool bring_to_front(const void* kind, std::int64_t length) {
    for (int i = 0; i < count_; ++i) {
      if (entries_[i]->kind != kind || entries_[i]->length != length) continue;
      move_to_front(i);
      return true;
    }
    return false;
  }

  void drop_last() {
    bytes_ -= entries_[--count_]->bytes;
    delete entries_[count_];
  }

  std::atomic<bool> busy_{false};
  int count_ = 0;
  std::size_t bytes_ = 0;
  Entry* entries_[capacity_plans]{};
};

NDARRAY_GLOBAL PlanCache plan_cache;

inline namespace NDARRAY_TARGET {

/// A plan's layout and rounding depend on the target. So does this address, so no other target finds the plan.
template <class Plan>
inline constinit char plan_kind = 0;

template <class Plan>
NDARRAY_NOINLINE std::shared_ptr<const Plan> cached_plan(std::int64_t length) {
  if (auto found = plan_cache.find(&plan_kind<Plan>, length))
    return std::static_pointer_cast<const Plan>(std::move(found));
  const ArenaChoice outside(nullptr);  // Plans outlive every workspace.
  std::shared_ptr<const Plan> plan = std::make_shared<Plan>(length);
  release_plans.store([] { return plan_cache.clear(); });
  plan_cache.keep(std::make_unique<PlanCache::Entry>(PlanCache::Entry{&plan_kind<Plan>, length, plan->bytes(), plan}));
  return plan;
}

/// An array in a plan. It starts uninitialised.
template <class T>
class PlanTable {
 public:
  explicit PlanTable(std::int64_t count)
      : data_(reinterpret_cast<T*>(allocate(block_, 0, static_cast<std::size_t>(count) * sizeof(T)))) {}
  PlanTable(const PlanTable&) = delete;
  PlanTable& operator=(const PlanTable&) = delete;
  // Not to the cache of blocks: memory that is released must return to the system.
  ~PlanTable() { std::free(block_.start); }

  [[nodiscard]] T* data() const { return data_; }
  T& operator[](std::int64_t i) const { return data_[i]; }
  [[nodiscard]] std::size_t bytes() const { return block_.bytes; }

 private:
  Allocation block_;
  T* data_;
};

}  // namespace NDARRAY_TARGET
}  // namespace nd::detail

// Shuffles, whole and partial. All take the same swaps, so one state gives one order whichever way it is stored.
#pragma once

#include <ndarray/engine/random.hpp>
#include <ndarray/engine/sampling/integers.hpp>
#include <ndarray/ops/parts.hpp>
#include <ndarray/random/state.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

/// Calls `swaps(begin, end, targets)` for the first `count` swaps among `length` places, a stretch at a time.
template <class Swaps>
void for_each_stretch(const Stream& stream, std::int64_t length, std::int64_t count, const Swaps& swaps) {
  constexpr std::int64_t stretch = 1024;
  Deferred<std::int64_t, Swaps> targets[stretch];
  for (std::int64_t begin = 0; begin < count; begin += stretch) {
    const std::int64_t end = lesser(begin + stretch, count);
    ArrayEx::draw(stream, SwapTargets{length}, begin, end, +targets);
    swaps(begin, end, +targets);
  }
}

/// The two runs are the same or apart.
template <class T>
void swap_elements(T* a, T* b, std::int64_t count) {
  if constexpr (Number<T>) {
    auto* left = reinterpret_cast<std::uint8_t*>(a);
    auto* right = reinterpret_cast<std::uint8_t*>(b);
    if (const std::int64_t bytes = count * static_cast<int>(sizeof(T)); bytes >= register_bytes) {
      return for_each_register<register_bytes>(bytes, [=](auto at) NDARRAY_LAMBDA {
        const auto kept = load(left, at);
        store(left, at, load(right, at));
        store(right, at, kept);
      });
    }
  }
  if (a != b) std::swap_ranges(a, a + count, b);
}

/// Settles the first `count` places along an axis.
template <class T>
void shuffle_axis(const Stream& stream, T* data, const Layout& layout, int axis, std::int64_t count) {
  if (layout.size() == 0) return;
  Layout before, after;
  for (int i = 0; i < layout.rank(); ++i) {
    if (i != axis) (i < axis ? before : after).append(layout.extent(i), layout.stride(i));
  }
  const std::int64_t stride = layout.stride(axis), width = after.size();
  NDArray<Deferred<std::int64_t, T>> offsets;
  if (!after.contiguous()) {
    offsets = new_array<Deferred<std::int64_t, T>>("shuffle", width);
    list_offsets(after, offsets.data());
  }
  for_each_stretch(stream, layout.extent(axis), count, [&](std::int64_t begin, std::int64_t end, const auto* targets) {
    const auto apply = [&, stride](const auto& exchange) {
      for (std::int64_t row = 0; row < before.size(); ++row) {
        T* const first = data + before.offset_of(row);
        for (std::int64_t i = begin; i < end; ++i) exchange(first + i * stride, first + targets[i - begin] * stride);
      }
    };
    if (width == 1) {
      apply([](T* a, T* b) { std::iter_swap(a, b); });
    } else if (after.contiguous()) {
      apply([width](T* a, T* b) { swap_elements(a, b, width); });
    } else {
      apply([width, at = offsets.data()](T* a, T* b) {
        for (std::int64_t i = 0; i < width; ++i) std::iter_swap(a + at[i], b + at[i]);
      });
    }
  });
}

/// The first `count` places of a shuffled range. A hash table holds only the places that a swap has changed.
template <class I>
void sparse_shuffle(const Stream& stream, I length, I count, I* out) {
  const std::uint64_t slots = std::bit_ceil(static_cast<std::uint64_t>(count) * 4 + 2);
  const int shift = std::countl_zero(slots) + 1;
  auto table = new_array<I>("choice", {slots, 2});
  I* const entries = table.data();
  std::fill_n(entries, table.size(), -1);
  const auto find = [=](I place) {
    std::uint64_t slot = static_cast<std::uint64_t>(place) * 0x9e3779b97f4a7c15U >> shift;
    while (entries[2 * slot] != place && entries[2 * slot] >= 0) slot = (slot + 1) & (slots - 1);
    return entries + 2 * slot;
  };
  // The places below `count` are in the output itself.
  std::iota(out, out + count, I{0});
  for_each_stretch(stream, length, count, [&](I begin, I end, const I* targets) {
    for (I i = begin; i < end; ++i) {
      const I target = targets[i - begin];
      if (target < count) {
        std::swap(out[i], out[target]);
      } else {
        I* const entry = find(target);
        entry[1] = std::exchange(out[i], entry[0] < 0 ? target : entry[1]);
        entry[0] = target;
      }
    }
  });
}

/// The numbers below `length`, of which the first `count` are shuffled in.
template <class I>
NDArray<I> shuffled_range(const char* function, random::State& state, I length, I count) {
  auto result = new_array<I>(function, length);
  std::iota(result.data(), result.data() + length, I{0});
  shuffle_axis(next_stream(state), result.data(), layout_of(result), 0, count);
  return result;
}

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

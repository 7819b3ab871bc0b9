// Making Buffers: for new elements, and round memory that the user hands over.
#pragma once

#include <ndarray/core/buffer.hpp>
#include <ndarray/core/dtype.hpp>
#include <ndarray/core/layout.hpp>
#include <ndarray/core/memory.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace nd::detail {

/// Only small buffers of numbers take pins, since nobody can tell when one of those is freed a little late.
inline constexpr std::size_t largest_pinned_bytes = std::size_t{64} << 10U;

template <class... Parts>
NDARRAY_INLINE Buffer* place_buffer(std::size_t bytes, bool zeroed, const Parts&... layout_parts) {
  Allocation block;
  char* data = allocate(block, sizeof(Buffer), bytes, zeroed);
  try {
    return new (block.start)
        Buffer(bytes <= largest_pinned_bytes ? this_thread() : nullptr, data, block.bytes, layout_parts...);
  } catch (...) {
    deallocate(block);
    throw;
  }
}

NDARRAY_NOINLINE inline Buffer* new_buffer(const char* function, const Shape& shape, Order order, std::size_t itemsize,
                                           bool zeroed) {
  return place_buffer(static_cast<std::size_t>(checked_size(function, shape, itemsize)) * itemsize, zeroed, shape,
                      order);
}

/// Storage for numbers, with the layout of a small array.
NDARRAY_NOINLINE inline Hold new_storage_like(const Layout& model, std::size_t itemsize) {
  return Hold(place_buffer(static_cast<std::size_t>(model.size()) * itemsize, false, model));
}

/// Storage for an array. Numbers are left uninitialised unless `zeroed`; other types are value-initialised.
template <class T>
NDARRAY_INLINE Hold new_storage(const char* function, const Shape& shape, Order order, bool zeroed = false) {
  static_assert(alignof(T) <= cache_line_bytes, "an element type cannot be aligned to more than 64 bytes");
  Buffer* buffer = new_buffer(function, shape, order, sizeof(T), zeroed && Number<T>);
  Hold hold(buffer);
  if constexpr (!Number<T>) {
    static constexpr auto destroy = [](Buffer& owner, std::int64_t count) {
      while (count > 0) static_cast<T*>(owner.data)[--count].~T();
    };
    buffer->home = nullptr;
    std::int64_t made = 0;
    try {
      for (; made < buffer->layout.size(); ++made) new (static_cast<T*>(buffer->data) + made) T();
    } catch (...) {
      destroy(*buffer, made);
      throw;
    }
    buffer->finalize = [](Buffer& owner) { destroy(owner, owner.layout.size()); };
  }
  return hold;
}

/// A buffer that holds no elements, and calls `release` when its last holder is gone.
template <class Release>
Hold new_owner(Release&& release) {
  using Stored = std::remove_cvref_t<Release>;
  const ArenaChoice outside(nullptr);  // The memory that it stands for is in no workspace.
  Buffer* buffer = new_buffer("adopt", Shape(), Order::C, sizeof(Stored), false);
  Hold hold(buffer);
  buffer->home = nullptr;
  new (buffer->data) Stored(std::forward<Release>(release));
  buffer->finalize = [](Buffer& owner) {
    Stored& stored = *static_cast<Stored*>(owner.data);
    stored();
    stored.~Stored();
  };
  return hold;
}

}  // namespace nd::detail

// A std::vector for the library's own lists, whose memory comes from where that of arrays does.
#pragma once

#include <ndarray/core/memory.hpp>

#include <cstddef>
#include <vector>

namespace nd::detail {

template <class T>
struct Allocator {
  using value_type = T;
  Allocator() = default;
  template <class Other>
  Allocator(Allocator<Other> /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(obtain(count * sizeof(T))); }
  void deallocate(T* data, std::size_t /*count*/) { give_back(data); }
  friend bool operator==(Allocator, Allocator) = default;
};

template <class T>
using Vector = std::vector<T, Allocator<T>>;

}  // namespace nd::detail

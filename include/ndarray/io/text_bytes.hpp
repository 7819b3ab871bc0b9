// The growing buffer of the text reader and writer.
#pragma once

#include <ndarray/core/config.hpp>
#include <ndarray/core/memory.hpp>

#include <cstddef>
#include <cstring>
#include <string_view>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

/// Bytes that grow at the end. Unlike a vector's, new ones are not cleared.
class Bytes {
 public:
  Bytes() = default;
  Bytes(Bytes&& other) noexcept { swap(other); }
  Bytes& operator=(Bytes&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Bytes() { deallocate(block_); }

  /// Makes room for `bytes` after the end, and returns the end.
  char* room(std::size_t bytes) {
    if (bytes > spare()) grow(bytes > size ? size + bytes : 2 * size);
    return data_ + size;
  }
  void append(std::string_view bytes) {
    if (!bytes.empty()) std::memcpy(room(bytes.size()), bytes.data(), bytes.size());
    size += bytes.size();
  }
  [[nodiscard]] char* data() const { return data_; }
  [[nodiscard]] std::size_t spare() const { return capacity_ - size; }
  [[nodiscard]] std::string_view view() const { return {data_, size}; }

  std::size_t size = 0;

 private:
  NDARRAY_NOINLINE void grow(std::size_t capacity) {
    Bytes larger;
    larger.data_ = allocate(larger.block_, 0, capacity);
    larger.capacity_ = capacity;
    larger.append(view());
    swap(larger);
  }
  void swap(Bytes& other) noexcept {
    std::swap(size, other.size);
    std::swap(block_, other.block_);
    std::swap(data_, other.data_);
    std::swap(capacity_, other.capacity_);
  }

  Allocation block_;
  char* data_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

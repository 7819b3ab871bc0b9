// Numbers of any size and strides, in C order, a block at a time.
#pragma once

#include <ndarray/core/layout.hpp>
#include <ndarray/core/memory.hpp>
#include <ndarray/io/sink.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

namespace nd::detail {

/// What passes through a buffer comes in blocks that stay in the cache.
inline constexpr std::int64_t io_block_bytes = std::int64_t{256} << 10;

/// How many of `count` elements make a block.
constexpr std::int64_t block_count(std::int64_t count, std::int64_t item_bytes) {
  if (count * item_bytes <= io_block_bytes) return count;
  return item_bytes < io_block_bytes ? io_block_bytes / item_bytes : 1;
}

class ElementBlocks {
 public:
  /// The elements and their layout must outlive this.
  ElementBlocks(const void* data, const Layout& layout, std::int64_t item_bytes)
      : data_(static_cast<const char*>(data)),
        layout_(layout),
        item_bytes_(item_bytes),
        capacity_(layout.contiguous() ? layout.size() : block_count(layout.size(), item_bytes)),
        scratch_(layout.contiguous() ? 0 : capacity_ * item_bytes) {}

  /// The next block, which is valid until the next call, and empty at the end. Contiguous elements are not copied.
  NDARRAY_NOINLINE std::string_view next() {
    const std::int64_t count = layout_.size() - index_ < capacity_ ? layout_.size() - index_ : capacity_;
    const auto bytes = static_cast<std::size_t>(count * item_bytes_);
    if (layout_.contiguous()) {
      index_ += count;
      return {data_, bytes};
    }
    if (item_bytes_ == 1) gather<1>(index_ + count);
    if (item_bytes_ == 2) gather<2>(index_ + count);
    if (item_bytes_ == 4) gather<4>(index_ + count);
    if (item_bytes_ == 8) gather<8>(index_ + count);
    if (item_bytes_ == 16) gather<16>(index_ + count);
    return {scratch_.data(), bytes};
  }

 private:
  /// An offset costs divisions, so one serves for a plane of the two innermost axes.
  template <std::int64_t Bytes>
  void gather(std::int64_t last) {
    int inner = layout_.rank() - 1;
    while (layout_.extent(inner) == 1) --inner;
    const std::int64_t columns = layout_.extent(inner);
    const std::int64_t step = layout_.stride(inner) * Bytes;
    const std::int64_t rows = inner > 0 ? layout_.extent(inner - 1) : 1;
    const std::int64_t row_step = inner > 0 ? layout_.stride(inner - 1) * Bytes : 0;
    const char* const data = data_;
    char* target = scratch_.data();
    for (std::int64_t index = std::exchange(index_, last); index < last;) {
      std::int64_t column = index % columns;
      std::int64_t start = layout_.offset_of(index - column) * Bytes;
      for (std::int64_t row = index / columns % rows; row < rows && index < last;
           ++row, start += row_step, column = 0) {
        const std::int64_t end = columns - column < last - index ? columns : column + last - index;
        index += end - column;
        for (; column < end; ++column, target += Bytes) std::memcpy(target, data + start + column * step, Bytes);
      }
    }
  }

  const char* data_;
  const Layout& layout_;
  std::int64_t item_bytes_;
  std::int64_t capacity_;
  Scratch scratch_;
  std::int64_t index_ = 0;
};

/// Writes all of `blocks`, which come to `bytes`, and completes the output.
template <class Blocks>
void write_blocks(Sink& sink, Blocks& blocks, std::int64_t bytes) {
  sink.expect(bytes);
  for (std::string_view block = blocks.next(); !block.empty(); block = blocks.next()) {
    sink.write(block.data(), static_cast<std::int64_t>(block.size()));
  }
  sink.finish();
}

}  // namespace nd::detail

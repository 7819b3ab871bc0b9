// The seekable output that libzip needs, on any Sink.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/io/blocks.hpp>
#include <ndarray/io/sink.hpp>
#include <ndarray/io/zip_callback.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

namespace nd::detail {

/// libzip writes a member, goes back to complete its header, and returns to the end. So for a sink that cannot
/// overwrite, each member waits in memory until that return. For a file, only a block does.
class ZipOutput {
 public:
  ZipOutput(Sink& sink, ZipFault& fault) : sink_(sink), fault_(fault) {}

  ZipFault& fault() { return fault_; }

  std::int64_t serve(zip_source_cmd_t command, void* data, std::int64_t length) {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
      case ZIP_SOURCE_STAT:
        return report_zip_size(data, 0);
      case ZIP_SOURCE_WRITE:
        write(static_cast<const char*>(data), length);
        return length;
      case ZIP_SOURCE_TELL_WRITE:
        return position_;
      case ZIP_SOURCE_SEEK_WRITE: {
        const bool returning = position_ < size_;
        if (move_zip_position(position_, size_, data, fault_.error()) < 0) return -1;
        if (returning && position_ == size_ && full()) flush();
        return 0;
      }
      case ZIP_SOURCE_REMOVE: {
        // libzip removes an archive that has no members, where NumPy leaves a bare end record.
        constexpr char end_record[22] = "PK\5\6";
        write(end_record, sizeof end_record);
        return 0;
      }
      default:
        return 0;
    }
  }

  /// A hint of the sizes that the members will take.
  void expect(std::int64_t total_bytes, std::int64_t largest_bytes) {
    sink_.expect(total_bytes);
    if (!sink_.can_overwrite() && largest_bytes > io_block_bytes) reserve(largest_bytes + 2 * io_block_bytes);
  }

  void finish() {
    sink_.expect(size_);
    flush();
    sink_.finish();
  }

 private:
  [[nodiscard]] bool full() const { return size_ - flushed_ >= io_block_bytes; }

  /// Scratch memory is recycled. Fresh pages would cost more than all the rest of a stored save.
  void reserve(std::int64_t bytes) {
    if (bytes <= capacity_) return;
    const std::int64_t capacity = std::max(bytes, 2 * capacity_);
    auto larger = std::make_unique<Scratch>(capacity);
    std::memcpy(larger->data(), pending_->data(), static_cast<std::size_t>(size_ - flushed_));
    pending_ = std::move(larger);
    capacity_ = capacity;
  }

  void write(const char* data, std::int64_t bytes) {
    const std::int64_t gone = std::clamp<std::int64_t>(flushed_ - position_, 0, bytes);
    if (gone > 0) sink_.overwrite(position_, data, gone);
    if (gone < bytes) {
      reserve(position_ + bytes - flushed_);
      std::memcpy(pending_->data() + (position_ + gone - flushed_), data + gone,
                  static_cast<std::size_t>(bytes - gone));
    }
    const bool appending = position_ == size_;
    position_ += bytes;
    size_ = std::max(size_, position_);
    if (appending && full() && sink_.can_overwrite()) flush();
  }

  void flush() {
    sink_.write(pending_->data(), size_ - flushed_);
    flushed_ = size_;
  }

  Sink& sink_;
  ZipFault& fault_;
  std::int64_t capacity_ = 4096;
  std::unique_ptr<Scratch> pending_ = std::make_unique<Scratch>(capacity_);  // The bytes from flushed_ to size_.
  std::int64_t flushed_ = 0;
  std::int64_t size_ = 0;
  std::int64_t position_ = 0;
};

}  // namespace nd::detail

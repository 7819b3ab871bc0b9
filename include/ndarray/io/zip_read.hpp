// Reading a zip archive through libzip, from any number of threads.
#pragma once

#include <ndarray/core/config.hpp>
#include <ndarray/io/whole_input.hpp>
#include <ndarray/io/zip_callback.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace nd::detail {

/// Held while libzip describes a member, for which it calls mktime. That is safe, but ThreadSanitizer cannot see the C
/// library's own lock.
[[nodiscard]] inline std::unique_lock<std::mutex> lock_time_zone() {
#ifdef NDARRAY_THREAD_SANITIZER
  static std::mutex mutex;
  return std::unique_lock(mutex);
#else
  return {};
#endif
}

/// libzip's handle on an archive, which serves one thread at a time.
class ZipHandle {
 public:
  NDARRAY_NOINLINE explicit ZipHandle(const WholeInput& input) : input_(input) {
    archive_ = fault_.open(input, *this, ZIP_RDONLY);
    fault_.rethrow();
    if (archive_ == nullptr) fault_.fail(input, "truncated or corrupt: its directory cannot be read: ", fault_.error());
    zip_error_set(fault_.error(), ZIP_ER_OK, 0);
  }

  [[nodiscard]] zip_t* archive() const { return archive_.get(); }
  ZipFault& fault() { return fault_; }

  std::int64_t serve(zip_source_cmd_t command, void* data, std::int64_t length) {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_STAT:
        return report_zip_size(data, input_.size());
      case ZIP_SOURCE_SEEK:
        return move_zip_position(position_, input_.size(), data, fault_.error());
      case ZIP_SOURCE_TELL:
        return position_;
      case ZIP_SOURCE_READ: {
        const std::int64_t count = read(static_cast<char*>(data), length);
        position_ += count;
        return count;
      }
      default:
        return 0;
    }
  }

 private:
  static constexpr std::int64_t buffer_bytes = 4096;

  /// libzip reads each field of a header by itself, so short reads come from a buffer.
  std::int64_t read(char* target, std::int64_t bytes) {
    if (bytes >= buffer_bytes) return input_.read_at(position_, target, bytes);
    if (position_ < buffer_start_ || position_ + bytes > buffer_end_) {
      buffer_start_ = buffer_end_ = position_;
      buffer_end_ += input_.read_at(position_, buffer_, buffer_bytes);
    }
    const std::int64_t count = std::min(bytes, buffer_end_ - position_);
    std::memcpy(target, buffer_ + (position_ - buffer_start_), static_cast<std::size_t>(count));
    return count;
  }

  const WholeInput& input_;
  ZipFault fault_;
  std::int64_t position_ = 0;
  std::int64_t buffer_start_ = 0;
  std::int64_t buffer_end_ = 0;
  char buffer_[buffer_bytes];
  ZipPointer<zip_t> archive_;
};

/// Lends each reader a handle of its own, so that members are inflated in parallel.
class ZipHandles {
 public:
  explicit ZipHandles(const WholeInput& input) : input_(input) {}

  /// A new handle reads the directory again, so one is kept unless the input itself has failed.
  struct Return {
    const ZipHandles* owner;
    void operator()(ZipHandle* handle) const {
      std::unique_ptr<ZipHandle> owned(handle);
      if (zip_error_code_zip(handle->fault().error()) != ZIP_ER_OK) return;
      const std::scoped_lock lock(owner->mutex_);
      owner->idle_.push_back(std::move(owned));
    }
  };
  using Loan = std::unique_ptr<ZipHandle, Return>;

  [[nodiscard]] NDARRAY_NOINLINE Loan lend() const {
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      Loan loan(idle_.back().release(), {this});
      idle_.pop_back();
      return loan;
    } else {
      idle_.reserve(++made_);  // Returning one must not throw.
    }
    return Loan(new ZipHandle(input_), {this});
  }

 private:
  const WholeInput& input_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<ZipHandle>> idle_;
  mutable std::size_t made_ = 0;
};

}  // namespace nd::detail

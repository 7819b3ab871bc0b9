// An input for a format that is not read from front to back.
#pragma once

#include <ndarray/core/layout.hpp>
#include <ndarray/core/memory.hpp>
#include <ndarray/io/path.hpp>
#include <ndarray/io/source.hpp>
#include <ndarray/io/system.hpp>
#include <ndarray/io/system_read.hpp>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <istream>
#include <memory>
#include <string_view>

namespace nd::detail {

/// A file stays open and is read in place. A pipe, or the rest of a stream, is collected in memory. Any number of
/// threads may read. Collecting stops early unless the input begins with `start`, as the format does.
class WholeInput : public FileContext {
 public:
  NDARRAY_NOINLINE WholeInput(const char* function, const Path& path, std::string_view start)
      : FileContext(function, path) {
    const char* name = path.string().c_str();
    if (system::file_kind(name) == system::FileKind::regular) {
      file_ = std::fopen(name, "rb");
      if (file_ == nullptr) fail_with_errno("open", errno);
      size_ = system::file_size(file_, name);
    } else {
      FileSource source(function, path);
      collect(source, start);
    }
  }
  NDARRAY_NOINLINE WholeInput(const char* function, std::istream& stream, std::string_view start)
      : FileContext(function) {
    StreamSource source(function, stream);
    collect(source, start);
  }
  WholeInput(const WholeInput&) = delete;
  WholeInput& operator=(const WholeInput&) = delete;
  ~WholeInput() {
    if (file_ != nullptr) std::fclose(file_);
  }

  [[nodiscard]] std::int64_t size() const { return size_ < 0 ? 0 : size_; }

  /// Reads `bytes`, or fewer at the end. Returns how many.
  std::int64_t read_at(std::int64_t offset, char* target, std::int64_t bytes) const {
    if (bytes > size_ - offset) bytes = size_ - offset;
    if (bytes <= 0) return 0;
    if (file_ != nullptr) {
      const std::int64_t count = system::read_at(file_, offset, target, bytes);
      if (count < 0) fail_with_errno("read", errno);
      if (count < bytes) fail({"it has been truncated since it was opened"});
      return bytes;
    }
    std::memcpy(target, memory_->data() + offset, static_cast<std::size_t>(bytes));
    return bytes;
  }

 private:
  void collect(Source& source, std::string_view start) {
    char first[16];
    const std::int64_t count = source.read_some(first, sizeof first);
    const std::string_view found(first, static_cast<std::size_t>(count));
    const std::int64_t rest = count == sizeof first && found.starts_with(start) ? source.available(max_bytes) : 0;
    size_ = count + rest;
    memory_ = std::make_unique<Scratch>(size_);
    found.copy(memory_->data(), found.size());
    source.read(memory_->data() + count, rest, "the input");
  }

  std::FILE* file_ = nullptr;
  std::unique_ptr<Scratch> memory_;
  std::int64_t size_ = 0;
};

}  // namespace nd::detail

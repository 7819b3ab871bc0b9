// An input for a format that is not read from front to back.
#pragma once

#include <ndarray/io/path.hpp>
#include <ndarray/io/source.hpp>
#include <ndarray/io/system.hpp>
#include <ndarray/io/system_read.hpp>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

namespace nd::detail {

/// A file stays open and is read in place. A pipe, or the rest of a stream, is collected in memory. Any number of
/// threads may read. Collecting stops early unless the input begins with `start`, as the format does.
class WholeInput : public FileContext {
 public:
  NDARRAY_COLD WholeInput(const char* function, const Path& path, std::string_view start)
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
  NDARRAY_COLD WholeInput(const char* function, std::istream& stream, std::string_view start) : FileContext(function) {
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
    const auto first = static_cast<std::size_t>(offset);
    const auto wanted = static_cast<std::size_t>(bytes);
    for (std::size_t done = 0; done < wanted;) {
      done += blocks_[(first + done) / block_bytes].copy(target + done, wanted - done, (first + done) % block_bytes);
    }
    return bytes;
  }

 private:
  static constexpr std::size_t block_bytes = std::size_t{64} << 10U;

  void collect(Source& source, std::string_view start) {
    do {
      std::string& block = blocks_.emplace_back(block_bytes, '\0');
      const std::int64_t count = source.read_some(block.data(), block_bytes);
      block.resize(static_cast<std::size_t>(count));
      size_ += count;
    } while (blocks_.back().size() == block_bytes && blocks_[0].starts_with(start));
  }

  std::FILE* file_ = nullptr;
  std::vector<std::string> blocks_;
  std::int64_t size_ = 0;
};

}  // namespace nd::detail

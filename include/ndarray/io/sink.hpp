// Where bytes go: streams, and files that are replaced whole or not at all.
#pragma once

#include <ndarray/core/error.hpp>
#include <ndarray/io/path.hpp>
#include <ndarray/io/system.hpp>

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <ostream>
#include <string>

namespace nd::detail {

class Sink : public FileContext {
 public:
  using FileContext::FileContext;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  /// A hint that the whole output has at least this size.
  virtual void expect(std::int64_t /*bytes*/) {}
  virtual void write(const void* data, std::int64_t bytes) = 0;
  /// Only a file can. A stream that appends would accept the seek, and write in the wrong place.
  [[nodiscard]] virtual bool can_overwrite() const { return false; }
  /// Replaces bytes that have been written. The next `write` still goes at the end.
  virtual void overwrite(std::int64_t /*offset*/, const void* /*data*/, std::int64_t /*bytes*/) {
    fail({"cannot seek"});
  }
  /// Completes the output. Errors that buffering delayed are thrown here.
  virtual void finish() = 0;
};

/// Writes a temporary file beside the target, and renames it in `finish`. Until then the target is untouched, and
/// whoever has it open or mapped keeps the old contents. A device or a pipe cannot be replaced, so it is written to.
class FileSink final : public Sink {
 public:
  NDARRAY_NOINLINE FileSink(const char* function, const Path& path) : Sink(function, path), target_(path.string()) {
    if (system::file_kind(target_.c_str()) == system::FileKind::special) {
      file_ = std::fopen(target_.c_str(), "wb");
    } else {
      open_temporary();
    }
    if (file_ == nullptr) fail_with_errno("open for writing", errno);
  }
  NDARRAY_NOINLINE ~FileSink() override {
    if (file_ != nullptr) std::fclose(file_);
    if (!temporary_.empty()) std::remove(temporary_.c_str());
  }

  void expect(std::int64_t bytes) override {
    if (!temporary_.empty() && !system::reserve(file_, bytes)) fail_with_errno("write", errno);
  }

  void write(const void* data, std::int64_t bytes) override {
    const auto size = static_cast<std::size_t>(bytes);
    if (std::fwrite(data, 1, size, file_) != size) fail_with_errno("write", errno);
  }

  /// Adds zeros, and sets aside their disk space.
  void extend_to(std::int64_t bytes) {
    if (std::fflush(file_) != 0 || !system::reserve(file_, bytes) || !system::resize(file_, bytes))
      fail_with_errno("write", errno);
  }

  [[nodiscard]] bool can_overwrite() const override { return !temporary_.empty(); }

  void overwrite(std::int64_t offset, const void* data, std::int64_t bytes) override {
    if (!system::seek(file_, offset)) fail_with_errno("write", errno);
    write(data, bytes);
    if (std::fseek(file_, 0, SEEK_END) != 0) fail_with_errno("write", errno);
  }

  void finish() override {
    const bool closed = std::fclose(file_) == 0;
    file_ = nullptr;
    if (!closed) fail_with_errno("write", errno);
    if (temporary_.empty()) return;
    if (!system::replace_file(temporary_.c_str(), target_.c_str())) fail_with_errno("replace the file", errno);
    temporary_.clear();
  }

 private:
  static constexpr int most_links = 40;

  NDARRAY_NOINLINE void open_temporary() {
    for (int links = 0; system::follow_link(target_); ++links) {
      if (links == most_links) fail_with_errno("open for writing", ELOOP);
    }
    const std::string_view directory(target_.data(), system::directory_size(target_));
    // Creation is exclusive, so a name that another process has taken costs only one more try.
    static constinit std::atomic<std::uint64_t> serial{0};
    do {
      temporary_ = join({directory, ".ndarray-", std::time(nullptr), "-", ++serial, ".tmp"});
      file_ = system::create_replacement(temporary_.c_str(), target_.c_str());
    } while (file_ == nullptr && errno == EEXIST);
  }

  std::string target_;
  std::string temporary_;  // Empty unless there is a file to remove on failure.
  std::FILE* file_ = nullptr;
};

class StreamSink final : public Sink {
 public:
  StreamSink(const char* function, std::ostream& stream) : Sink(function), stream_(stream) {
    if (stream.fail()) fail({"it is not open, or an earlier operation on it failed"});
  }

  void write(const void* data, std::int64_t bytes) override {
    checked([&] { stream_.write(static_cast<const char*>(data), static_cast<std::streamsize>(bytes)); });
  }

  void finish() override {
    checked([&] { stream_.flush(); });
  }

 private:
  /// Failure is a FileError whether the stream's exceptions are on or off.
  template <class Operation>
  void checked(Operation operation) {
    try {
      operation();
    } catch (const std::ios_base::failure& error) {
      fail({"cannot write: ", error.what()});
    }
    if (stream_.fail()) fail({"cannot write"});
  }

  std::ostream& stream_;
};

}  // namespace nd::detail

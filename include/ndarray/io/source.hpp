// Where bytes come from: files and streams, read once from front to back.
#pragma once

#include <ndarray/core/error.hpp>
#include <ndarray/io/path.hpp>
#include <ndarray/io/system.hpp>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <istream>

namespace nd::detail {

class Source : public FileContext {
 public:
  using FileContext::FileContext;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() { std::free(ahead_); }

  /// Reads `bytes`, or fewer at the end of the input. Returns how many.
  NDARRAY_NOINLINE std::int64_t read_some(void* target, std::int64_t bytes) {
    const std::int64_t held = bytes < ahead_end_ - ahead_start_ ? bytes : ahead_end_ - ahead_start_;
    if (held > 0) std::memcpy(target, ahead_ + ahead_start_, static_cast<std::size_t>(held));
    ahead_start_ += held;
    return held == bytes ? held : held + fetch(static_cast<char*>(target) + held, bytes - held);
  }

  /// `part` names the bytes in the error.
  NDARRAY_NOINLINE void read(void* target, std::int64_t bytes, const char* part) {
    check_enough(read_some(target, bytes), bytes, part);
  }

  /// How many of the next `bytes` are there. An input of unknown length is read ahead, into memory that grows only as
  /// the bytes arrive.
  NDARRAY_NOINLINE std::int64_t available(std::int64_t bytes) {
    std::int64_t held = ahead_end_ - ahead_start_;
    if (const std::int64_t rest = remaining(); rest >= 0) return held + rest < bytes ? held + rest : bytes;
    while (held < bytes) {
      const std::int64_t step = bytes - held < held + first_step ? bytes - held : held + first_step;
      void* grown = std::realloc(ahead_, static_cast<std::size_t>(ahead_end_ + step));
      if (grown == nullptr) detail::fail<MemoryError>({"allocate: the system refused ", ahead_end_ + step, " bytes"});
      ahead_ = static_cast<char*>(grown);
      const std::int64_t count = fetch(ahead_ + ahead_end_, step);
      ahead_end_ += count;
      held += count;
      if (count < step) return held;
    }
    return bytes;
  }

  /// Throws unless `bytes` more can be read, so that a false claim never causes a large allocation.
  NDARRAY_NOINLINE void require(std::int64_t bytes, const char* part) {
    if (ahead_end_ - ahead_start_ < bytes) check_enough(available(bytes), bytes, part);
  }

  NDARRAY_NOINLINE void skip(std::int64_t bytes, const char* part) {
    if (bytes > 0 && ahead_start_ == ahead_end_ && remaining() >= bytes && seek_forward(bytes)) return;
    if (remaining() >= 0) require(bytes, part);
    char unused[4096];
    for (std::int64_t done = 0; done < bytes;) {
      const std::int64_t count = read_some(unused, bytes - done < 4096 ? bytes - done : 4096);
      if (count == 0) check_enough(done, bytes, part);
      done += count;
    }
  }

 private:
  static constexpr std::int64_t first_step = std::int64_t{1} << 20;

  /// As read_some, from the input itself.
  virtual std::int64_t fetch(char* target, std::int64_t bytes) = 0;

  /// The bytes not yet fetched, or -1 for an input that cannot tell, such as a pipe.
  virtual std::int64_t remaining() = 0;

  /// Whether it could pass over these bytes without reading them.
  virtual bool seek_forward(std::int64_t /*bytes*/) { return false; }

  NDARRAY_NOINLINE void check_enough(std::int64_t found, std::int64_t needed, const char* part) const {
    if (found < needed) fail({"truncated: ", part, " needs ", needed, " bytes, but only ", found, " remain"});
  }

  char* ahead_ = nullptr;
  std::int64_t ahead_start_ = 0;
  std::int64_t ahead_end_ = 0;
};

class FileSource final : public Source {
 public:
  NDARRAY_NOINLINE FileSource(const char* function, const Path& path, bool writable = false)
      : Source(function, path), file_(std::fopen(path.string().c_str(), writable ? "r+b" : "rb")) {
    if (file_ == nullptr) fail_with_errno(writable ? "open for writing" : "open", errno);
    size_ = system::file_size(file_, path.string().c_str());
  }
  ~FileSource() override { std::fclose(file_); }

  [[nodiscard]] std::FILE* handle() const { return file_; }
  [[nodiscard]] std::int64_t position() const { return position_; }

 private:
  std::int64_t fetch(char* target, std::int64_t bytes) override {
    const auto count = static_cast<std::int64_t>(std::fread(target, 1, static_cast<std::size_t>(bytes), file_));
    if (std::ferror(file_) != 0) fail_with_errno("read", errno);
    position_ += count;
    return count;
  }

  std::int64_t remaining() override { return size_ < position_ ? -1 : size_ - position_; }

  bool seek_forward(std::int64_t bytes) override {
    if (!system::seek(file_, position_ + bytes)) return false;
    position_ += bytes;
    return true;
  }

  std::FILE* file_;
  std::int64_t size_ = -1;
  std::int64_t position_ = 0;
};

/// Takes no more from its stream than it is asked for, so one stream can hold several arrays.
class StreamSource final : public Source {
 public:
  StreamSource(const char* function, std::istream& stream) : Source(function), stream_(stream) {
    if (stream.fail()) fail({"it is not open, or an earlier operation on it failed"});
  }

 private:
  std::int64_t fetch(char* target, std::int64_t bytes) override {
    try {
      stream_.read(target, static_cast<std::streamsize>(bytes));
    } catch (const std::ios_base::failure& error) {
      // The stream's exceptions are on. A short read is reported by the caller, which knows what is missing.
      if (stream_.bad()) fail({"cannot read: ", error.what()});
    }
    if (stream_.bad()) fail({"cannot read"});
    return stream_.gcount();
  }

  std::int64_t remaining() override {
    std::streambuf& buffer = *stream_.rdbuf();
    try {
      const std::streamoff here = buffer.pubseekoff(0, std::ios_base::cur, std::ios_base::in);
      if (here < 0) return -1;
      const std::streamoff end = buffer.pubseekoff(0, std::ios_base::end, std::ios_base::in);
      if (end < 0) return -1;
      if (buffer.pubseekoff(here, std::ios_base::beg, std::ios_base::in) != std::streampos(here)) {
        fail({"cannot seek back from the end"});
      }
      return end < here ? -1 : end - here;
    } catch (const std::ios_base::failure&) {
      return -1;  // Some filtering streams refuse a seek by throwing.
    }
  }

  bool seek_forward(std::int64_t bytes) override {
    return stream_.rdbuf()->pubseekoff(bytes, std::ios_base::cur, std::ios_base::in) >= 0;
  }

  std::istream& stream_;
};

}  // namespace nd::detail

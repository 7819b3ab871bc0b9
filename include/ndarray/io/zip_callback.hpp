// How libzip calls this library for its input and output. No exception passes through its C frames.
#pragma once

#include <ndarray/io/path.hpp>

#include <zip.h>

#include <cstdint>
#include <exception>
#include <memory>
#include <utility>

namespace nd::detail {

struct ZipRelease {
  void operator()(zip_t* archive) const { zip_discard(archive); }
  void operator()(zip_file_t* member) const { zip_fclose(member); }
  void operator()(zip_source_t* source) const { zip_source_free(source); }
};

template <class T>
using ZipPointer = std::unique_ptr<T, ZipRelease>;

/// Keeps what a callback threw until libzip has returned.
class ZipFault {
 public:
  ZipFault() { zip_error_init(&error_); }
  ZipFault(const ZipFault&) = delete;
  ZipFault& operator=(const ZipFault&) = delete;
  ~ZipFault() { zip_error_fini(&error_); }

  zip_error_t* error() { return &error_; }

  /// A source that calls `handler.serve(command, data, length)`, where `handler.fault()` is this.
  template <class Handler>
  ZipPointer<zip_source_t> source(const FileContext& file, Handler& handler) {
    ZipPointer<zip_source_t> result(zip_source_function_create(&call<Handler>, &handler, &error_));
    if (result == nullptr) fail(file, "", &error_);
    return result;
  }

  /// The archive of a handler, or null, with the cause in `error()`.
  template <class Handler>
  ZipPointer<zip_t> open(const FileContext& file, Handler& handler, int flags) {
    ZipPointer<zip_source_t> owned = source(file, handler);
    ZipPointer<zip_t> archive(zip_open_from_source(owned.get(), flags, &error_));
    if (archive != nullptr) [[maybe_unused]]
      const auto* const taken = owned.release();
    return archive;
  }

  void rethrow() {
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  }

  /// Throws what a callback threw, or else libzip's `error`.
  [[noreturn]] NDARRAY_COLD void fail(const FileContext& file, const char* lead, zip_error_t* error) {
    rethrow();
    file.fail({lead, zip_error_strerror(error)});
  }

 private:
  template <class Handler>
  static zip_int64_t call(void* state, void* data, zip_uint64_t length, zip_source_cmd_t command) noexcept {
    auto& handler = *static_cast<Handler*>(state);
    ZipFault& fault = handler.fault();
    if (command == ZIP_SOURCE_ERROR) return zip_error_to_data(&fault.error_, data, length);
    try {
      return handler.serve(command, data, static_cast<std::int64_t>(length));
    } catch (...) {
      if (!fault.thrown_) fault.thrown_ = std::current_exception();
      zip_error_set(&fault.error_, ZIP_ER_INTERNAL, 0);
      return -1;
    }
  }

  zip_error_t error_{};
  std::exception_ptr thrown_;
};

/// The answer to ZIP_SOURCE_STAT.
inline std::int64_t report_zip_size(void* data, std::int64_t bytes) {
  auto* status = static_cast<zip_stat_t*>(data);
  zip_stat_init(status);
  status->size = static_cast<zip_uint64_t>(bytes);
  status->valid = ZIP_STAT_SIZE;
  return sizeof *status;
}

/// The answer to ZIP_SOURCE_SEEK and ZIP_SOURCE_SEEK_WRITE, which keeps `position` between 0 and `size`.
inline std::int64_t move_zip_position(std::int64_t& position, std::int64_t size, void* data, zip_error_t* error) {
  const zip_int64_t target =
      zip_source_seek_compute_offset(static_cast<zip_uint64_t>(position), static_cast<zip_uint64_t>(size), data,
                                     sizeof(zip_source_args_seek_t), error);
  if (target < 0) return -1;
  position = target;
  return 0;
}

}  // namespace nd::detail

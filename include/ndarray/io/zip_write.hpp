// Writing a zip archive through libzip, into a Sink.
#pragma once

#include <ndarray/core/layout.hpp>
#include <ndarray/io/sink.hpp>
#include <ndarray/io/zip_callback.hpp>
#include <ndarray/io/zip_output.hpp>

#include <algorithm>
#include <cstdint>
#include <string>

namespace nd::detail {

/// The same members always give the same bytes. Nothing reaches the sink before `finish`.
class ZipWriter {
 public:
  NDARRAY_NOINLINE ZipWriter(Sink& sink, ZipFault& fault, bool compress)
      : sink_(sink),
        fault_(fault),
        compress_(compress),
        archive_(fault_.open(sink, output_, ZIP_CREATE | ZIP_TRUNCATE)) {
    if (archive_ == nullptr) fault_.fail(sink, "cannot write: ", fault_.error());
  }

  /// `name` is UTF-8.
  NDARRAY_NOINLINE void add(const std::string& name, ZipPointer<zip_source_t> contents, std::int64_t bytes) {
    constexpr zip_uint32_t level = 6;               // NumPy's. libzip's default is 9, the slowest.
    constexpr zip_uint16_t date = 1U << 5U | 1U;    // 1 January 1980, as in NumPy.
    constexpr zip_uint32_t mode = 0100644U << 16U;  // A plain file.
    total_bytes_ = std::min(total_bytes_ + bytes, max_bytes);
    largest_bytes_ = std::max(largest_bytes_, bytes);
    const zip_int64_t added = zip_file_add(archive_.get(), name.c_str(), contents.get(), ZIP_FL_ENC_UTF_8);
    if (added >= 0) [[maybe_unused]]
      const auto* const taken = contents.release();
    const auto index = static_cast<zip_uint64_t>(added);
    if (added < 0 ||
        zip_set_file_compression(archive_.get(), index, compress_ ? ZIP_CM_DEFLATE : ZIP_CM_STORE, level) != 0 ||
        zip_file_set_dostime(archive_.get(), index, 0, date, 0) != 0 ||
        zip_file_set_external_attributes(archive_.get(), index, 0, ZIP_OPSYS_UNIX, mode) != 0) {
      fault_.fail(sink_, join({"cannot add the member '", name, "': "}).c_str(), zip_get_error(archive_.get()));
    }
  }

  NDARRAY_NOINLINE void finish() {
    if (!compress_) output_.expect(total_bytes_, largest_bytes_);
    if (zip_close(archive_.get()) != 0) fault_.fail(sink_, "cannot write: ", zip_get_error(archive_.get()));
    [[maybe_unused]] const auto* const freed = archive_.release();
    fault_.rethrow();
    output_.finish();
  }

 private:
  Sink& sink_;
  ZipFault& fault_;
  bool compress_;
  std::int64_t total_bytes_ = 0;
  std::int64_t largest_bytes_ = 0;
  ZipOutput output_{sink_, fault_};
  ZipPointer<zip_t> archive_;
};

}  // namespace nd::detail

// Writing a zip archive through libzip, into a Sink.
#pragma once

#include <ndarray/io/blocks.hpp>
#include <ndarray/io/sink.hpp>
#include <ndarray/io/zip_callback.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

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
        const bool returning = position_ < size();
        if (move_zip_position(position_, size(), data, fault_.error()) < 0) return -1;
        if (returning && position_ == size() && full()) flush();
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

  void finish() {
    sink_.expect(size());
    flush();
    sink_.finish();
  }

 private:
  [[nodiscard]] std::int64_t size() const { return flushed_ + static_cast<std::int64_t>(pending_.size()); }
  [[nodiscard]] bool full() const { return size() - flushed_ >= io_block_bytes; }

  void write(const char* data, std::int64_t bytes) {
    const std::int64_t gone = std::clamp<std::int64_t>(flushed_ - position_, 0, bytes);
    if (gone > 0) sink_.overwrite(position_, data, gone);
    const bool appending = position_ == size();
    if (const auto rest = static_cast<std::size_t>(bytes - gone); rest > 0) {
      pending_.replace(static_cast<std::size_t>(position_ + gone - flushed_), rest, data + gone, rest);
    }
    position_ += bytes;
    if (appending && full() && sink_.can_overwrite()) flush();
  }

  void flush() {
    sink_.write(pending_.data(), size() - flushed_);
    flushed_ = size();
    pending_.clear();
  }

  Sink& sink_;
  ZipFault& fault_;
  std::string pending_;
  std::int64_t flushed_ = 0;
  std::int64_t position_ = 0;
};

/// The same members always give the same bytes. Nothing reaches the sink before `finish`.
class ZipWriter {
 public:
  NDARRAY_COLD ZipWriter(Sink& sink, ZipFault& fault, bool compress)
      : sink_(sink),
        fault_(fault),
        compress_(compress),
        archive_(fault_.open(sink, output_, ZIP_CREATE | ZIP_TRUNCATE)) {
    if (archive_ == nullptr) fault_.fail(sink, "cannot write: ", fault_.error());
  }

  /// `name` is UTF-8.
  NDARRAY_COLD void add(const std::string& name, ZipPointer<zip_source_t> contents) {
    constexpr zip_uint32_t level = 6;               // NumPy's. libzip's default is 9, the slowest.
    constexpr zip_uint16_t date = 1U << 5U | 1U;    // 1 January 1980, as in NumPy.
    constexpr zip_uint32_t mode = 0100644U << 16U;  // A plain file.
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

  NDARRAY_COLD void finish() {
    if (zip_close(archive_.get()) != 0) fault_.fail(sink_, "cannot write: ", zip_get_error(archive_.get()));
    [[maybe_unused]] const auto* const freed = archive_.release();
    fault_.rethrow();
    output_.finish();
  }

 private:
  Sink& sink_;
  ZipFault& fault_;
  bool compress_;
  ZipOutput output_{sink_, fault_};
  ZipPointer<zip_t> archive_;
};

}  // namespace nd::detail

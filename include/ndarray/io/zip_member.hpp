// One member of a zip archive, as a Source.
#pragma once

#include <ndarray/io/blocks.hpp>
#include <ndarray/io/source.hpp>
#include <ndarray/io/zip_read.hpp>

#include <algorithm>
#include <cstdint>
#include <string>

namespace nd::detail {

/// What the directory says of a member. `packed_bytes` has been checked against the file, and `bytes` has not.
struct ZipEntry {
  std::string name;
  zip_uint64_t index;
  zip_uint64_t bytes;
  zip_uint64_t packed_bytes;
  int method;
  bool encrypted;

  [[nodiscard]] bool readable() const { return !encrypted && (method == ZIP_CM_STORE || method == ZIP_CM_DEFLATE); }
};

class ZipMember final : public Source {
 public:
  NDARRAY_NOINLINE ZipMember(const FileContext& file, const ZipHandles& handles, const ZipEntry& entry)
      : Source({file.prefix(), "member '", entry.name, "': "}), handle_(handles.lend()), left_(checked_size(entry)) {
    const auto lock = lock_time_zone();
    member_.reset(zip_fopen_index(handle_->archive(), entry.index, 0));
    if (member_ == nullptr) handle_->fault().fail(*this, "corrupt: ", zip_get_error(handle_->archive()));
  }

  /// Reads on to the end, since only there does libzip compare the CRC.
  NDARRAY_NOINLINE void verify() {
    char rest[4096];
    while (left_ > 0) fetch(rest, sizeof rest);
    if (read_block(rest, 1) != 0) fail({"corrupt: it is longer than the directory says"});
  }

 private:
  /// Deflate spends at least two bits on a run of at most 258 bytes.
  static constexpr zip_uint64_t best_deflate_ratio = 1032;

  [[nodiscard]] std::int64_t checked_size(const ZipEntry& entry) const {
    if (entry.encrypted) fail({"it is encrypted, which is not supported"});
    if (!entry.readable()) {
      fail({"its compression method is ", entry.method, "; only stored (0) and deflated (8) members are supported"});
    }
    if (entry.method == ZIP_CM_STORE ? entry.bytes != entry.packed_bytes
                                     : entry.bytes / best_deflate_ratio > entry.packed_bytes) {
      fail({"corrupt: the directory claims ", entry.bytes, " bytes, which its ", entry.packed_bytes, " cannot hold"});
    }
    return static_cast<std::int64_t>(entry.bytes);
  }

  std::int64_t read_block(char* target, std::int64_t bytes) {
    const zip_int64_t count = zip_fread(member_.get(), target, static_cast<zip_uint64_t>(bytes));
    handle_->fault().rethrow();
    if (count < 0) handle_->fault().fail(*this, "corrupt: ", zip_file_get_error(member_.get()));
    return count;
  }

  /// A block is still in the cache when libzip takes its CRC.
  std::int64_t fetch(char* target, std::int64_t bytes) override {
    bytes = std::min(bytes, left_);
    for (std::int64_t done = 0; done < bytes;) {
      const std::int64_t count = read_block(target + done, std::min(bytes - done, io_block_bytes));
      if (count == 0) fail({"corrupt: it is shorter than the directory says"});
      done += count;
    }
    left_ -= bytes;
    return bytes;
  }

  std::int64_t remaining() override { return left_; }

  ZipHandles::Loan handle_;
  std::int64_t left_;
  ZipPointer<zip_file_t> member_;
};

}  // namespace nd::detail

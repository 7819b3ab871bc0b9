// load_npz: NumPy's archives of named arrays.
#pragma once

#include <ndarray/core/axes.hpp>
#include <ndarray/io/any_array.hpp>
#include <ndarray/io/npy_read.hpp>
#include <ndarray/io/npz_directory.hpp>
#include <ndarray/io/path.hpp>

#include <cstdint>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace nd {

struct NpzOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// For each compressed member. The file's own size bounds a stored one.
  std::int64_t max_decompressed_bytes = std::int64_t{8} << 30;
};

/// An open archive. Its copies share it, and any number of threads may load from it at once.
class NpzFile {
 public:
  // Moves copy, so that no NpzFile is ever without an archive.
  NpzFile(const NpzFile&) = default;
  NpzFile& operator=(const NpzFile&) = default;
  ~NpzFile() = default;

  /// The names of the arrays, in the archive's order.
  [[nodiscard]] const std::vector<std::string>& files() const& { return directory_->names(); }
  [[nodiscard]] std::vector<std::string> files() const&& { return directory_->names(); }

  [[nodiscard]] bool contains(std::string_view name) const { return directory_->find(name) != nullptr; }

  /// Reads one array, as nd::load does. Nothing is cached.
  template <detail::Loadable T = AnyArray, class = detail::Target>
  [[nodiscard]] auto load(std::string_view name) const {
    const detail::ZipEntry& entry = directory_->at(name);
    check_limit(entry);
    detail::ZipMember member = directory_->open(entry);
    auto array = detail::load_npy<T>(member);
    member.verify();
    return array;
  }

  template <class Target = detail::Target>
  [[nodiscard]] AnyArray operator[](std::string_view name) const {
    return load<AnyArray, Target>(name);
  }

 private:
  friend detail::Access;

  template <class Origin>
  NpzFile(detail::Access /*key*/, Origin& origin, const NpzOptions& options) : limit_(options.max_decompressed_bytes) {
    if (limit_ < 0) detail::fail<ValueError>({"load_npz: max_decompressed_bytes is ", limit_, ", which is negative"});
    directory_ = std::make_shared<const detail::NpzDirectory>(origin);
  }

  /// Short strings take more room as std::string than in the file, so that counts too.
  NDARRAY_NOINLINE void check_limit(const detail::ZipEntry& entry) const {
    constexpr std::uint64_t string_bytes = sizeof(std::string);
    const auto limit = static_cast<std::uint64_t>(limit_);
    if (entry.method == ZIP_CM_STORE || entry.bytes <= limit / string_bytes) return;
    detail::ZipMember member = directory_->open(entry);
    const detail::NpyHeader header = detail::read_npy_header(member);
    std::uint64_t bytes = entry.bytes;
    if (detail::kind(detail::npy_stored_type(member, header.descr).type) == detail::Kind::other) {
      bytes += static_cast<std::uint64_t>(detail::stored_count(member, header.shape, string_bytes)) * string_bytes;
    }
    if (bytes <= limit) return;
    member.fail({"it decompresses to ", bytes, " bytes; the limit is ", limit, ", which max_decompressed_bytes sets"});
  }

  std::shared_ptr<const detail::NpzDirectory> directory_;
  std::int64_t limit_;
};

/// Reads the directory of an .npz file, and keeps the file open.
[[nodiscard]] inline NpzFile load_npz(const Path& path, const NpzOptions& options = {}) {
  return detail::Access::make<NpzFile>(path, options);
}

/// Copies the rest of a binary stream into memory, so the result does not depend on the stream.
[[nodiscard]] inline NpzFile load_npz(std::istream& stream, const NpzOptions& options = {}) {
  return detail::Access::make<NpzFile>(stream, options);
}

}  // namespace nd

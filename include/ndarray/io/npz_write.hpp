// savez and savez_compressed: NumPy's archives of named arrays.
#pragma once

#include <ndarray/io/any_array.hpp>
#include <ndarray/io/block_reader.hpp>
#include <ndarray/io/npy_strings.hpp>
#include <ndarray/io/npy_write.hpp>
#include <ndarray/io/path.hpp>
#include <ndarray/io/sink.hpp>
#include <ndarray/io/zip_write.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <optional>
#include <ostream>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nd {

/// An array of an archive. It shares the elements of an array or a view, and evaluates an expression.
struct NamedArray {
  NamedArray(std::string_view key, AnyArray value) : name(key), array(std::move(value)) {}
  /// An entry of a map.
  template <std::convertible_to<std::string_view> Key, std::convertible_to<AnyArray> Value>
  NamedArray(const std::pair<Key, Value>& entry) : NamedArray(entry.first, entry.second) {}
  /// Arrays with no name are called arr_0, arr_1 and so on.
  template <class X>
    requires detail::Stored<X> || std::same_as<X, AnyArray>
  NamedArray(const X& value) : array(value) {}
  template <detail::Lazy X>
  NamedArray(X value) : array(detail::stored(std::move(value))) {}

  std::optional<std::string> name;
  AnyArray array;
};

namespace detail {

/// The .npy bytes of an array, which libzip pulls.
class NpzMember {
 public:
  NpzMember(const FileContext& file, const AnyArray& array, ZipFault& fault)
      : blocks_(std::in_place, file, array), bytes_(blocks_->bytes()), fault_(fault) {}

  [[nodiscard]] std::int64_t bytes() const { return bytes_; }
  ZipFault& fault() { return fault_; }

  std::int64_t serve(zip_source_cmd_t command, void* data, std::int64_t length) {
    if (command == ZIP_SOURCE_SUPPORTS) return ZIP_SOURCE_SUPPORTS_READABLE;
    if (command == ZIP_SOURCE_STAT) return report_zip_size(data, bytes_);
    if (command == ZIP_SOURCE_READ) return blocks_ ? blocks_->read(static_cast<char*>(data), length) : -1;
    if (command == ZIP_SOURCE_CLOSE) blocks_.reset();
    return 0;
  }

 private:
  std::optional<BlockReader<NpyBlocks>> blocks_;
  std::int64_t bytes_;
  ZipFault& fault_;
};

/// Each name as its member has it. Throws for one that would not come back as it is.
NDARRAY_NOINLINE inline std::vector<std::string> npz_member_names(const char* function,
                                                                  const std::vector<NamedArray>& arrays) {
  constexpr std::size_t longest_name = 65535 - 4;
  std::vector<std::string> members;
  std::set<std::string> taken;
  std::u32string characters;
  const Unicode unicode;
  for (int unnamed = 0; const NamedArray& array : arrays) {
    const std::string name = array.name ? *array.name : join({"arr_", unnamed++});
    const auto refuse = [&](std::initializer_list<Piece> rule) {
      fail<ValueError>({function, ": the name of array ", members.size(), join(rule)});
    };
    if (name.size() > longest_name) refuse({" has ", name.size(), " bytes; the limit is ", longest_name});
    if (name.find('\0') != std::string::npos) refuse({" has a null character"});
    characters.resize(name.size());
    if (unicode.decode(name, characters.data(), std::ssize(characters)) < 0) refuse({" is not UTF-8"});
    if (!taken.insert(name).second) refuse({", '", name, "', is repeated"});
    members.push_back(name + ".npy");
  }
  return members;
}

template <class SinkType, class Destination>
void save_npz(Destination& destination, const std::vector<NamedArray>& arrays, bool compress) {
  const char* function = compress ? "savez_compressed" : "savez";
  const std::vector<std::string> names = npz_member_names(function, arrays);
  SinkType sink(function, destination);
  // Declared first, since libzip calls the members as the writer is destroyed.
  ZipFault fault;
  std::deque<NpzMember> members;
  ZipWriter writer(sink, fault, compress);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const FileContext context({sink.prefix(), "member '", names[i], "': "});
    NpzMember& member = members.emplace_back(context, arrays[i].array, fault);
    writer.add(names[i], fault.source(sink, member), member.bytes());
  }
  writer.finish();
}

}  // namespace detail

/// Writes to exactly `path`. If it fails, a file that was there is left whole.
inline void savez(const Path& path, const std::vector<NamedArray>& arrays) {
  detail::save_npz<detail::FileSink>(path, arrays, false);
}

/// Writes to a binary stream, which need not seek, and flushes it.
inline void savez(std::ostream& stream, const std::vector<NamedArray>& arrays) {
  detail::save_npz<detail::StreamSink>(stream, arrays, false);
}

inline void savez_compressed(const Path& path, const std::vector<NamedArray>& arrays) {
  detail::save_npz<detail::FileSink>(path, arrays, true);
}

inline void savez_compressed(std::ostream& stream, const std::vector<NamedArray>& arrays) {
  detail::save_npz<detail::StreamSink>(stream, arrays, true);
}

}  // namespace nd

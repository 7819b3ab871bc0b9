// ND4J's FlatArray: as a table in a larger buffer, as a whole buffer, and as a file.
#pragma once

#include <ndarray/io/any_array.hpp>
#include <ndarray/io/flatarray_buffer.hpp>
#include <ndarray/io/flatarray_read.hpp>
#include <ndarray/io/flatarray_write.hpp>
#include <ndarray/io/path.hpp>
#include <ndarray/io/sink.hpp>
#include <ndarray/io/source.hpp>

#include <cstddef>
#include <cstdint>
#include <istream>
#include <ostream>
#include <type_traits>

namespace nd {
namespace detail {

/// nd::FlatArray, or the class that flatc generates, whose base is private.
template <class Table>
concept FlatTable = std::is_base_of_v<flatbuffers::Table, Table>;

inline void save_flat_buffer(Sink& sink, const AnyArray& array) {
  const flatbuffers::DetachedBuffer buffer = build_flat_buffer(sink, array);
  const auto bytes = static_cast<std::int64_t>(buffer.size());
  sink.expect(bytes);
  sink.write(buffer.data(), bytes);
  sink.finish();
}

}  // namespace detail

/// Adds a table to `builder`, which must not be inside another. If the array is refused, the builder is unchanged.
template <detail::FlatTable Table = FlatArray>
[[nodiscard]] flatbuffers::Offset<Table> to_flatarray(flatbuffers::FlatBufferBuilder& builder, const AnyArray& array) {
  const detail::FlatTableWriter writer(detail::FileContext({"to_flatarray", ": "}), array, builder.GetSize());
  return flatbuffers::Offset<Table>(writer.add_to(builder));
}

/// A finished buffer whose root is the table.
[[nodiscard]] inline flatbuffers::DetachedBuffer to_flatarray(const AnyArray& array) {
  return detail::build_flat_buffer(detail::FileContext({"to_flatarray", ": "}), array);
}

/// Writes that buffer to exactly `path`. If it fails, a file that was there is left whole.
inline void save_flatarray(const Path& path, const AnyArray& array) {
  detail::FileSink sink("save_flatarray", path);
  detail::save_flat_buffer(sink, array);
}

inline void save_flatarray(std::ostream& stream, const AnyArray& array) {
  detail::StreamSink sink("save_flatarray", stream);
  detail::save_flat_buffer(sink, array);
}

inline namespace NDARRAY_TARGET {

/// Copies the array out of a table whose buffer has been verified: with no T as an AnyArray, and otherwise as an
/// NDArray<T>, if its type casts safely to T.
template <detail::Loadable T = AnyArray, detail::FlatTable Table>
[[nodiscard]] auto from_flatarray(const Table* table) {
  const detail::FileContext context({"from_flatarray", ": "});
  if (table == nullptr) context.fail({"the table is absent"});
  return detail::read_flat_table<T>(context, *reinterpret_cast<const FlatArray*>(table));
}

/// Verifies and reads a whole buffer, at any address.
template <detail::Loadable T = AnyArray>
[[nodiscard]] auto from_flatarray(const void* data, std::size_t bytes) {
  return detail::read_flat_buffer<T>(detail::FileContext({"from_flatarray", ": "}), data, bytes);
}

template <detail::Loadable T = AnyArray>
[[nodiscard]] auto load_flatarray(const Path& path) {
  detail::FileSource source("load_flatarray", path);
  return detail::read_flat_file<T>(source);
}

/// Takes all the rest of a binary stream, since a buffer does not say where it ends.
template <detail::Loadable T = AnyArray>
[[nodiscard]] auto load_flatarray(std::istream& stream) {
  detail::StreamSource source("load_flatarray", stream);
  return detail::read_flat_file<T>(source);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

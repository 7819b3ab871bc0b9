// open_memmap and flush: .npy files as views, whatever their size.
#pragma once

#include <ndarray/array/view.hpp>
#include <ndarray/io/any_array.hpp>
#include <ndarray/io/mapping.hpp>
#include <ndarray/io/npy_header.hpp>
#include <ndarray/io/npy_types.hpp>
#include <ndarray/io/sink.hpp>
#include <ndarray/io/source.hpp>
#include <ndarray/loop/overlap.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include <cerrno>

namespace nd {

/// NumPy's "r+", "w+" and "c". For "r", ask for const elements.
enum class MapMode : std::uint8_t { open, create, copy_on_write };

struct MemmapOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  MapMode mode = MapMode::open;
  Shape shape = Shape();   ///< Of the file to create. Another mode checks it, if it is given.
  Order order = Order::C;  ///< Of the file to create.
};

namespace detail {

NDARRAY_NOINLINE inline void create_zeroed_npy(const Path& path, DType type, const MemmapOptions& options) {
  if (options.shape.empty()) fail<ValueError>({"open_memmap: MapMode::create needs a shape"});
  const std::int64_t size = checked_size("open_memmap", options.shape, static_cast<std::size_t>(item_bytes(type)));
  const std::string header = format_npy_header({npy_descr({type}), options.order, options.shape});
  FileSink sink("open_memmap", path);
  sink.write(header.data(), static_cast<std::int64_t>(header.size()));
  sink.extend_to(static_cast<std::int64_t>(header.size()) + size * item_bytes(type));
  sink.finish();
}

/// The elements are writable unless `sharing` says otherwise. `wanted` is null for any type.
NDARRAY_NOINLINE inline AnyArray map_npy(const Path& path, const DType* wanted, system::Sharing sharing,
                                         const MemmapOptions& options) {
  if (system::file_kind(path.string().c_str()) == system::FileKind::special) {
    FileContext("open_memmap", path).fail({"only a regular file can be mapped"});
  }
  if (options.mode == MapMode::create) create_zeroed_npy(path, *wanted, options);
  FileSource source("open_memmap", path, sharing == system::Sharing::write);
  const NpyHeader header = read_npy_header(source);
  const StoredType stored = npy_stored_type(source, header.descr);
  const char* const advice = ", which cannot be mapped; use load";
  if (kind(stored.type) == Kind::other) source.fail({"it holds strings", advice});
  if (stored.swapped) source.fail({"its numbers are in the other byte order", advice});
  if (source.position() % static_cast<std::int64_t>(part_bytes(stored.type)) != 0)
    source.fail({"it holds misaligned data", advice});
  if (wanted != nullptr && *wanted != stored.type) {
    source.fail(
        {"it holds ", dtype_name(stored.type), ", not ", dtype_name(*wanted), ", and a mapping cannot convert"});
  }
  if (!options.shape.empty() && options.shape != header.shape) {
    source.fail({"its shape is ", header.shape, ", not ", options.shape});
  }
  const std::int64_t bytes = stored_count(source, header.shape, stored.bytes) * stored.bytes;
  source.require(bytes, "the data");
  // A write to a hole that the disk cannot fill would kill the program.
  if (sharing == system::Sharing::write && !system::reserve(source.handle(), source.position() + bytes)) {
    source.fail_with_errno("reserve its disk space", errno);
  }
  return Access::make<AnyArray>(map_rest(source, sharing, Layout(header.shape, header.order)), stored.type);
}

}  // namespace detail

/// A view of the elements of a .npy file, which must be of type T. The system reads and writes pages as they are used.
/// With a const T the file is only read.
template <class T>
  requires Number<std::remove_const_t<T>>
[[nodiscard]] View<T> open_memmap(const Path& path, const MemmapOptions& options = {}) {
  using enum detail::system::Sharing;
  constexpr DType type = detail::dtype_of<std::remove_const_t<T>>;
  detail::refuse_bfloat16<std::remove_const_t<T>>();
  const auto sharing = std::is_const_v<T> ? read : options.mode == MapMode::copy_on_write ? copy : write;
  AnyArray mapped = detail::map_npy(path, &type, sharing, options);
  detail::Window& window = detail::Access::window(mapped);
  return detail::Access::make<View<T>>(window.hold, static_cast<T*>(window.data), std::move(window.layout));
}

/// Read-only, in the file's own type.
[[nodiscard]] inline AnyArray open_memmap(const Path& path) {
  return detail::map_npy(path, nullptr, detail::system::Sharing::read, {});
}

/// Waits until what was written to a view of a mapped file is on the disk. Other readers see it without this.
template <Number T>
void flush(const View<T>& view) {
  if (view.size() == 0) return;
  const auto [first, last] = detail::OverlapSearch::bytes_of(detail::operand_of(view));
  if (!detail::system::write_back(first, last)) {
    detail::fail<FileError>({"flush: cannot write: ", std::generic_category().message(errno)});
  }
}

}  // namespace nd

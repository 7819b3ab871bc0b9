// fromfile and tofile: bare elements in this machine's byte order, with no header.
#pragma once

#include <ndarray/io/any_array.hpp>
#include <ndarray/io/blocks.hpp>
#include <ndarray/io/elements.hpp>
#include <ndarray/io/sink.hpp>
#include <ndarray/io/source.hpp>

#include <cstdint>
#include <utility>

#include <istream>
#include <ostream>

namespace nd {

struct FromfileOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  std::int64_t count = -1;  ///< Of elements; -1 for all that remain.
  std::int64_t offset = 0;  ///< The bytes to skip.
};

namespace detail {

/// Moves to the first element, and returns how many to read.
NDARRAY_NOINLINE inline std::int64_t find_raw_elements(Source& source, DType type, const FromfileOptions& options) {
  if (options.count < -1 || options.offset < 0) {
    fail<ValueError>({"fromfile: count is ", options.count, " and offset is ", options.offset,
                      ", but they must be at least -1 and 0"});
  }
  source.skip(options.offset, "the offset");
  if (options.count >= 0) return options.count;
  const std::int64_t bytes = source.available(max_bytes);
  if (bytes % item_bytes(type) != 0) {
    source.fail({"its ", bytes, " bytes are not a whole number of ", dtype_name(type),
                 " elements; check the type, or give count"});
  }
  return bytes / item_bytes(type);
}

template <Stored X>
void write_raw(Sink& sink, const X& x) {
  ElementBlocks blocks(x.data(), layout_of(x), x.itemsize());
  write_blocks(sink, blocks, x.nbytes());
}

inline namespace NDARRAY_TARGET {

template <Number T>
NDArray<T> read_raw(Source& source, const FromfileOptions& options) {
  const std::int64_t count = find_raw_elements(source, dtype_of<T>, options);
  return Access::make<NDArray<T>>(read_numbers(source, {dtype_of<T>}, count, Order::C, dtype_of<T>, nullptr));
}

}  // namespace NDARRAY_TARGET
}  // namespace detail

inline namespace NDARRAY_TARGET {

template <Number T = double>
[[nodiscard]] NDArray<T> fromfile(const Path& path, const FromfileOptions& options = {}) {
  detail::FileSource source("fromfile", path);
  return detail::read_raw<T>(source, options);
}

template <Number T = double>
[[nodiscard]] NDArray<T> fromfile(std::istream& stream, const FromfileOptions& options = {}) {
  detail::StreamSource source("fromfile", stream);
  return detail::read_raw<T>(source, options);
}

/// Writes the elements in C order. If it fails, a file that was there is left whole.
template <ArrayLike X>
  requires Number<ElementOf<X>>
void tofile(const Path& path, X&& x) {
  const auto& values = detail::stored(std::forward<X>(x));
  detail::FileSink sink("tofile", path);
  detail::write_raw(sink, values);
}

template <ArrayLike X>
  requires Number<ElementOf<X>>
void tofile(std::ostream& stream, X&& x) {
  detail::StreamSink sink("tofile", stream);
  detail::write_raw(sink, detail::stored(std::forward<X>(x)));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

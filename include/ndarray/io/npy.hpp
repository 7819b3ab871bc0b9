// save and load: NumPy's .npy files.
#pragma once

#include <ndarray/array/evaluate.hpp>
#include <ndarray/io/npy_read.hpp>
#include <ndarray/io/npy_write.hpp>
#include <ndarray/io/path.hpp>
#include <ndarray/ops/creation.hpp>

#include <istream>
#include <ostream>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// An expression is evaluated before the destination is opened, so one that throws writes nothing.
template <class SinkType, class Destination, class X>
void save_npy(Destination& destination, X&& x) {
  using T = ElementOf<X>;
  static_assert(Number<T>, "nd::save takes arrays of bool, integers, float, double or complex numbers");
  if constexpr (Number<T>) {
    const auto view = as_view(std::forward<X>(x));
    SinkType sink("save", destination);
    write_npy(sink, view.data(), layout_of(view), dtype_of<T>, &write_elements<sizeof(T)>);
  }
}

template <Number T>
NDArray<T> load_npy(Source& source) {
  const NpyHeader header = read_npy_header(source);
  NpyElementReader reader(source, header, dtype_of<T>);
  NDArray<T> result = nd::empty<T>(header.shape, {.order = header.order});
  reader.read_into(result.data());
  return result;
}

}  // namespace nd::detail::inline NDARRAY_TARGET

namespace nd::inline NDARRAY_TARGET {

/// Writes the bytes that np.save would, to exactly `path`. If it fails, a file that was there is left whole.
template <ArrayLike X>
void save(const Path& path, X&& x) {
  detail::save_npy<detail::FileSink>(path, std::forward<X>(x));
}

/// Writes to a binary stream, and flushes it.
template <ArrayLike X>
void save(std::ostream& stream, X&& x) {
  detail::save_npy<detail::StreamSink>(stream, std::forward<X>(x));
}

/// Reads a .npy file whose type is T or casts safely to T. The array has the file's order, C or F.
template <Number T>
[[nodiscard]] NDArray<T> load(const Path& path) {
  detail::FileSource source("load", path);
  return detail::load_npy<T>(source);
}

/// Reads one array from a binary stream, and leaves the stream just past it.
template <Number T>
[[nodiscard]] NDArray<T> load(std::istream& stream) {
  detail::StreamSource source("load", stream);
  return detail::load_npy<T>(source);
}

}  // namespace nd::inline NDARRAY_TARGET

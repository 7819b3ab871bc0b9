// save and load: NumPy's .npy files.
#pragma once

#include <ndarray/io/any_array.hpp>
#include <ndarray/io/npy_read.hpp>
#include <ndarray/io/npy_write.hpp>
#include <ndarray/io/path.hpp>

#include <concepts>
#include <istream>
#include <ostream>
#include <utility>

namespace nd::inline NDARRAY_TARGET {

/// Writes the bytes that np.save would, to exactly `path`. If it fails, a file that was there is left whole.
inline void save(const Path& path, const AnyArray& array) {
  detail::FileSink sink("save", path);
  detail::save_npy(sink, array);
}

/// Writes to a binary stream, and flushes it.
inline void save(std::ostream& stream, const AnyArray& array) {
  detail::StreamSink sink("save", stream);
  detail::save_npy(sink, array);
}

/// An expression is evaluated before the destination is opened, so one that throws writes nothing.
template <class Destination, ArrayLike X>
  requires std::convertible_to<Destination, Path> || std::convertible_to<Destination, std::ostream&>
void save(Destination&& destination, X&& x) {
  detail::refuse_bfloat16<ElementOf<X>>();
  nd::save(std::forward<Destination>(destination), AnyArray(detail::stored(std::forward<X>(x))));
}

/// Reads a .npy file: with no T as an AnyArray, and otherwise as an NDArray<T>, if its type casts safely to T. The
/// array has the file's order, C or F.
template <detail::Loadable T = AnyArray>
[[nodiscard]] auto load(const Path& path) {
  detail::FileSource source("load", path);
  return detail::load_npy<T>(source);
}

/// Reads one array from a binary stream, and leaves the stream just past it.
template <detail::Loadable T = AnyArray>
[[nodiscard]] auto load(std::istream& stream) {
  detail::StreamSource source("load", stream);
  return detail::load_npy<T>(source);
}

}  // namespace nd::inline NDARRAY_TARGET

// Verifying and reading a whole buffer whose root is a FlatArray table.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/io/flatarray_read.hpp>
#include <ndarray/io/flatarray_table.hpp>
#include <ndarray/io/source.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

namespace nd::detail {

NDARRAY_NOINLINE inline const FlatArray& verified_flatarray(const FileContext& file, const void* aligned,
                                                            std::size_t bytes) {
  flatbuffers::Verifier verifier(static_cast<const std::uint8_t*>(aligned), bytes);
  if (!verifier.VerifyBuffer<FlatArray>(nullptr)) file.fail({"it is truncated, corrupt or no FlatArray buffer"});
  return *flatbuffers::GetRoot<FlatArray>(aligned);
}

inline void check_flatbuffer_size(const FileContext& file, std::uint64_t bytes) {
  if (bytes == 0) file.fail({"no data is left to read"});
  if (bytes > longest_flatbuffer) file.fail({"it has 2 GiB or more, which is beyond FlatBuffers' limit"});
}

inline namespace NDARRAY_TARGET {

/// FlatBuffers reads its 32-bit offsets in place, so a buffer that is not aligned for them is copied.
template <Loadable T>
auto read_flat_buffer(const FileContext& file, const void* data, std::size_t bytes) {
  check_flatbuffer_size(file, bytes);
  std::optional<Scratch> copy;
  if (reinterpret_cast<std::uintptr_t>(data) % sizeof(flatbuffers::uoffset_t) != 0) {
    data = std::memcpy(copy.emplace(static_cast<std::int64_t>(bytes)).data(), data, bytes);
  }
  return read_flat_table<T>(file, verified_flatarray(file, data, bytes));
}

template <Loadable T>
auto read_flat_file(Source& source) {
  const std::int64_t bytes = source.available(longest_flatbuffer + 1);
  check_flatbuffer_size(source, static_cast<std::uint64_t>(bytes));
  const Scratch whole(bytes);
  source.read(whole.data(), bytes, "the buffer");
  return read_flat_buffer<T>(source, whole.data(), static_cast<std::size_t>(bytes));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd::detail

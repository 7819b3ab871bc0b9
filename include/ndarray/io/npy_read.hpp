// Reading one array in the .npy format.
#pragma once

#include <ndarray/io/any_array.hpp>
#include <ndarray/io/elements.hpp>
#include <ndarray/io/npy_header.hpp>
#include <ndarray/io/npy_strings.hpp>
#include <ndarray/io/npy_types.hpp>
#include <ndarray/io/source.hpp>

#include <concepts>
#include <string>

namespace nd::detail::inline NDARRAY_TARGET {

template <FileElement T>
NDArray<T> read_npy_elements(Source& source, const NpyHeader& header, const StoredType& stored) {
  if constexpr (Number<T>) {
    return read_numbers_as<T>(source, stored, header.shape, header.order);
  } else {
    require_strings(source, stored, header.shape);
    auto strings = Access::make<NDArray<T>>("load", header.shape, header.order);
    read_strings(source, stored, strings.data(), strings.size());
    return strings;
  }
}

template <FileElement T>
NDArray<T> load_npy(Source& source) {
  const NpyHeader header = read_npy_header(source);
  return read_npy_elements<T>(source, header, npy_stored_type(source, header.descr));
}

/// In the file's own type. It is a template so that it is compiled only if it is used.
template <std::same_as<AnyArray> Result = AnyArray>
Result load_npy(Source& source) {
  const NpyHeader header = read_npy_header(source);
  const StoredType stored = npy_stored_type(source, header.descr);
  if (kind(stored.type) != Kind::other) return read_numbers(source, stored, header.shape, header.order);
  return Access::make<Result>(window_of(read_npy_elements<Deferred<std::string, Result>>(source, header, stored)),
                              stored.type);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

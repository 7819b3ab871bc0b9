// Reading a file's numbers into a new array: the checks, byte order, and conversion to the type asked for.
#pragma once

#include <ndarray/array/ndarray.hpp>
#include <ndarray/core/dtype.hpp>
#include <ndarray/core/layout.hpp>
#include <ndarray/core/storage.hpp>
#include <ndarray/io/any_array.hpp>
#include <ndarray/io/blocks.hpp>
#include <ndarray/io/byte_order.hpp>
#include <ndarray/io/converters.hpp>
#include <ndarray/io/source.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace nd::detail {

/// An element as a file stores it.
struct StoredType {
  DType type;
  bool swapped = false;
  std::int64_t bytes = item_bytes(type);  ///< Strings give their own.
};

/// The number of elements in a shape that a file claims.
NDARRAY_NOINLINE inline std::int64_t stored_count(const FileContext& file, const Shape& shape,
                                                  std::int64_t item_bytes) {
  try {
    return checked_size("load", shape, static_cast<std::size_t>(item_bytes < 1 ? 1 : item_bytes));
  } catch (const ShapeError&) {
    file.fail({"its shape ", shape, " is too large"});
  }
}

[[noreturn]] NDARRAY_COLD inline void fail_unsafe_cast(const FileContext& file, DType stored, DType wanted) {
  const char* name = dtype_name(stored);
  if (kind(stored) == Kind::other)
    file.fail({"it holds ", name, ", not ", dtype_name(wanted), "; load it as std::string"});
  if (kind(wanted) == Kind::other) file.fail({"it holds ", name, ", not strings"});
  file.fail({"it holds ", name, ", which does not cast safely to ", dtype_name(wanted), "; load it as ", name,
             " and use astype"});
}

inline namespace NDARRAY_TARGET {

/// Storage with the numbers that come next in `source`. Every check comes before the allocation. `convert` is null
/// if the types are the same.
NDARRAY_NOINLINE inline Hold read_numbers(Source& source, const StoredType& stored, const Shape& shape, Order order,
                                          DType wanted, ConvertElements convert) {
  if (!casts_safely(stored.type, wanted)) fail_unsafe_cast(source, stored.type, wanted);
  const std::int64_t size = stored_count(source, shape, item_bytes(wanted));
  source.require(size * stored.bytes, "the data");
  Hold storage(new_buffer("load", shape, order, static_cast<std::size_t>(item_bytes(wanted)), false));

  const bool verbatim = convert == nullptr && !stored.swapped && stored.type != DType::bool_;
  const std::int64_t step = verbatim ? size : block_count(size, stored.bytes);
  const Scratch scratch(convert != nullptr ? step * stored.bytes : 0);
  char* target = static_cast<char*>(storage->data);
  for (std::int64_t left = size; left > 0; left -= step) {
    const std::int64_t count = left < step ? left : step;
    char* block = convert != nullptr ? scratch.data() : target;
    source.read(block, count * stored.bytes, "a block of the data");
    if (stored.type == DType::bool_) normalize_bools(block, count);
    if (stored.swapped) swap_byte_order(block, count * stored.bytes, part_bytes(stored.type));
    if (convert != nullptr) convert(block, target, count);
    target += count * item_bytes(wanted);
  }
  return storage;
}

/// The numbers that come next in `source`, in their own type.
inline AnyArray read_numbers(Source& source, const StoredType& stored, const Shape& shape, Order order) {
  const Hold storage = read_numbers(source, stored, shape, order, stored.type, nullptr);
  return Access::make<AnyArray>(Window(storage, storage->data, Layout(storage->layout)), stored.type);
}

/// The same in T, to which they must cast safely.
template <Number T>
NDArray<T> read_numbers_as(Source& source, const StoredType& stored, const Shape& shape, Order order) {
  return Access::make<NDArray<T>>(
      read_numbers(source, stored, shape, order, dtype_of<T>, converter<T, true>(stored.type)));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd::detail

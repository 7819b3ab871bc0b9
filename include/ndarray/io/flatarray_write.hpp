// Building a FlatArray table.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/io/any_array.hpp>
#include <ndarray/io/block_reader.hpp>
#include <ndarray/io/blocks.hpp>
#include <ndarray/io/flatarray_record.hpp>
#include <ndarray/io/flatarray_table.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace nd::detail {

/// For all but the elements: a record of the highest rank, the table, the root and padding.
inline constexpr std::int64_t flat_table_room = 2048;

/// Writes C order and the machine's byte order: for some types, ND4J's Java reader looks at neither the strides nor the
/// tag. Construction makes every check.
class FlatTableWriter {
 public:
  NDARRAY_NOINLINE FlatTableWriter(const FileContext& file, const AnyArray& array, std::int64_t used_bytes)
      : window_(Access::window(array)), type_(flat_type_to_write(file, array.dtype())) {
    const std::int64_t room = longest_flatbuffer - flat_table_room - used_bytes;
    const std::int64_t count = array.size();
    if (type_.type != DType::str) {
      bytes_ = count * item_bytes(type_.type);
    } else if (count > 0) {
      bytes_ = (count + 1) * 8;
      for (std::int64_t i = 0; i < count && bytes_ <= room; ++i) bytes_ += std::ssize(string_at(i));
    }
    if (bytes_ > room) {
      file.fail({"the shape ", array.shape(), " would take the buffer beyond FlatBuffers' limit of 2 GiB"});
    }
  }

  [[nodiscard]] std::size_t most_bytes() const { return static_cast<std::size_t>(bytes_ + flat_table_room); }

  /// The record goes first. A builder that grows for the elements keeps its spare room, which then holds the table.
  NDARRAY_NOINLINE flatbuffers::uoffset_t add_to(flatbuffers::FlatBufferBuilder& builder) const {
    const auto record = builder.CreateVector(flat_record(window_.layout.shape(), type_.flags));
    flatbuffers::Offset<flatbuffers::Vector<char>> buffer;
    if (bytes_ > 0) {
      char* target = nullptr;
      // ND4J's C++ reader takes the elements in place.
      builder.ForceVectorAlignment(static_cast<std::size_t>(bytes_), 1, 8);
      buffer = builder.CreateUninitializedVector(static_cast<std::size_t>(bytes_), &target);
      if (type_.type == DType::str) {
        write_strings(target);
      } else {
        BlockReader<ElementBlocks>(window_.data, window_.layout, item_bytes(type_.type)).read(target, bytes_);
      }
    }
    const flatbuffers::uoffset_t start = builder.StartTable();
    builder.AddOffset(FlatArray::buffer_field, buffer);
    builder.AddOffset(FlatArray::shape_field, record);
    builder.AddElement<std::int8_t>(FlatArray::byte_order_field, flat_native_byte_order, 0);
    builder.AddElement<std::int8_t>(FlatArray::dtype_field, static_cast<std::int8_t>(type_.code), 0);
    return builder.EndTable(start);
  }

 private:
  [[nodiscard]] const std::string& string_at(std::int64_t index) const {
    return static_cast<const std::string*>(window_.data)[window_.layout.offset_of(index)];
  }

  void write_strings(char* target) const {
    const std::int64_t count = window_.layout.size();
    char* const characters = target + (count + 1) * 8;
    std::size_t end = 0;
    for (std::int64_t i = 0; i <= count; ++i) {
      const std::uint64_t offset = flatbuffers::EndianScalar<std::uint64_t>(end);
      std::memcpy(target + i * 8, &offset, 8);
      if (i < count) end += string_at(i).copy(characters + end, std::string::npos);
    }
  }

  const Window& window_;
  const FlatType& type_;
  std::int64_t bytes_ = 0;
};

/// Gives a builder the recycled memory of arrays, since fresh pages cost more than the copy into them.
class FlatAllocator final : public flatbuffers::Allocator {
 public:
  std::uint8_t* allocate(std::size_t bytes) override { return static_cast<std::uint8_t*>(obtain(bytes)); }
  void deallocate(std::uint8_t* data, std::size_t /*bytes*/) override { give_back(data); }
};

NDARRAY_NOINLINE inline flatbuffers::DetachedBuffer build_flat_buffer(const FileContext& file, const AnyArray& array) {
  const FlatTableWriter writer(file, array, 0);
  flatbuffers::FlatBufferBuilder builder(writer.most_bytes(), new FlatAllocator, true);
  builder.Finish(flatbuffers::Offset<FlatArray>(writer.add_to(builder)));
  return builder.Release();
}

}  // namespace nd::detail

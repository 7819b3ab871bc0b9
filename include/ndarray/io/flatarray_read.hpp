// Reading the elements of a FlatArray table.
#pragma once

#include <ndarray/io/any_array.hpp>
#include <ndarray/io/block_reader.hpp>
#include <ndarray/io/blocks.hpp>
#include <ndarray/io/byte_order.hpp>
#include <ndarray/io/elements.hpp>
#include <ndarray/io/flatarray_record.hpp>
#include <ndarray/io/flatarray_table.hpp>
#include <ndarray/io/source.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace nd::detail {

/// The elements of a verified table, in the order of the result: F if the table has that, and otherwise C.
/// Construction makes every check.
class FlatElements final : public Source {
 public:
  NDARRAY_NOINLINE FlatElements(const FileContext& file, const FlatArray& table) : Source({file.prefix()}) {
    const FlatRecord record = read_flat_record(file, table);
    if (table.byte_order() > 1) fail({"corrupt: its byte order is ", table.byte_order(), ", not 0 or 1"});
    stored = {flat_type_to_read(file, table.dtype(), record.flags), table.byte_order() != flat_native_byte_order};
    shape = record.layout.shape();
    order = !record.layout.contiguous() && record.layout.transposed().contiguous() ? Order::F : Order::C;
    layout_ = order == Order::F ? record.layout.transposed() : record.layout;
    if (const auto* buffer = table.buffer()) {
      data_ = reinterpret_cast<const char*>(buffer->Data());
      left_ = buffer->size();
    }
    if (left_ == 0 && layout_.size() > 0 && table.has_later_fields()) {
      fail({"its data is in chunks, appended or external, as later ND4J schemas allow, which is not supported"});
    }
    if (stored.type == DType::str) {
      check_strings();
    } else {
      check_length(layout_.size() * stored.bytes);
      numbers_.emplace(data_, layout_, stored.bytes);
    }
  }

  NDARRAY_NOINLINE void read_strings(std::string* strings) const {
    for (std::int64_t i = 0; i < layout_.size(); ++i) {
      const std::int64_t place = layout_.offset_of(i);
      const std::int64_t start = string_offset(place);
      strings[i].assign(data_ + (layout_.size() + 1) * 8 + start,
                        static_cast<std::size_t>(string_offset(place + 1) - start));
    }
  }

  StoredType stored{DType::float64};
  Shape shape;
  Order order;

 private:
  void check_length(std::int64_t bytes) const {
    if (left_ != bytes) fail({"corrupt: its shape ", shape, " needs ", bytes, " bytes, but its buffer has ", left_});
  }

  [[nodiscard]] std::int64_t string_offset(std::int64_t index) const {
    const std::int64_t offset = little_endian_at(data_, index);
    return counted_ ? flatbuffers::EndianSwap(offset) : offset;
  }

  /// One offset more than there are strings, then the characters. ND4J copies the offsets from memory, so they are
  /// little-endian whatever the table says. Early versions wrote big-endian ones, after the number of strings.
  void check_strings() {
    const std::int64_t count = stored_count(*this, shape, sizeof(std::string));
    if (count == 0 && left_ == 0) return;
    const std::int64_t offsets = (count + 1) * 8;
    if (left_ < offsets) check_length(offsets);
    counted_ = little_endian_at(data_, 0) != 0;
    if (counted_ && left_ >= offsets + 8 && string_offset(0) == count) {
      data_ += 8;
      left_ -= 8;
    }
    if (string_offset(0) != 0) fail({"corrupt: its first string does not start at 0"});
    for (std::int64_t i = 0; i < count; ++i) {
      const std::int64_t end = string_offset(i + 1);
      if (end < string_offset(i) || end > left_ - offsets) fail({"corrupt: string ", i, " ends at ", end});
    }
    check_length(offsets + string_offset(count));
  }

  std::int64_t fetch(char* target, std::int64_t bytes) override {
    const std::int64_t count = numbers_ ? numbers_->read(target, bytes) : 0;
    left_ -= count;
    return count;
  }

  std::int64_t remaining() override { return left_; }

  Layout layout_;
  const char* data_ = nullptr;
  std::int64_t left_ = 0;
  bool counted_ = false;
  std::optional<BlockReader<ElementBlocks>> numbers_;
};

inline namespace NDARRAY_TARGET {

template <Loadable T>
auto read_flat_elements(FlatElements& elements) {
  if constexpr (Number<T>) {
    return read_numbers_as<T>(elements, elements.stored, elements.shape, elements.order);
  } else if constexpr (std::same_as<T, std::string>) {
    if (elements.stored.type != DType::str) fail_unsafe_cast(elements, elements.stored.type, DType::str);
    auto strings = Access::make<NDArray<T>>("load", elements.shape, elements.order);
    elements.read_strings(strings.data());
    return strings;
  } else {
    if (elements.stored.type == DType::str) return T(read_flat_elements<Deferred<std::string, T>>(elements));
    return read_numbers(elements, elements.stored, elements.shape, elements.order);
  }
}

template <Loadable T>
auto read_flat_table(const FileContext& file, const FlatArray& table) {
  FlatElements elements(file, table);
  return read_flat_elements<T>(elements);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd::detail

// ND4J's FlatArray table, and its codes for element types.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/io/path.hpp>

#include <flatbuffers/flatbuffers.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace nd {

/// The table, for FlatBuffers' own templates: GetRoot, Offset and Verifier.
class FlatArray : public flatbuffers::Table {
 public:
  /// A field's place in the vtable.
  enum Field : flatbuffers::voffset_t { shape_field = 4, buffer_field = 6, dtype_field = 8, byte_order_field = 10 };

  /// Checks the four fields, as generated code would. Those of later schemas are never followed.
  bool Verify(flatbuffers::Verifier& verifier) const {
    return VerifyTableStart(verifier) && VerifyOffset(verifier, shape_field) && verifier.VerifyVector(shape()) &&
           VerifyOffset(verifier, buffer_field) && verifier.VerifyVector(buffer()) &&
           VerifyField<std::int8_t>(verifier, dtype_field, 1) &&
           VerifyField<std::int8_t>(verifier, byte_order_field, 1) && verifier.EndTable();
  }

  [[nodiscard]] const flatbuffers::Vector<std::int64_t>* shape() const {
    return GetPointer<const flatbuffers::Vector<std::int64_t>*>(shape_field);
  }
  [[nodiscard]] const flatbuffers::Vector<std::int8_t>* buffer() const {
    return GetPointer<const flatbuffers::Vector<std::int8_t>*>(buffer_field);
  }
  [[nodiscard]] int dtype() const { return GetField<std::uint8_t>(dtype_field, 0); }
  [[nodiscard]] int byte_order() const { return GetField<std::uint8_t>(byte_order_field, 0); }

  [[nodiscard]] bool has_later_fields() const {
    const int end = flatbuffers::ReadScalar<flatbuffers::voffset_t>(GetVTable());
    for (int field = byte_order_field + 2; field < end; field += 2) {
      if (CheckField(static_cast<flatbuffers::voffset_t>(field))) return true;
    }
    return false;
  }
};

namespace detail {

/// FlatBuffers' offsets have 31 bits.
inline constexpr std::int64_t longest_flatbuffer = (std::int64_t{1} << 31) - 2;

inline constexpr int flat_native_byte_order = std::endian::native == std::endian::big ? 1 : 0;

/// A verifier does not check that a vector's elements are aligned.
inline std::int64_t little_endian_at(const void* values, std::int64_t index) {
  std::int64_t value = 0;
  std::memcpy(&value, static_cast<const char*>(values) + index * 8, 8);
  return flatbuffers::EndianScalar(value);
}

constexpr std::int64_t flat_flag(int bit) { return std::int64_t{1} << bit; }

/// ND4J gives a type twice: as the table's code, and among the flags of the shape record.
struct FlatType {
  DType type;
  int code;
  std::int64_t flags;
};

inline constexpr std::int64_t flat_empty = flat_flag(3);
inline constexpr std::int64_t flat_unsigned = flat_flag(23);

/// Bits 11 to 20 and 22 to 24. The others say how ND4J held the array, or that it is not dense.
inline constexpr std::int64_t flat_type_flags = (flat_flag(21) - flat_flag(11)) | (flat_flag(25) - flat_flag(22));

inline constexpr FlatType flat_types[] = {{DType::bool_, 1, flat_flag(19)},
                                          {DType::float16, 3, flat_flag(12)},
                                          {DType::float32, 5, flat_flag(13)},
                                          {DType::float64, 6, flat_flag(14)},
                                          {DType::int8, 7, flat_flag(15)},
                                          {DType::int16, 8, flat_flag(16)},
                                          {DType::int32, 9, flat_flag(17)},
                                          {DType::int64, 10, flat_flag(18)},
                                          {DType::uint8, 11, flat_flag(15) | flat_unsigned},
                                          {DType::uint16, 12, flat_flag(16) | flat_unsigned},
                                          {DType::uint32, 13, flat_flag(17) | flat_unsigned},
                                          {DType::uint64, 14, flat_flag(18) | flat_unsigned},
                                          {DType::bfloat16, 17, flat_flag(11)},
                                          {DType::str, 50, flat_flag(20)}};

NDARRAY_NOINLINE inline const FlatType& flat_type_to_write(const FileContext& file, DType type) {
  for (const FlatType& known : flat_types) {
    if (known.type == (type == DType::bytes ? DType::str : type)) return known;
  }
  file.fail({"FlatArray has no ", dtype_name(type), "; write the real and imaginary parts"});
}

/// Early versions of ND4J gave an empty array the code of their default type, so there the flags decide.
NDARRAY_NOINLINE inline DType flat_type_to_read(const FileContext& file, int code, std::int64_t flags) {
  static constexpr std::pair<int, const char*> kinds[] = {{1, "sparse"},  {2, "compressed"}, {4, "ragged"},
                                                          {5, "sparse"},  {6, "sparse"},     {7, "sparse"},
                                                          {9, "complex"}, {10, "quantised"}};
  for (const auto& [bit, name] : kinds) {
    if ((flags & flat_flag(bit)) != 0) file.fail({"it holds a ", name, " array, which is not supported"});
  }
  const std::int64_t type_flags = flags & flat_type_flags;
  const bool by_flags = (flags & flat_empty) != 0 && type_flags != 0;
  for (const FlatType& known : flat_types) {
    if (by_flags ? known.flags != type_flags : known.code != code) continue;
    if (type_flags == 0 || type_flags == known.flags) return known.type;
    file.fail({"corrupt: its dtype is ", dtype_name(known.type), ", but the flags of its shape record are ", flags});
  }
  static constexpr std::pair<int, const char*> others[] = {
      {0, "INHERIT"}, {2, "FLOAT8"}, {4, "HALF2"}, {15, "QINT8 (quantised)"}, {16, "QINT16 (quantised)"},
      {51, "UTF16"},  {52, "UTF32"}};
  for (const auto& [other, name] : others) {
    if (code == other) file.fail({"dtype ", name, " is not supported"});
  }
  file.fail({"dtype ", code, " with the flags ", flags, " is not supported"});
}

}  // namespace detail
}  // namespace nd

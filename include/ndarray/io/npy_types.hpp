// NumPy's type strings, such as "<f8" and "|S12".
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/io/elements.hpp>
#include <ndarray/io/path.hpp>

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace nd::detail {

/// The letter of each Kind of number.
inline constexpr char npy_kind_letters[] = "buifc";

inline constexpr char native_byte_order = std::endian::native == std::endian::little ? '<' : '>';

/// NumPy's own limit.
inline constexpr std::int64_t longest_npy_string = (std::int64_t{1} << 31) - 1;

template <class T>
constexpr void refuse_bfloat16() {
  static_assert(!std::same_as<T, Eigen::bfloat16>, "the .npy format has no bfloat16: save nd::astype<float>(x)");
}

/// The bytes of a character: UTF-32 for str.
constexpr std::int64_t character_bytes(DType type) { return type == DType::str ? 4 : 1; }

/// The type string without its byte order: "f8".
NDARRAY_NOINLINE inline std::string npy_type_code(const StoredType& stored) {
  if (kind(stored.type) == Kind::other)
    return join({stored.type == DType::str ? "U" : "S", stored.bytes / character_bytes(stored.type)});
  return join({std::string_view(npy_kind_letters + static_cast<int>(kind(stored.type)), 1), stored.bytes});
}

NDARRAY_NOINLINE inline std::string npy_descr(const StoredType& stored) {
  const bool ordered = stored.bytes > 1 && stored.type != DType::bytes;
  return join({std::string_view(ordered ? &native_byte_order : "|", 1), npy_type_code(stored)});
}

/// The width that follows the letter of a string type, or -1.
NDARRAY_NOINLINE inline std::int64_t npy_string_bytes(const char* digits, DType type) {
  std::int64_t bytes = *digits == 0 ? -1 : 0;
  for (; *digits != 0; ++digits) {
    bytes = bytes * 10 + (*digits - '0') * character_bytes(type);
    if (*digits < '0' || *digits > '9' || bytes > longest_npy_string) return -1;
  }
  return bytes;
}

/// Throws for a type string that is neither a Number's nor a string's, with the type's name where it has one.
NDARRAY_NOINLINE inline StoredType npy_stored_type(const FileContext& file, const std::string& descr) {
  const bool ordered = !descr.empty() && std::strchr("<>|=", descr[0]) != nullptr;
  const bool swapped = descr[0] == (native_byte_order == '<' ? '>' : '<');
  const char* code = descr.c_str() + (ordered ? 1 : 0);
  if (std::strcmp(code, "f2") == 0) return {DType::float16, swapped};
  if (*code == 'U' || *code == 'S') {
    const DType type = *code == 'U' ? DType::str : DType::bytes;
    if (const std::int64_t bytes = npy_string_bytes(code + 1, type); bytes >= 0)
      return {type, swapped && *code == 'U', bytes};
  }
  for (int family = 0; npy_kind_letters[family] != 0; ++family) {
    for (std::size_t bytes = 1; bytes <= 8 && npy_kind_letters[family] == *code; bytes *= 2) {
      const DType type = make_dtype(Kind(family), bytes);
      if (*dtype_name(type) != 0 && npy_type_code({type}) == code) return {type, swapped && bytes > 1};
    }
  }
  static constexpr const char* names[][2] = {{"O", "object"},        {"V", "void"},         {"M8", "datetime64"},
                                             {"m8", "timedelta64"},  {"f12", "longdouble"}, {"f16", "longdouble"},
                                             {"c24", "clongdouble"}, {"c32", "clongdouble"}};
  for (const auto& [prefix, name] : names) {
    if (std::strncmp(code, prefix, std::strlen(prefix)) == 0)
      file.fail({"dtype ", name, " ('", descr, "') is not supported"});
  }
  file.fail({"dtype '", descr, "' is not supported"});
}

}  // namespace nd::detail

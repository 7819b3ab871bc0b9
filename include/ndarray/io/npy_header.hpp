// The header of a .npy file: a magic string, a version, a length and a dictionary. It follows numpy.lib.format.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/core/layout.hpp>
#include <ndarray/io/npy_dictionary.hpp>
#include <ndarray/io/source.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace nd::detail {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// NumPy's own default limit.
inline constexpr std::int64_t longest_npy_header = 10000;

/// The letter of each Kind in a type string.
inline constexpr char npy_kind_letters[] = "buifc";

inline constexpr char native_byte_order = std::endian::native == std::endian::little ? '<' : '>';

constexpr std::int64_t item_bytes(DType type) {
  return static_cast<std::int64_t>(part_bytes(type)) * (kind(type) == Kind::complex ? 2 : 1);
}

/// Throws, saying what a file that starts with these bytes is instead.
[[noreturn]] NDARRAY_COLD inline void fail_not_npy(const FileContext& file, std::string_view start) {
  if (start.empty()) file.fail({"no data is left to read"});
  if (start.starts_with("PK\3\4") || start.starts_with("PK\5\6"))
    file.fail({"it is an .npz (zip) archive, not a .npy file"});
  if (start.starts_with("\x1F\x8B")) file.fail({"it is compressed with gzip, not a .npy file"});
  if (start.starts_with("\x89HDF")) file.fail({"it is an HDF5 file, not a .npy file"});
  if (start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5)
    file.fail({"it is a Python pickle, not a .npy file"});
  if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);
  for (const char character : start) {
    if ((character < ' ' || character > '~') && (character < '\t' || character > '\r')) {
      file.fail({"it is not a .npy file: it does not start with \\x93NUMPY"});
    }
  }
  file.fail({"it is text, not a .npy file"});
}

/// Leaves `source` at the first element.
NDARRAY_COLD inline NpyHeader read_npy_header(Source& source) {
  char magic[npy_magic.size()];
  const std::string_view start(magic, static_cast<std::size_t>(source.read_some(magic, sizeof magic)));
  if (start.empty() || !npy_magic.starts_with(start)) fail_not_npy(source, start);
  unsigned char version[2];
  source.read(version, 2, "the version");
  if (version[0] < 1 || version[0] > 3 || version[1] != 0) {
    source.fail({"format version ", version[0], ".", version[1], " is not one of 1.0, 2.0 and 3.0"});
  }
  unsigned char digits[4] = {};
  source.read(digits, version[0] == 1 ? 2 : 4, "the header's length");
  std::int64_t length = 0;
  for (int i = 3; i >= 0; --i) length = length * 256 + digits[i];
  if (length > longest_npy_header)
    source.fail({"its header has ", length, " bytes; the limit is ", longest_npy_header});
  std::string text(static_cast<std::size_t>(length), ' ');
  source.read(text.data(), length, "the header");
  return NpyDictionaryParser(source, text).parse();
}

/// The type string without its byte order: "f8".
NDARRAY_COLD inline std::string npy_type_code(DType type) {
  return join({std::string_view(npy_kind_letters + static_cast<int>(kind(type)), 1), item_bytes(type)});
}

/// A Number as a file stores it.
struct StoredType {
  DType type;
  bool swapped;
};

/// Throws for a type string that is no Number's, with the type's name where it has one.
NDARRAY_COLD inline StoredType npy_number_type(const FileContext& file, const std::string& descr) {
  const bool ordered = !descr.empty() && std::strchr("<>|=", descr[0]) != nullptr;
  const char* code = descr.c_str() + (ordered ? 1 : 0);
  for (int family = 0; npy_kind_letters[family] != 0; ++family) {
    for (std::size_t bytes = 1; bytes <= 8; bytes *= 2) {
      const DType type = make_dtype(Kind(family), bytes);
      if (*dtype_name(type) == 0 || npy_type_code(type) != code) continue;
      return {type, bytes > 1 && descr[0] == (native_byte_order == '<' ? '>' : '<')};
    }
  }
  static constexpr const char* names[][2] = {{"O", "object"},        {"U", "str"},          {"S", "bytes"},
                                             {"V", "void"},          {"M8", "datetime64"},  {"m8", "timedelta64"},
                                             {"f2", "float16"},      {"f12", "longdouble"}, {"f16", "longdouble"},
                                             {"c24", "clongdouble"}, {"c32", "clongdouble"}};
  for (const auto& [prefix, name] : names) {
    if (std::strncmp(code, prefix, std::strlen(prefix)) == 0)
      file.fail({"dtype ", name, " ('", descr, "') is not supported"});
  }
  file.fail({"dtype '", descr, "' is not supported"});
}

NDARRAY_COLD inline std::string npy_descr(DType type) {
  return join({std::string_view(item_bytes(type) == 1 ? "|" : &native_byte_order, 1), npy_type_code(type)});
}

/// All that precedes the elements, byte for byte as np.save writes it. Version 1.0 has room for any rank.
NDARRAY_COLD inline std::string format_npy_header(const NpyHeader& header) {
  constexpr std::size_t alignment = 64;
  constexpr std::size_t preamble = npy_magic.size() + 4;
  // NumPy leaves space for the slowest axis to reach this many digits, so that a file can grow in place.
  constexpr std::size_t growth_digits = 21;
  const bool fortran = header.order == Order::F;
  std::string text = join({"{'descr': '", header.descr, "', 'fortran_order': ", fortran ? "True" : "False",
                           ", 'shape': ", header.shape, ", }"});
  if (!header.shape.empty()) text.append(growth_digits - join({header.shape[fortran ? -1 : 0]}).size(), ' ');
  text.append(alignment - (preamble + text.size() + 1) % alignment, ' ');
  const std::size_t length = text.size() + 1;
  const char version_and_length[] = {1, 0, static_cast<char>(length % 256), static_cast<char>(length / 256)};
  return join({npy_magic, std::string_view(version_and_length, 4), text, "\n"});
}

}  // namespace nd::detail

// The header of a .npy file: a magic string, a version, a length and a dictionary. It follows numpy.lib.format.
#pragma once

#include <ndarray/core/layout.hpp>
#include <ndarray/io/npy_dictionary.hpp>
#include <ndarray/io/source.hpp>

#include <cstddef>
#include <cstdint>

#include <string>
#include <string_view>

namespace nd::detail {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// NumPy's own default limit.
inline constexpr std::int64_t longest_npy_header = 10000;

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
NDARRAY_NOINLINE inline NpyHeader read_npy_header(Source& source) {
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

/// All that precedes the elements, byte for byte as np.save writes it. Version 1.0 has room for any rank.
NDARRAY_NOINLINE inline std::string format_npy_header(const NpyHeader& header) {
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

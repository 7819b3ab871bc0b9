// What the file tests share.
#pragma once

#include <ndarray/io.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace io_test {

/// A file that NumPy wrote: see make_fixtures.py beside it.
inline std::string fixture(const std::string& name) { return NDARRAY_TEST_DATA "/" + name; }

inline std::string contents(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

/// Like a pipe, it cannot tell its length.
struct Unseekable : std::stringbuf {
  using std::stringbuf::stringbuf;
  pos_type seekoff(off_type, std::ios::seekdir, std::ios::openmode) override { return -1; }
};

inline std::string with_header(const std::string& dictionary, const std::string& data = "") {
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(dictionary.size() % 256) +
         static_cast<char>(dictionary.size() / 256) + dictionary + data;
}

template <class X>
std::string saved(X&& x) {
  std::ostringstream stream;
  nd::save(stream, std::forward<X>(x));
  return stream.str();
}

/// The elements in C order.
template <class X>
std::vector<nd::ElementOf<X>> values(const X& x) {
  return {x.begin(), x.end()};
}

/// The message of the FileError that `action` throws.
template <class Action>
std::string file_error(Action action) {
  try {
    static_cast<void>(action());
  } catch (const nd::FileError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace io_test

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

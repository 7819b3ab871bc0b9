#include "support.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cstdint>
#include <cstring>
#include <random>

using namespace io_test;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string with_shape(const std::string& shape) {
  return with_header("{'descr': '<f8', 'fortran_order': False, 'shape': " + shape + "}", std::string(16, '\0'));
}

template <class Buffer = std::stringbuf>
std::string load_error(const std::string& bytes, std::ios::iostate exceptions = std::ios::goodbit) {
  Buffer buffer(bytes);
  std::istream stream(&buffer);
  stream.exceptions(exceptions);
  return file_error([&] { return nd::load<double>(stream); });
}

}  // namespace

TEST_CASE("a file that is refused is named, with what it holds") {
  const std::pair<const char*, const char*> cases[] = {
      {"cube.npy", "it holds int16, which does not cast safely to uint8; load it as int16 and use astype"},
      {"object.npy", "dtype object ('|O') is not supported"},
      {"structured.npy", "it holds a structured array, which is not supported; save each field by itself"},
      {"str.npy", "it holds str, not uint8; load it as std::string"},
      {"float16.npy", "it holds float16, which does not cast safely to uint8; load it as float16 and use astype"},
      {"datetime.npy", "dtype datetime64 ('<M8[s]') is not supported"},
      {"archive.npz", "it is an .npz (zip) archive, not a .npy file"},
      {"table.txt", "it is text, not a .npy file"},
      {"missing.npy", "cannot open: No such file or directory"},
      {"", "cannot read: Is a directory"}};
  for (const auto& [name, cause] : cases) {
    const std::string path = fixture(name);
    CHECK(file_error([&] { return nd::load<std::uint8_t>(path); }) == "load: '" + path + "': " + cause);
  }
}

TEST_CASE("a corrupt header gets its cause") {
  std::string many_axes = "(";
  for (int axis = 0; axis < 65; ++axis) many_axes += "1,";
  const std::pair<std::string, const char*> cases[] = {
      {"", "no data is left to read"},
      {"\1\2\3\4\5\6\7", "does not start with \\x93NUMPY"},
      {"\x1F\x8B\x08", "gzip"},
      {std::string("\x93NUMPY\4\0", 8), "format version 4.0"},
      {std::string("\x93NUMPY\2\0\xFF\xFF\xFF\xFF", 12), "its header has 4294967295 bytes; the limit is 10000"},
      {with_header("[]"), "expected '{' at character 0"},
      {with_header("{'descr"), "expected a closing quote"},
      {with_header("{'descr': '<f8', 'shape': ()}"), "the key 'fortran_order' is missing"},
      {with_header("{'fortran_order': 0}"), "expected True or False"},
      {with_header("{'descr': '<i3', 'fortran_order': False, 'shape': ()}"), "dtype '<i3' is not supported"},
      {with_shape("(2,), 'shape': (1,)"), "the key 'shape' is unknown or repeated"},
      {with_shape("(2,), 'extra': 1"), "the key 'extra' is unknown or repeated"},
      {with_shape("(2,)} {"), "expected the end"},
      {with_shape("(2)"), "expected ','"},
      {with_shape("(1, 2.0)"), "expected ','"},
      {with_shape("(-2,)"), "expected an extent of 0 or more"},
      {with_shape(many_axes + ")"), "more than 64 axes"},
      {with_shape("(18446744073709551618,)"), "too large"},
      {with_shape("(4294967296, 4294967296)"), "too large"},
      {with_shape("(0, 4294967296, 4294967296)"), "too large"},
      {with_shape("(1000000000000000,)"), "truncated: the data needs 8000000000000000 bytes, but only 16 remain"}};
  for (const auto& [bytes, cause] : cases) {
    CHECK_THAT(load_error(bytes), ContainsSubstring(cause));
    CHECK_THAT(load_error<Unseekable>(bytes), ContainsSubstring(cause));
  }
}

TEST_CASE("a file cut short anywhere is reported as truncated") {
  const std::string whole = contents(fixture("cube.npy"));
  for (std::size_t size = 1; size < whole.size(); ++size) {
    CAPTURE(size);
    CHECK_THAT(load_error(whole.substr(0, size)), ContainsSubstring("truncated"));
    CHECK_THAT(load_error<Unseekable>(whole.substr(0, size), std::ios::failbit), ContainsSubstring("truncated"));
  }
}

TEST_CASE("a damaged header either loads or throws a FileError") {
  const std::string whole = contents(fixture("cube.npy"));
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes = whole;
    bytes[random() % 80] = static_cast<char>(random());
    CHECK_NOTHROW(load_error(bytes));
  }
}

TEST_CASE("headers load as other writers spell them") {
  std::istringstream stream(with_header("{\"shape\":(1L,2L,),\t\"fortran_order\":True,\"descr\":\"u1\"}", "\7\11"));
  const auto array = nd::load<double>(stream);
  CHECK(array.shape() == nd::Shape{1, 2});
  CHECK(values(array) == std::vector<double>{7, 9});
}

TEST_CASE("every bool byte other than 0 is true") {
  std::string data;
  for (int i = 0; i < 259; ++i) data += static_cast<char>(i);
  std::istringstream stream(with_header("{'descr': '|b1', 'fortran_order': False, 'shape': (259,)}", data));
  const auto array = nd::load<bool>(stream);
  for (char& byte : data) byte = byte != 0 ? 1 : 0;
  CHECK(std::memcmp(array.data(), data.data(), data.size()) == 0);
}

TEST_CASE("a stream of unknown length gives each of its arrays") {
  auto large = nd::empty<double>({500000});
  for (std::int64_t i = 0; i < large.size(); ++i) large.data()[i] = static_cast<double>(i);
  Unseekable buffer(saved(large) + contents(fixture("cube.npy")));
  std::istream stream(&buffer);
  const bool same = values(nd::load<double>(stream)) == values(large);
  CHECK(same);
  CHECK(nd::load<double>(stream).shape() == nd::Shape{2, 3, 4});
}

TEST_CASE("a stream that has failed is refused") {
  std::fstream stream(fixture("missing.npy"), std::ios::in);
  CHECK_THAT(file_error([&] { return nd::load<double>(stream); }), ContainsSubstring("load: stream: it is not open"));
  CHECK_THAT(file_error([&] { nd::save(stream, nd::empty<double>({0})); }),
             ContainsSubstring("save: stream: it is not open"));
}

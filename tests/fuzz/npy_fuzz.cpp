// Any bytes either load or throw a FileError, and what loads is saved in a form that loads and saves unchanged.
#include <ndarray/io.hpp>

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

#include "io/support.hpp"

namespace {

template <class T, class Buffer>
std::string saved_again(const std::string& bytes) {
  Buffer buffer(bytes);
  std::istream stream(&buffer);
  return io_test::saved(nd::load<T>(stream));
}

template <class T, class Buffer>
void round_trip(const std::string& bytes) {
  std::string first;
  io_test::file_error([&] { first = saved_again<T, Buffer>(bytes); });
  if (!first.empty() && saved_again<T, Buffer>(first) != first) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                      std::size_t size) {  // NOLINT(readability-identifier-naming)
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  round_trip<nd::AnyArray, std::stringbuf>(bytes);
  round_trip<std::complex<double>, io_test::Unseekable>(bytes);
  return 0;
}

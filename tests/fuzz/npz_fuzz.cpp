// Any bytes either open or throw a FileError, and so does each member. What loads survives a round trip.
#include <ndarray/npz.hpp>

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

#include "io/support.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::vector<nd::NamedArray> arrays;
  std::vector<std::string> expected;
  io_test::file_error([&] {
    std::istringstream input(std::string(reinterpret_cast<const char*>(data), size));
    const nd::NpzFile archive = nd::load_npz(input, {.max_decompressed_bytes = 1 << 24});
    for (const std::string& name : archive.files()) {
      if (!archive.contains(name)) std::abort();
      io_test::file_error([&] {
        const nd::AnyArray array = archive[name];
        expected.push_back(io_test::saved(array));
        arrays.emplace_back(array);
      });
    }
  });
  if (arrays.empty()) return 0;
  std::stringstream stream;
  size % 2 == 0 ? nd::savez(stream, arrays) : nd::savez_compressed(stream, arrays);
  const nd::NpzFile copy = nd::load_npz(stream);
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    if (io_test::saved(copy[copy.files().at(i)]) != expected[i]) std::abort();
  }
  return 0;
}

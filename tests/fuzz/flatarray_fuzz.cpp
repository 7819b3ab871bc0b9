// Any bytes either load or throw a FileError, and what loads is written in a form that loads and is written unchanged.
#include <ndarray/flatarray.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "io/support.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  nd::AnyArray array;
  if (io_test::file_error([&] { array = nd::from_flatarray(data, size); }) != "no error") return 0;
  const auto first = nd::to_flatarray(array);
  const auto second = nd::to_flatarray(nd::from_flatarray(first.data(), first.size()));
  if (!std::ranges::equal(std::span(first.data(), first.size()), std::span(second.data(), second.size()))) std::abort();
  // The other extents of an empty array may be too large for a wider type.
  if (array.size() > 0 && !array.holds<std::string>() &&
      nd::from_flatarray<double>(data, size).shape() != array.shape())
    std::abort();
  return 0;
}

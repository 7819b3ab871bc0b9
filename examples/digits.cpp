// Reads handwritten digits by nearest neighbour: each odd row gets the label of the closest even row.
// Usage: digits [path to a uint8 .npy file whose rows are 64 pixels and a label]
#include <ndarray/io.hpp>
#include <ndarray/ndarray.hpp>

#include <chrono>
#include <cstdint>
#include <exception>
#include <iostream>
#include <string_view>

using nd::_, nd::newaxis, nd::slice;

namespace {

/// For each row of `test`, the number of the nearest row of `train`.
nd::NDArray<std::int64_t> nearest(const nd::NDArray<float>& train, const nd::NDArray<float>& test) {
  const nd::NDArray mean = nd::mean(train, 0);
  const nd::NDArray scale = nd::std(train, 0) + 1;
  const nd::NDArray known = (train - mean) / scale;
  const nd::NDArray unknown = (test - mean) / scale;
  // The differences, 898 x 899 x 64 of them, are summed as they are computed and are never stored.
  return nd::argmin(nd::sum(nd::square(unknown(_, newaxis) - known), 2), 1);
}

void draw(const nd::View<const std::uint8_t>& pixels) {
  constexpr std::string_view shades = " .:-=+*#%@";
  const nd::NDArray image = nd::minimum(pixels.reshape({8, 8}), 16) * 9 >> 4;
  for (int row = 0; row < 8; ++row) {
    for (const std::uint8_t shade : image(row, _)) std::cout << shades[shade] << shades[shade];
    std::cout << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const auto digits = nd::load<std::uint8_t>(argc > 1 ? argv[1] : DIGITS_PATH);
  if (digits.ndim() != 2 || digits.shape()[0] < 2 || digits.shape()[1] != 65) {
    std::cerr << "digits: expected two or more rows of 64 pixels and a label, but the shape is " << digits.shape()
              << '\n';
    return 1;
  }
  const auto train = digits(slice(0, _, 2));
  const auto test = digits(slice(1, _, 2));

  const auto start = std::chrono::steady_clock::now();
  const auto neighbours = nearest(train(_, slice(_, 64)), test(_, slice(_, 64)));
  const nd::NDArray predicted = nd::vectorize([&](std::int64_t row) { return train(row, 64); })(neighbours);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  draw(test(0, slice(_, 64)));
  std::cout << "read as " << int{predicted(0)} << ", labelled " << int{test(0, 64)} << '\n'
            << "instruction set: " << nd::instruction_set() << ", threads: " << nd::get_num_threads() << '\n'
            << "time: " << time.count() << " ms\n"
            << nd::count_nonzero(predicted == test(_, 64)) << " of " << predicted.size() << " correct\n";
} catch (const std::exception& error) {
  std::cerr << "digits: " << error.what() << '\n';
  return 1;
}

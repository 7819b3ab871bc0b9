// Principal components of handwritten digits: how few numbers describe a picture of 64 pixels?
// Usage: components [path to a uint8 .npy file whose rows are 64 pixels and a label]
#include <ndarray/io.hpp>
#include <ndarray/linalg.hpp>

#include <cstdint>
#include <exception>
#include <iostream>

using nd::_, nd::slice;

namespace {

struct Components {
  nd::NDArray<double> mean;
  nd::NDArray<double> axes;    // A column for each component, the most important first.
  nd::NDArray<double> shares;  // Of the variance.
};

/// Each row of `samples` is an observation.
Components analyse(const nd::NDArray<double>& samples) {
  const auto [variances, axes] = nd::linalg::eigh(nd::cov(samples, {.rowvar = false}));
  return {nd::mean(samples, 0), nd::fliplr(axes), nd::flip(variances) / nd::sum(variances)};
}

}  // namespace

int main(int argc, char** argv) try {
  const auto digits = nd::load<std::uint8_t>(argc > 1 ? argv[1] : DIGITS_PATH);
  const nd::NDArray<double> pixels = digits(_, slice(_, 64));
  const auto [mean, axes, shares] = analyse(pixels);

  const std::int64_t count = nd::count_nonzero(nd::cumsum(shares) < 0.9) + 1;
  const auto basis = axes(_, slice(_, count));
  const nd::NDArray scores = nd::matmul(pixels - mean, basis);
  const nd::NDArray restored = nd::matmul(scores, basis.transpose()) + mean;

  std::cout << "shares of the variance: " << nd::round(shares(slice(_, 4)), 3) << '\n'
            << count << " components keep 90% of it\n"
            << "error of the restored pictures: " << nd::linalg::norm(restored - pixels) / nd::linalg::norm(pixels)
            << '\n'
            << "centre of each digit in the first two components:\n";
  for (int digit = 0; digit < 10; ++digit) {
    std::cout << "  " << digit << ": " << nd::round(nd::mean(scores(digits(_, 64) == digit, slice(_, 2)), 0), 1)
              << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << "components: " << error.what() << '\n';
  return 1;
}

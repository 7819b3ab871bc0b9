// The keyword arguments of the Fourier transforms.
#pragma once

#include <ndarray/core/axes.hpp>
#include <ndarray/core/keyword.hpp>
#include <ndarray/core/options.hpp>
#include <ndarray/core/shape.hpp>

#include <cstdint>

namespace nd::fft {

/// Which direction is divided by the length. With `ortho`, both are divided by its square root.
enum class Norm : std::uint8_t { backward, ortho, forward };

struct FftOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// The length of the transform. The input is cut, or padded with zeros, to suit it.
  detail::Keyword<std::int64_t> n = detail::Keyword<std::int64_t>();
  Norm norm = Norm::backward;
};

struct FftnOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// The length along each of the axes, or -1 for the input's.
  Shape s = Shape();
  Norm norm = Norm::backward;
};

struct FrequencyOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// The spacing of the samples.
  Count d = 1;
};

}  // namespace nd::fft

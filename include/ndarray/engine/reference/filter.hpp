// The reference filter: one sum at a time.
#pragma once

#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/lanes.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// Output i is the sum over k of `taps[k] * signal[i + k * gap]`.
template <class T>
struct Filter {
  const T* signal;
  const T* taps;
  std::int64_t width;
  std::int64_t gap;
};

template <class T>
void filter_on(ReferenceEngine /*engine*/, const Filter<T>& filter, T* out, std::int64_t count) {
  for (std::int64_t i = 0; i < count; ++i) {
    out[i] = T{};
    for (std::int64_t k = 0; k < filter.width; ++k)
      out[i] = lane::add(out[i], lane::multiply(filter.taps[k], filter.signal[i + k * filter.gap]));
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

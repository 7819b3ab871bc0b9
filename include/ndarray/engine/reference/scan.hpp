// The reference scan: one element at a time.
#pragma once

#include <ndarray/engine/engines.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// Contiguous elements as `outer` blocks of `length` rows of `inner` columns. A scan runs down each column.
struct ScanShape {
  std::int64_t outer;
  std::int64_t length;
  std::int64_t inner;
  bool last_only;         // Each block of the output is one row, the last.
  std::int64_t step = 1;  // Between the elements of the input. It is 1 unless there is one column.
};

template <class Op, class T>
void scan_on(ReferenceEngine /*engine*/, const Op& op, const T* from, T* out, const ScanShape& shape) {
  for (std::int64_t block = 0; block < shape.outer; ++block) {
    for (std::int64_t column = 0; column < shape.inner; ++column) {
      T total{};
      for (std::int64_t row = 0; row < shape.length; ++row) {
        const std::int64_t at = (block * shape.length + row) * shape.inner + column;
        total = row == 0 ? from[at * shape.step] : static_cast<T>(op(total, from[at * shape.step]));
        out[shape.last_only ? block * shape.inner + column : at] = total;
      }
    }
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The reference search: textbook bisection, one value at a time.
#pragma once

#include <ndarray/core/convert.hpp>
#include <ndarray/core/sort_options.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/ordering.hpp>

#include <cstdint>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {

template <class T, class V>
void search_on(ReferenceEngine /*engine*/, const SortedRow<T>& sorted, const V* values, std::int64_t count, Side side,
               std::int64_t* out) {
  using Element = std::conditional_t<Number<V>, V, const V&>;
  for (std::int64_t i = 0; i < count; ++i) {
    std::int64_t low = 0;
    for (std::int64_t high = sorted.length; low < high;) {
      const std::int64_t middle = low + (high - low) / 2;
      const V& element = cast<Element>(sorted[middle]);
      if (side == Side::left ? precedes(element, values[i]) : !precedes(values[i], element)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    out[i] = low;
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

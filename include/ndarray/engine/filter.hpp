// ArrayEx, the seam between meaning and machine: sliding sums of products.
#pragma once

#include <ndarray/engine/cpu/filter.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/filter.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

namespace ArrayEx {

/// Writes `count` outputs, which overlap nothing. There is at least one tap.
template <class Engine = DefaultEngine, class T>
void filter(const Filter<T>& filter, T* out, std::int64_t count) {
  filter_on(Engine(), filter, out, count);
}

}  // namespace ArrayEx

}  // namespace nd::detail::inline NDARRAY_TARGET

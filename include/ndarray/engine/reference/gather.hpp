// The reference gather, scatter, compress and masked copy: one element at a time.
#pragma once

#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/map.hpp>
#include <ndarray/loop/offsets.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

namespace reference {

/// The offset of pick number `i`.
inline std::int64_t offset_of(const Picks& picks, std::int64_t i) {
  const std::int64_t block = i / picks.after.size();
  return picks.before.offset_of(block / picks.count) + picks.offsets[block % picks.count] +
         picks.after.offset_of(i % picks.after.size());
}

}  // namespace reference

template <class T>
void gather_on(ReferenceEngine /*engine*/, const T* from, const Picks& picks, T* out) {
  for (std::int64_t i = 0; i < picks.size(); ++i) out[i] = from[reference::offset_of(picks, i)];
}

template <class T, class V, class Combine>
void scatter_on(ReferenceEngine /*engine*/, T* to, const Picks& picks, const V* values, std::int64_t step,
                const Combine& combine) {
  for (std::int64_t i = 0; i < picks.size(); ++i) combine(to[reference::offset_of(picks, i)], values[i * step]);
}

template <class T>
void compress_on(ReferenceEngine /*engine*/, const bool* mask, std::int64_t size, const T* from, T* out,
                 std::int64_t /*count*/) {
  for (std::int64_t i = 0; i < size; ++i) {
    if (mask[i]) *out++ = from[i];
  }
}

template <class T>
void copy_where_on(ReferenceEngine /*engine*/, const Operand* operands) {
  reference::Counter at(operands[2].layout->shape());
  do {
    if (at.element<bool>(operands[0])) at.element<T>(operands[2]) = at.element<T>(operands[1]);
  } while (at.advance());
}

inline std::int64_t count_on(ReferenceEngine /*engine*/, const bool* mask, std::int64_t size) {
  std::int64_t count = 0;
  for (std::int64_t i = 0; i < size; ++i) count += mask[i] ? 1 : 0;
  return count;
}

template <class I>
void positions_on(ReferenceEngine /*engine*/, const bool* mask, std::int64_t size, I step, I* out,
                  std::int64_t /*count*/) {
  for (std::int64_t i = 0; i < size; ++i) {
    if (mask[i]) *out++ = i * step;
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// ArrayEx, the seam between meaning and machine: testing values against a set.
#pragma once

#include <ndarray/engine/cpu/membership.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/membership.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace ArrayEx {

/// Sets each output to whether its value equals one of the members, or with `invert`, equals none. There is at least
/// one member, and they may repeat and be in any order.
template <class Engine = DefaultEngine, class T>
NDARRAY_INLINE void mark_members(const Run<T>& values, const Run<T>& members, bool invert, bool* out) {
  mark_members_on(Engine(), values, members, invert, out);
}

}  // namespace ArrayEx
}  // namespace nd::detail::inline NDARRAY_TARGET

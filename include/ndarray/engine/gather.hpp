// ArrayEx, the seam between meaning and machine: moving chosen elements.
#pragma once

#include <ndarray/engine/cpu/compress.hpp>
#include <ndarray/engine/cpu/copy_where.hpp>
#include <ndarray/engine/cpu/gather.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/gather.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {

/// How a scatter changes an element: to `Op()(element, value)`, or to the value if Op is void.
template <class Op = void>
struct Combine {
  template <class T, class V>
  NDARRAY_STEP void operator()(T& element, const V& value) const {
    if constexpr (std::is_void_v<Op>) {
      element = value;
    } else {
      element = static_cast<T>(Op()(static_cast<V>(element), value));
    }
  }

  /// The same for neighbouring elements, which the values do not overlap.
  template <class T, class V>
  NDARRAY_NOINLINE void run(T* elements, const V* values, std::int64_t step, std::int64_t count) const {
    if constexpr (std::is_void_v<Op>) {
      if (step == 1) return void(std::copy_n(values, count, elements));
    }
    for (std::int64_t i = 0; i < count; ++i) (*this)(elements[i], values[i * step]);
  }
};

namespace ArrayEx {

/// Copies the picks to `out`, in order.
template <class Engine = DefaultEngine, class T>
void gather(const T* from, const Picks& picks, T* out) {
  if (picks.size() > 0) gather_on(Engine(), from, picks, out);
}

/// Combines each pick with the next of the values, which are `step` apart and overlap no pick. It goes in order.
template <class Engine = DefaultEngine, class T, class V, class Op>
void scatter(T* to, const Picks& picks, const V* values, std::int64_t step, Combine<Op> combine) {
  if (picks.size() > 0) scatter_on(Engine(), to, picks, values, step, combine);
}

/// `operands` holds a mask, a source and a target, as for `map`. Only the elements where the mask is true are written.
template <class T, class Engine = DefaultEngine>
void copy_where(const Operand* operands) {
  copy_where_on<T>(Engine(), operands);
}

/// How many of the truth values are true.
template <class Engine = DefaultEngine>
std::int64_t count(const bool* mask, std::int64_t size) {
  return count_on(Engine(), mask, size);
}

/// Copies the `count` elements at which the mask is true.
template <class Engine = DefaultEngine, class T>
void compress(const bool* mask, std::int64_t size, const T* from, T* out, std::int64_t count) {
  if (count > 0) compress_on(Engine(), mask, size, from, out, count);
}

/// Writes the `count` positions at which the mask is true, times `step`.
template <class Engine = DefaultEngine, std::same_as<std::int64_t> I>
void positions(const bool* mask, std::int64_t size, I step, I* out, std::int64_t count) {
  if (count > 0) positions_on(Engine(), mask, size, step, out, count);
}

}  // namespace ArrayEx

}  // namespace nd::detail::inline NDARRAY_TARGET

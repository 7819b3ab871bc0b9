// The keys of an argsort. They need not give their values back, and equal values have equal keys.
#pragma once

#include <ndarray/engine/cpu/sort_keys.hpp>
#include <ndarray/engine/cpu/sort_network.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

using Words = Batch<std::int64_t>;

/// Both zeros have one key, and so has every NaN. `flip` is all ones for a descending order, and otherwise zero.
template <class T, class At>
NDARRAY_STEP Words load_tying_keys(const T* values, At at, const Words& flip) {
  using Wide = std::conditional_t<Floating<T>, double, std::conditional_t<sizeof(T) == 8, Plain<T>, std::int64_t>>;
  const auto* plain = reinterpret_cast<const Plain<T>*>(values);
  Batch<Wide> read;
  if constexpr (sizeof(T) == 8) {
    read = load(plain, at);
  } else {
    read = load_widened<Wide>(plain, at);
  }
  const Words bits = xsimd::bitwise_cast<std::int64_t>(read);
  const Words sign(std::numeric_limits<std::int64_t>::lowest());
  if constexpr (Floating<T>) {
    const Words negative = (bits >> 63) ^ flip;
    const Words after_infinity(std::int64_t{0xFFF} << 51);
    return lane::select(xsimd::isnan(read), after_infinity, ((bits & ~sign) ^ negative) - negative);
  } else {
    return (std::is_signed_v<Wide> ? bits : bits ^ sign) ^ flip;
  }
}

/// The bits in which keys can differ: `(key - least) >> unused` has `width` bits.
struct KeyRange {
  std::int64_t least;
  int unused;
  int width;
};

template <class T>
NDARRAY_KERNEL KeyRange write_tying_keys(const T* values, std::int64_t count, bool descending, std::int64_t* keys) {
  const Words flip(descending ? -1 : 0);
  const Words first(load_tying_keys(values, Part{0, 1}, flip).get(0));
  Words least = first;
  Words greatest = first;
  Words changed(0);
  for_each_register<lanes<std::int64_t>>(count, [&]<class At>(At at) NDARRAY_LAMBDA {
    Words read = load_tying_keys(values, at, flip);
    store(keys, at, read);
    if constexpr (std::same_as<At, Part>) read = xsimd::select(first_lanes<std::int64_t>(at.count), read, first);
    least = xsimd::min(least, read);
    greatest = xsimd::max(greatest, read);
    changed |= read ^ first;
  });
  const std::int64_t low = reduce_keys(least, [](const Words& a, const Words& b) { return xsimd::min(a, b); });
  const std::int64_t high = reduce_keys(greatest, [](const Words& a, const Words& b) { return xsimd::max(a, b); });
  const std::int64_t any = reduce_keys(changed, [](const Words& a, const Words& b) { return a | b; });
  const int unused = std::countr_zero(static_cast<std::uint64_t>(any)) % 64;
  return {low, unused,
          static_cast<int>(std::bit_width(static_cast<std::uint64_t>(lane::subtract(high, low)) >> unused))};
}

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

// Real numbers as signed integer keys in the same order, and back again with every bit intact.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/cpu/sort_split.hpp>
#include <ndarray/engine/lanes.hpp>
#include <ndarray/engine/ordering.hpp>

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// Truth values are read as the bytes 0 and 1, and characters as the integers of their size.
template <PlainReal T>
using Plain = std::conditional_t<std::same_as<T, bool>, std::uint8_t, TypeOf<dtype_of<T>>>;

/// The keys of floats rise from -NaN through -0.0 and 0.0 to NaN, and are then turned round so that both kinds of NaN
/// come last.
template <PlainReal T>
class KeyCode {
 public:
  using Key = std::make_signed_t<Unsigned<(sizeof(T) < least_key_bytes ? least_key_bytes : sizeof(T))>>;

  /// Whether keys can lie in the memory of their elements.
  static constexpr bool in_place = sizeof(T) == sizeof(Key);

  explicit KeyCode(bool descending)
      : flip_(static_cast<Key>((descending ? -1 : 0) ^ (std::is_unsigned_v<T> && in_place ? ~greatest : 0))) {}

  /// Returns how many of the values are NaN.
  NDARRAY_KERNEL std::int64_t encode(const T* values, std::int64_t count, Key* keys) const {
    std::int64_t nan_count = 0;
    for_each_register<lanes<Key>>(count, [&, flip = flip_](auto at) NDARRAY_LAMBDA {
      const auto* plain = reinterpret_cast<const Plain<T>*>(values);
      Batch<Key> bits;
      if constexpr (in_place) {
        const auto read = load(plain, at);
        if constexpr (Floating<T>) nan_count += std::popcount(xsimd::isnan(read).mask());
        bits = xsimd::bitwise_cast<Key>(read);
      } else {
        bits = load_widened<Key>(plain, at);
      }
      store(keys, at, (unfold(bits) ^ Batch<Key>(flip)) - Batch<Key>(nan_keys));
    });
    return nan_count;
  }

  NDARRAY_KERNEL void decode(const Key* keys, std::int64_t count, T* values) const {
    if constexpr (in_place) {
      for_each_register<lanes<Key>>(count, [&, flip = flip_](auto at) NDARRAY_LAMBDA {
        store(reinterpret_cast<Plain<T>*>(values), at, xsimd::bitwise_cast<Plain<T>>(bits_of(load(keys, at), flip)));
      });
    } else {
      for (std::int64_t i = 0; i < count; ++i) values[i] = value_of(keys[i]);
    }
  }

  [[nodiscard]] NDARRAY_STEP T value_of(Key key) const {
    if constexpr (Floating<T>) {
      return std::bit_cast<T>(bits_of(key, flip_));
    } else {
      return static_cast<T>(bits_of(key, flip_));
    }
  }

 private:
  static constexpr Key greatest = (std::numeric_limits<Key>::max)();
  static constexpr Key nan_keys = (Key{1} << (Floating<T> ? std::numeric_limits<T>::digits - 1 : 0)) - 1;

  /// From a sign and a magnitude to an ordered integer, or back.
  template <class V>
  NDARRAY_STEP static V unfold(const V& bits) {
    if constexpr (Floating<T>) {
      return bits ^ ((bits >> std::numeric_limits<Key>::digits) & V(greatest));
    } else {
      return bits;
    }
  }

  template <class V>
  NDARRAY_STEP static V bits_of(const V& key, Key flip) {
    return unfold(static_cast<V>(lane::add(key, V(nan_keys)) ^ V(flip)));
  }

  Key flip_;
};

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

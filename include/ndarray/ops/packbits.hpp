// packbits and unpackbits.
#pragma once

#include <ndarray/array/values.hpp>
#include <ndarray/core/keyword.hpp>
#include <ndarray/engine/bits.hpp>
#include <ndarray/ops/axes.hpp>
#include <ndarray/ops/reshape.hpp>

#include <cstdint>
#include <utility>

namespace nd {

/// Whether the first element is the highest bit of its byte, or the lowest.
enum class BitOrder : std::uint8_t { big, little };

struct PackbitsOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  BitOrder bitorder = BitOrder::big;
};

struct UnpackbitsOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// How many bits to keep along the axis or, if negative, to drop from its end.
  detail::Keyword<std::int64_t> count = detail::Keyword<std::int64_t>();
  BitOrder bitorder = BitOrder::big;
};

namespace detail::inline NDARRAY_TARGET {

/// `convert(in, rows, length, new_length, out)` maps the rows of bytes along an axis to rows of `resized(length)`.
template <class Byte, class X, class Resized, class Convert>
auto convert_rows(const char* function, X&& x, std::int64_t axis, const Resized& resized, const Convert& convert) {
  const int along = checked_axis(function, axis, x.ndim());
  const auto rows = packed_as<Byte>(nd::swapaxes(std::forward<X>(x), along, -1));
  Shape shape = rows.shape();
  const std::int64_t length = std::exchange(shape[-1], resized(shape[-1]));
  auto result = Access::make<NDArray<Unsigned<sizeof(Byte)>>>(function, shape, Order::C);
  if (result.size() > 0) {
    convert(reinterpret_cast<const std::uint8_t*>(rows.data()), result.size() / shape[-1], length, shape[-1],
            result.data());
  }
  if (along == shape.size() - 1) return result;
  return nd::eval(nd::swapaxes(result, along, -1));
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// Eight elements to a uint8, with a one for each that is nonzero. The last byte is padded with zeros.
template <ArrayLike X, Integer Axis>
  requires std::integral<ElementOf<X>>
[[nodiscard]] auto packbits(X&& x, Axis axis, const PackbitsOptions& options = {}) {
  return detail::convert_rows<std::conditional_t<sizeof(ElementOf<X>) == 1, ElementOf<X>, bool>>(
      "packbits", std::forward<X>(x), detail::to_index(axis), [](std::int64_t length) { return (length + 7) / 8; },
      [&](const auto* in, std::int64_t rows, std::int64_t length, std::int64_t /*bytes*/, auto* out) {
        detail::pack_bit_rows(in, rows, length, options.bitorder == BitOrder::big, out);
      });
}

template <ArrayLike X>
  requires std::integral<ElementOf<X>>
[[nodiscard]] auto packbits(X&& x, const PackbitsOptions& options = {}) {
  return nd::packbits(nd::ravel(std::forward<X>(x)), 0, options);
}

/// Each uint8 as eight of them, which are zero or one.
template <ArrayLike X, Integer Axis>
  requires std::same_as<ElementOf<X>, std::uint8_t>
[[nodiscard]] auto unpackbits(X&& x, Axis axis, const UnpackbitsOptions& options = {}) {
  const auto resized = [&](std::int64_t length) {
    const std::int64_t count = options.count.value_or(8 * length);
    if (count < -8 * length)
      detail::fail<ValueError>({"unpackbits: count ", count, " drops more than ", 8 * length, " bits"});
    return count < 0 ? 8 * length + count : count;
  };
  return detail::convert_rows<ElementOf<X>>(
      "unpackbits", std::forward<X>(x), detail::to_index(axis), resized,
      [&](const auto* in, std::int64_t rows, std::int64_t length, std::int64_t count, auto* out) {
        detail::unpack_bit_rows(in, rows, length, count, options.bitorder == BitOrder::big, out);
      });
}

template <ArrayLike X>
  requires std::same_as<ElementOf<X>, std::uint8_t>
[[nodiscard]] auto unpackbits(X&& x, const UnpackbitsOptions& options = {}) {
  return nd::unpackbits(nd::ravel(std::forward<X>(x)), 0, options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// From a number to its text. std::to_chars converts; this adds the signs and the padding of Python's % formats.
#pragma once

#include <ndarray/core/config.hpp>
#include <ndarray/core/dtype.hpp>
#include <ndarray/io/text_format.hpp>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

// Each function writes at `out`, where there are `number_room` bytes, and returns the end of what it wrote.
namespace nd::detail::inline NDARRAY_TARGET::text_file {

/// The largest double has 309 digits before its point.
inline constexpr std::size_t digits_room = Field::most_digits + 320;
inline constexpr std::size_t number_room = digits_room + 16;

NDARRAY_STEP char* put(char* out, std::string_view text) {
  for (const char c : text) *out++ = c;
  return out;
}

inline char* insert(char* at, char* end, std::ptrdiff_t count, char filler) {
  if (count <= 0) return end;
  std::memmove(at + count, at, static_cast<std::size_t>(end - at));
  std::memset(at, filler, static_cast<std::size_t>(count));
  return end + count;
}

inline void to_upper_case(char* at, const char* end) {
  for (; at != end; ++at) *at = *at >= 'a' && *at <= 'z' ? static_cast<char>(*at - 'a' + 'A') : *at;
}

/// Widens the number from `first` to `end`, whose digits start at `digits`.
inline char* pad(char* first, char* digits, char* end, const Field& field) {
  const std::ptrdiff_t missing = field.width - (end - first);
  if (missing <= 0) return end;
  if (field.left) return insert(end, end, missing, ' ');
  return field.zeros && field.conversion != 's' ? insert(digits, end, missing, '0') : insert(first, end, missing, ' ');
}

inline char* put_sign(char* out, bool negative, const Field& field) {
  // Arithmetic, since a branch on the sign is often mispredicted.
  *out = static_cast<char>(field.sign + negative * ('-' - field.sign));
  return out + (*out != '\0');
}

/// Ends %s, whose precision cuts the text.
inline char* finish_string(char* first, char* end, const Field& field) {
  return pad(first, first, field.precision >= 0 && field.precision < end - first ? first + field.precision : end,
             field);
}

/// A whole number gets ".0", so that it still looks like a floating one.
template <Floating T, class... Format>
NDARRAY_STEP char* put_shortest(char* out, T value, Format... format) {
  if (std::isnan(value)) return put(out, "nan");
  *out = '-';
  char* const end = std::to_chars(out + std::signbit(value), out + digits_room, std::abs(value), format...).ptr;
  if (std::trunc(value) != value || std::isinf(value)) return end;
  return std::memchr(out, 'e', static_cast<std::size_t>(end - out)) != nullptr ? end : put(end, ".0");
}

/// `%#g` keeps the zeros that `%g` drops.
NDARRAY_NOINLINE inline char* put_alternate(char* out, double size, char conversion, int precision) {
  const int decimals = conversion != 'g' ? precision : precision > 0 ? precision - 1 : 0;
  const auto format = conversion == 'f' ? std::chars_format::fixed : std::chars_format::scientific;
  char* end = std::to_chars(out, out + digits_room, size, format, decimals).ptr;
  if (conversion == 'g') {
    const char* const mark = out + std::string_view(out, end).find('e');
    int exponent = 0;
    std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);
    if (exponent >= -4 && exponent <= decimals) return put_alternate(out, size, 'f', decimals - exponent);
  }
  return decimals > 0 ? end : insert(conversion == 'f' ? end : out + 1, end, 1, '.');
}

/// %f. For most values, the scaled number is an integer that 128 bits round exactly, in a third of the general time.
inline char* put_fixed(char* out, double size, int decimals) {
#ifdef __SIZEOF_INT128__
  if (decimals > 0 && decimals <= 9 && size >= 0x1p-60 && size < 0x1p32) {
    const auto bits = std::bit_cast<std::uint64_t>(size);
    const auto shift = static_cast<unsigned>(1075 - (bits >> 52U));
    std::uint64_t unit = 1;
    for (int i = 0; i < decimals; ++i) unit *= 10;
    const __uint128_t scaled = __uint128_t{(bits << 12U >> 12U) | std::uint64_t{1} << 52U} * unit;
    const __uint128_t to_even = (__uint128_t{1} << (shift - 1)) - 1 + (scaled >> shift & 1U);
    char* end = std::to_chars(out, out + digits_room, static_cast<std::uint64_t>((scaled + to_even) >> shift)).ptr;
    end = insert(out, end, decimals + 1 - (end - out), '0');
    return insert(end - decimals, end, 1, '.');
  }
#endif
  return std::to_chars(out, out + digits_room, size, std::chars_format::fixed, decimals).ptr;
}

NDARRAY_NOINLINE inline char* put_formatted(char* out, double value, const Field& field) {
  const bool whole = field.is_decimal_integer();
  char* const digits = put_sign(out, whole ? value <= -1 : !std::isnan(value) && std::signbit(value), field);
  const double size = std::abs(value);
  const char conversion = lower_case(field.conversion);
  const int precision = field.precision < 0 ? 6 : field.precision;
  char* end = nullptr;
  if (!std::isfinite(value)) {
    end = put(digits, std::isnan(value) ? "nan" : "inf");
  } else if (whole) {
    end = size < 0x1p63 ? std::to_chars(digits, digits + digits_room, static_cast<std::int64_t>(size)).ptr
                        : std::to_chars(digits, digits + digits_room, size, std::chars_format::fixed, 0).ptr;
    end = insert(digits, end, field.precision - (end - digits), '0');
  } else if (field.alternate) {
    end = put_alternate(digits, size, conversion, precision);
  } else if (conversion == 'f') {
    end = put_fixed(digits, size, precision);
  } else {
    const auto format = conversion == 'e' ? std::chars_format::scientific : std::chars_format::general;
    end = std::to_chars(digits, digits + digits_room, size, format, precision).ptr;
  }
  if (conversion != field.conversion) to_upper_case(digits, end);
  return pad(out, digits, end, field);
}

NDARRAY_NOINLINE inline char* put_formatted(char* out, bool negative, std::uint64_t size, const Field& field) {
  char* digits = put_sign(out, negative, field);
  const int base = !field.is_binary() ? 10 : field.conversion == 'o' ? 8 : 16;
  if (field.alternate && base != 10) digits = put(digits, base == 8 ? "0o" : "0x");
  char* end = std::to_chars(digits, digits + digits_room, size, base).ptr;
  end = insert(digits, end, field.precision - (end - digits), '0');
  if (field.conversion == 'X') to_upper_case(out, end);
  return pad(out, digits, end, field);
}

/// T is bool, a 64-bit integer, float or double.
template <class T>
NDARRAY_STEP char* put_number(char* out, T value, const Field& field) {
  if constexpr (Floating<T>) {
    if (field.conversion == '\0') return put_shortest(out, value);
    if (field.conversion != 's') return put_formatted(out, static_cast<double>(value), field);
    const double size = std::abs(static_cast<double>(value));
    const bool fixed = size == 0 || (size >= 1e-4 && size < (sizeof(T) == 4 ? 1e6 : 1e16));
    return finish_string(
        out, put_shortest(out, value, fixed ? std::chars_format::fixed : std::chars_format::scientific), field);
  } else if constexpr (std::same_as<T, bool>) {
    if (field.conversion == 's') return finish_string(out, put(out, value ? "True" : "False"), field);
    return put_number(out, std::uint64_t{value}, field);
  } else {
    const auto bits = static_cast<std::uint64_t>(value);
    const std::uint64_t negative = std::is_signed_v<T> ? bits >> 63U : 0;
    const std::uint64_t size = (bits ^ (0 - negative)) + negative;
    const bool bare = field.is_decimal_integer() && field.sign == '\0' && field.width == 0 && field.precision < 0;
    if (field.conversion == '\0' || bare) {
      *out = '-';  // to_chars would branch on the sign.
      return std::to_chars(out + negative, out + digits_room, size).ptr;
    }
    if (field.conversion == 's') return finish_string(out, std::to_chars(out, out + digits_room, value).ptr, field);
    if (!field.is_decimal_integer() && !field.is_binary()) return put_formatted(out, static_cast<double>(value), field);
    return put_formatted(out, negative != 0, size, field);
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

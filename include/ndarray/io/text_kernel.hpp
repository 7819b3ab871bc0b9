// The fast path of the text reader: ordinary rows, straight from the text. It leaves any other row to text_rows.hpp.
#pragma once

#include <ndarray/core/config.hpp>
#include <ndarray/core/dtype.hpp>
#include <ndarray/io/text_cells.hpp>
#include <ndarray/io/text_numbers.hpp>
#include <ndarray/io/text_table.hpp>
#include <ndarray/loop/operand.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

/// Rows to read, each on one line. The kernel advances `at`, and raises `filled` to the widest row that it read.
struct Run {
  const char* at;
  const char* last;
  void* target;
  std::int64_t most_rows;
  const void* filling;
  std::int64_t filled;
};

/// Reads an integer of up to seven characters with no branch on its sign or length, which no processor can predict.
NDARRAY_STEP const char* read_short_integer(const char* first, const char* last, std::int64_t& value) {
  if (std::endian::native != std::endian::little || last - first < 8) return nullptr;
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::uint64_t word = 0;
  std::memcpy(&word, first, 8);
  word ^= '0' * ones;
  // The next cell waits for the size, so it does not wait for the sign.
  const std::uint64_t others = ((word + 0x76 * ones) | word) & 0x80 * ones;
  const auto size = static_cast<unsigned>(std::countr_zero(others & ~std::uint64_t{0xFF})) / 8;
  const std::int64_t negative = *first == '-';
  if (size == 8 || (others & 0x80) != static_cast<std::uint64_t>(negative) << 7U || size == negative) return nullptr;
  word ^= static_cast<std::uint64_t>(-negative & ('-' ^ '0'));
  // Each step joins neighbouring groups of digits: into twos, fours, and then all eight.
  word <<= 64 - 8 * size;
  word = (word * 10 + (word >> 8U)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16U)) & 0x0000FFFF0000FFFF;
  word = (word * 10000 + (word >> 32U)) & 0xFFFFFFFF;
  value = (static_cast<std::int64_t>(word) ^ -negative) + negative;
  return first + size;
}

/// As read_number, for a file whose decimal mark is `Decimal`. If that is null, a number must have none.
template <char Decimal, Number T>
NDARRAY_STEP const char* read_marked(const char* first, const char* last, T& value) {
  if constexpr (Integer<T>) {
    std::int64_t whole = 0;
    const char* const end = read_short_integer(first, last, whole);
    if (end == nullptr || !fits<T>(whole)) return read_number(first, last, value);
    value = static_cast<T>(whole);
    return end;
  } else if constexpr (Decimal == '.' && Floating<T>) {
    // from_chars would branch on the sign.
    const bool negative = *first == '-';
    if (!is_digit(first[negative])) return read_number(first, last, value);
    using Bits = Unsigned<sizeof(T)>;
    const char* const end = read_number(first + negative, last, value);
    value = std::bit_cast<T>(std::bit_cast<Bits>(value) | Bits{negative} << (8 * sizeof(T) - 1));
    return end;
  } else if constexpr (Decimal == '.') {
    return read_number(first, last, value);
  } else if constexpr (Decimal == ',') {
    constexpr std::ptrdiff_t most = 40;
    char plain[most];
    std::ptrdiff_t size = 0;
    for (char c = *first; size < most && (is_digit(c) || c == ',' || c == '-' || c == '+' || lower_case(c) == 'e');) {
      if (c == ',' && (size == 0 || !is_digit(plain[size - 1]) || !is_digit(first[size + 1]))) return nullptr;
      plain[size] = c == ',' ? '.' : c;
      c = first[++size];
    }
    return size < most && read_number(plain, plain + size, value) == plain + size ? first + size : nullptr;
  } else {
    if constexpr (Floating<T>) {
      // Integers convert several times faster as such. Up to 15 digits they are exact in double, as NumPy reads them.
      std::int64_t whole = 0;
      const char* const end = read_marked<Decimal>(first, last, whole);
      if (end != nullptr && end - first < 16 && *end != '.' && lower_case(*end) != 'e' &&
          (whole != 0 || *first != '-')) {
        value = static_cast<T>(whole);
        return end;
      }
    }
    const char* const end = read_number(first, last, value);
    return end != nullptr && std::memchr(first, '.', static_cast<std::size_t>(end - first)) == nullptr ? end : nullptr;
  }
}

/// Returns the number of rows read.
template <char Decimal, Number T>
NDARRAY_KERNEL std::int64_t read_plain_rows(const Table& table, Run& run) {
  const Dialect dialect = table.dialect;
  const char delimiter = dialect.delimiter;
  const char quote = dialect.quote == '\0' ? '"' : dialect.quote;
  const char marker = dialect.comments.empty() ? '\n' : dialect.comments[0];
  const std::int64_t* const targets = table.targets.data();
  const std::int64_t width = table.width;
  const std::int64_t columns = table.columns();
  const char* const last = run.last;
  T* row = static_cast<T*>(run.target);
  std::int64_t rows = 0;
  for (const char* at = run.at; rows < run.most_rows && at != last; ++rows, row += columns) {
    std::int64_t filled = 0;
    for (std::int64_t column = 0;;) {
      while (*at == ' ') ++at;
      const std::int64_t target = targets[column];
      const bool quoted = *at == quote;
      if (*at == delimiter || is_line_end(*at)) [[unlikely]] {
        if (delimiter == ' ' || (target >= 0 && run.filling == nullptr)) return rows;
        if (target >= 0) row[target] = *static_cast<const T*>(run.filling);
      } else if (target >= 0) [[likely]] {
        if (quoted) [[unlikely]] {
          if (dialect.quote == '\0') return rows;
          ++at;
        }
        at = read_marked<Decimal>(at, last, row[target]);
        if (at == nullptr) return rows;
        filled = column + 1;
      } else {
        if (target == Table::margin || is_blank(*at) || (quoted && dialect.quote == '\0')) return rows;
        for (at += quoted; *at != quote && *at != marker && !(quoted ? is_line_end(*at) : dialect.ends_cell(*at));)
          ++at;
      }
      if (quoted) [[unlikely]] {
        if (*at != quote) return rows;
        ++at;
      }
      if (++column == width) break;
      if (*at != delimiter) [[unlikely]] {
        while (*at == ' ') ++at;
        if (!dialect.parts(*at)) return rows;
      }
      ++at;
    }
    while (*at == ' ' || *at == delimiter) ++at;
    if (!is_line_end(*at) || filled == 0) return rows;
    run.at = at = next_line(at, last);
    run.filled = larger(run.filled, filled);
  }
  return rows;
}

template <Number T>
std::int64_t read_plain_rows(const Table& table, Run& run) {
  if constexpr (std::integral<T>) {
    return read_plain_rows<'.', T>(table, run);
  } else {
    const char decimal = table.dialect.marks.decimal;
    return decimal == '.'   ? read_plain_rows<'.', T>(table, run)
           : decimal == ',' ? read_plain_rows<',', T>(table, run)
                            : read_plain_rows<'\0', T>(table, run);
  }
}

/// All that the reader knows of the element type.
struct Elements {
  std::size_t bytes;
  bool (*read_cell)(std::string_view plain, void* target);
  std::int64_t (*read_plain_rows)(const Table& table, Run& run);
};

template <Number T>
inline constexpr Elements elements_of{sizeof(T), &read_cell<T>, &read_plain_rows<T>};

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

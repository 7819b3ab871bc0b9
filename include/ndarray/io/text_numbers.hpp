// From the text of a cell to a number. std::from_chars converts; this only brings other spellings to its own.
#pragma once

#include <ndarray/core/config.hpp>
#include <ndarray/core/convert.hpp>
#include <ndarray/core/dtype.hpp>

#include <charconv>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <system_error>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

inline constexpr std::size_t npos = std::string_view::npos;

// Those of <cctype> follow the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

inline bool equals_any_case(std::string_view text, std::string_view lower) {
  if (text.size() != lower.size()) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (lower_case(text[i]) != lower[i]) return false;
  }
  return true;
}

/// How a file spells its numbers.
struct Marks {
  char decimal = '\0';  // Null until a cell shows it.
  char thousands = '\0';
  bool usual_groups = true;  // The other mark, an apostrophe or a no-break space may part thousands.
  bool space_groups = true;  // So may a plain space, if the usual ones may.
  bool assumed = false;      // Only custom says that the point is the decimal mark.
};

/// The size of the thousands separator that `text` starts with, or 0.
inline std::size_t separator_size(std::string_view text, const Marks& marks) {
  if (text.empty()) return 0;
  if (marks.thousands != '\0' && text[0] == marks.thousands) return 1;
  if (marks.usual_groups) {
    if (text[0] == other_mark(marks.decimal) || text[0] == '\'' || (text[0] == ' ' && marks.space_groups)) return 1;
  } else if (marks.thousands != ' ' && marks.thousands != '\'') {
    return 0;
  }
  // The no-break, narrow and thin spaces, and the typographic apostrophe.
  for (const std::string_view wide : {"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89", "\xE2\x80\x99"}) {
    if (text.starts_with(wide)) return wide.size();
  }
  return 0;
}

/// Writes `cell` with a decimal point and no groups. False if its marks are not where a number has them.
inline bool respell(std::string_view cell, const Marks& marks, std::string& plain) {
  plain.clear();
  if (constexpr std::string_view minus = "\xE2\x88\x92"; cell.starts_with(minus)) {
    plain += '-';
    cell.remove_prefix(minus.size());
  } else if (cell.starts_with('-') || cell.starts_with('+')) {
    plain += cell[0];
    cell.remove_prefix(1);
  }
  const auto take_digits = [&] {
    std::size_t count = 0;
    while (count < cell.size() && is_digit(cell[count])) ++count;
    plain += cell.substr(0, count);
    cell.remove_prefix(count);
    return count;
  };
  const bool zero_first = cell.starts_with('0');
  const std::size_t leading = take_digits();
  const std::string_view separator = cell.substr(0, separator_size(cell, marks));
  if (!separator.empty()) {
    if (leading == 0 || leading > 3 || zero_first || cell.find_first_of("eE") != npos) return false;
    while (cell.starts_with(separator)) {
      cell.remove_prefix(separator.size());
      if (take_digits() != 3) return false;
    }
  }
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (cell[i] == other_mark(marks.decimal)) return false;
    // A comma at either end of the digits is more likely a delimiter.
    if (cell[i] == ',' &&
        (plain.empty() || !is_digit(plain.back()) || i + 1 == cell.size() || !is_digit(cell[i + 1]))) {
      return false;
    }
    plain += cell[i] == ',' ? '.' : cell[i];
  }
  return true;
}

/// Whether a number that no floating type can hold is too large, and not too small.
NDARRAY_NOINLINE inline bool overflows(std::string_view number) {
  const std::string_view digits = number.substr(0, number.find_first_of("eE"));
  const std::size_t point = digits.find('.') == npos ? digits.size() : digits.find('.');
  const auto places = static_cast<std::int64_t>(point - digits.find_first_of("123456789"));
  std::string_view exponent = number.substr(digits.size() + (digits.size() < number.size() ? 1 : 0));
  if (exponent.starts_with('+')) exponent.remove_prefix(1);
  std::int64_t power = 0;
  if (std::from_chars(exponent.data(), exponent.data() + exponent.size(), power).ec == std::errc::result_out_of_range) {
    return !exponent.starts_with('-');
  }
  return power > -places;
}

inline bool read_truth(std::string_view text, bool& value) {
  value = equals_any_case(text, "true");
  return value || equals_any_case(text, "false");
}

/// Reads the number that starts at `first`, and returns its end. Null if there is none, or T cannot hold the integer.
template <Number T>
NDARRAY_STEP const char* read_number(const char* first, const char* last, T& value) {
  if constexpr (Complex<T>) {
    const bool bracket = first != last && *first == '(';
    Real<T> real = 0;
    Real<T> imaginary = 0;
    first = read_number(first + bracket, last, real);
    if (first == nullptr) return nullptr;
    if (first != last && *first == 'j') {
      value = T(0, real);
      ++first;
    } else {
      if (first != last && (*first == '+' || *first == '-')) {
        // NumPy has written 1+-2j.
        first = read_number(first + (*first == '+' && last - first > 1 && first[1] == '-'), last, imaginary);
        if (first == nullptr || first == last || *first != 'j') return nullptr;
        ++first;
      }
      value = T(real, imaginary);
    }
    return !bracket ? first : first != last && *first == ')' ? first + 1 : nullptr;
  } else if constexpr (Half<T> || std::same_as<T, bool>) {
    std::conditional_t<Half<T>, double, std::int64_t> wide = 0;
    first = read_number(first, last, wide);
    value = cast<T>(wide);
    return first;
  } else {
    if (last - first > 1 && *first == '+' && first[1] != '-') ++first;
    const auto [end, error] = std::from_chars(first, last, value);
    if (error == std::errc()) [[likely]]
      return end;
    if constexpr (Floating<T>) {
      if (error == std::errc::result_out_of_range) {
        value = overflows({first, end}) ? std::numeric_limits<T>::infinity() : 0;
        if (*first == '-') value = -value;
        return end;
      }
    }
    return nullptr;
  }
}

/// Reads all of `plain` into a T at `target`.
template <Number T>
bool read_cell(std::string_view plain, void* target) {
  T& value = *static_cast<T*>(target);
  if constexpr (std::same_as<T, bool>) {
    if (read_truth(plain, value)) return true;
  }
  return !plain.empty() && read_number(plain.data(), plain.data() + plain.size(), value) == plain.data() + plain.size();
}

/// Whether `cell` is a number of any type when `decimal` is the decimal mark.
inline bool is_number_with(char decimal, std::string_view cell, Marks marks) {
  if (marks.decimal == other_mark(decimal)) return false;
  marks.decimal = decimal;
  std::complex<double> value;
  if (decimal == '.' && read_cell<std::complex<double>>(cell, &value)) return true;
  std::string plain;
  return respell(cell, marks, plain) && read_cell<std::complex<double>>(plain, &value);
}

inline bool has_mark(std::string_view cell) { return cell.find('.') != npos || cell.find(',') != npos; }

/// The decimal mark that alone makes `cell` a number, or null.
inline char proven_mark(std::string_view cell, const Marks& marks) {
  if (!has_mark(cell)) return '\0';
  const bool point = is_number_with('.', cell, marks);
  return point == is_number_with(',', cell, marks) ? '\0' : point ? '.' : ',';
}

inline bool is_number(std::string_view cell, const Marks& marks) {
  return is_number_with('.', cell, marks) || is_number_with(',', cell, marks);
}

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

// Cells that are not numbers: markers of missing values, names, and what may be a mistyped number.
#pragma once

#include <ndarray/core/config.hpp>
#include <ndarray/io/text_numbers.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : 2);
  }
  return text;
}

/// Text from a file as a message shows it: quoted, short, and in printable ASCII.
NDARRAY_NOINLINE inline std::string excerpt(std::string_view text) {
  constexpr std::size_t most = 40;
  std::string shown = "'";
  for (const char c : text.substr(0, most)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~') {
      shown += c;
    } else if (c == '\t') {
      shown += "\\t";
    } else {
      shown += {'\\', 'x', "0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16]};
    }
  }
  return shown + (text.size() > most ? "...'" : "'");
}

/// What a spreadsheet writes for a formula with no value, in English and in some other languages.
inline bool is_spreadsheet_error(std::string_view cell) {
  if (!cell.starts_with('#')) return false;
  if (cell.size() > 4 && cell.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_/0", 1) == cell.size() - 1 &&
      cell.ends_with('!'))
    return true;
  for (const std::string_view error : {"#N/A", "#NAME?", "#NA", "#NV", "#N/D", "#N/B", "#NOM?"}) {
    if (cell == error) return true;
  }
  return false;
}

/// What a spreadsheet shows for a number that is too wide for its column.
inline bool is_overflow_mark(std::string_view cell) { return cell.size() >= 3 && cell.find_first_not_of('#') == npos; }

inline bool is_missing_marker(std::string_view cell) {
  for (const std::string_view marker :
       {"na", "n/a", "n.a.", "<na>", "null", "none", "-", "--", "?", ".", "\\n", "\xE2\x80\x93", "\xE2\x80\x94"}) {
    if (equals_any_case(cell, marker)) return true;
  }
  return is_spreadsheet_error(cell);
}

enum class Look : std::uint8_t {
  blank,
  number,
  missing,
  figure,  // Digits and hardly a letter: a typo, a date, `$5`.
  vague,   // As likely a value as a name: `2theta`, `12kg`, `error`.
  prose,   // Words after digits: `2024 sales report`.
  name,
};

inline Look look_of_text(std::string_view cell) {
  std::size_t first_digit = npos;
  int words = 0;
  int longest = 0;
  bool letter_first = false;
  for (std::size_t i = 0, run = 0; i < cell.size(); ++i) {
    // In UTF-8, the symbols and punctuation start with C2 or E2.
    const auto byte = static_cast<unsigned char>(lower_case(cell[i]));
    if (byte >= 0x80 && byte < 0xC0) continue;
    const bool letter = (byte >= 'a' && byte <= 'z') || (byte > 0xC2 && byte != 0xE2);
    run = letter ? run + 1 : 0;
    if (run == 3 && words < 2) ++words;
    if (run > 0 && longest < 2) longest = static_cast<int>(run);
    letter_first = letter_first || (letter && first_digit == npos);
    if (is_digit(cell[i]) && first_digit == npos) first_digit = i;
  }
  if (first_digit == npos) {
    for (const std::string_view failure : {"err", "error", "missing", "invalid", "failed", "unknown", "n.d."}) {
      if (equals_any_case(cell, failure)) return Look::vague;
    }
    return cell.starts_with("##") || (cell.starts_with('#') && cell.ends_with('!')) ? Look::vague : Look::name;
  }
  const bool mistyped_digit = longest == 1 && (cell.find_first_of(".,") != npos || cell[0] == 'O' || cell[0] == 'l') &&
                              cell.find_first_not_of("0123456789.,", 1) == npos && cell.size() > 2;
  if (letter_first && !mistyped_digit) return Look::name;
  return words == 2 ? Look::prose : longest == 2 ? Look::vague : Look::figure;
}

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

// Splitting text into rows and cells: delimiters, quotes, padding and comments.
#pragma once

#include <ndarray/core/config.hpp>
#include <ndarray/io/text_numbers.hpp>
#include <ndarray/io/text_words.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// Every `text` here is whole lines, so a search for the end of a line needs no other bound.
namespace nd::detail::inline NDARRAY_TARGET::text_file {

struct Dialect {
  char delimiter = '\0';  // A space stands for any run of blanks.
  char quote = '"';
  std::string_view comments = "#";
  Marks marks;

  [[nodiscard]] bool parts(char c) const { return delimiter == ' ' ? is_blank(c) : c == delimiter; }
  [[nodiscard]] bool ends_cell(char c) const { return parts(c) || is_line_end(c); }
  [[nodiscard]] bool pads(char c) const { return is_blank(c) && (c != delimiter || c == ' '); }
};

inline const char* line_end(const char* at) {
  while (!is_line_end(*at)) ++at;
  return at;
}

/// `at` is a line's end.
inline const char* next_line(const char* at, const char* last) {
  return at + (*at == '\r' && at + 1 != last && at[1] == '\n' ? 2 : 1);
}

/// Whether a comment's marker starts `text`, and is not the start of a spreadsheet's `#N/A` or `####`.
inline bool starts_comment(std::string_view text, const Dialect& dialect) {
  if (dialect.comments.empty() || !text.starts_with(dialect.comments)) return false;
  const std::string_view word = text.substr(0, text.substr(0, 256).find_first_of(",;|\t\r\n "));
  if (word.size() == text.size() || !word.starts_with('#')) return true;
  if (is_spreadsheet_error(word)) return false;
  const bool delimited = text[word.size()] != ' ' && !is_line_end(text[word.size()]);
  return !delimited || !((word.size() >= 3 && word.ends_with('!')) || is_overflow_mark(word));
}

struct Row {
  enum class Kind : std::uint8_t { cells, empty, comment, open_quote, stray_quote };

  Kind kind = Kind::empty;
  std::vector<std::string_view> cells;  // Without padding or outer quotes.
  std::size_t size = 0;                 // In bytes, with the line's end.
  std::int64_t lines = 0;

  [[nodiscard]] std::int64_t width() const { return static_cast<std::int64_t>(cells.size()); }
  [[nodiscard]] std::string_view operator[](std::int64_t column) const {
    return column >= 0 && column < width() ? cells[static_cast<std::size_t>(column)] : std::string_view();
  }
  /// The width without the blank cells at the end.
  [[nodiscard]] std::int64_t filled() const {
    std::int64_t count = width();
    while (count > 0 && (*this)[count - 1].empty()) --count;
    return count;
  }
};

/// The quote that closes the one at `at`, or `last`. Adds the line breaks between them to `lines`.
inline const char* closing_quote(const char* at, const char* last, std::int64_t& lines) {
  const char quote = *at;
  for (++at; at != last; ++at) {
    if (*at == quote && at[1] != quote) return at;
    at += *at == quote;
    if (is_line_end(*at) && next_line(at, last) == at + 1) ++lines;
  }
  return last;
}

/// The end of the unquoted text that starts at `first`: a delimiter, a line's end or a comment. So that `C#` and
/// `#ff0000` can be cells, a marker counts only after a number, or after a blank when no delimiter follows.
inline const char* cell_end(const char* first, const char* last, const Dialect& dialect) {
  const char marker = dialect.comments.empty() ? '\n' : dialect.comments[0];
  const char* at = first;
  while (!dialect.ends_cell(*at) && *at != marker) ++at;
  const char* const marked = at;
  while (!dialect.ends_cell(*at)) ++at;
  if (marked == at || !starts_comment({marked, last}, dialect)) return at;
  if (marked == first && dialect.delimiter != ' ' && is_overflow_mark({first, at})) return at;
  const bool apart = marked == first || is_blank(marked[-1]);
  if (apart && (dialect.delimiter == ' ' || is_line_end(*at))) return marked;
  // Microsoft's C library wrote infinity as 1.#INF.
  const bool special = !apart && marked[-1] == '.' && marked[1] >= 'A' && marked[1] <= 'Z';
  return !special && is_number(trimmed({first, marked}), dialect.marks) ? marked : at;
}

/// Splits the row that starts `text`. It keeps no more than `most` cells, and then takes the row to end with its line.
NDARRAY_NOINLINE inline void split_row(std::string_view text, const Dialect& dialect, Row& row,
                                       std::size_t most = npos) {
  const char* const last = text.data() + text.size();
  const char* at = text.data();
  row.cells.clear();
  row.lines = 1;
  while (is_blank(*at)) ++at;
  row.kind = starts_comment({at, last}, dialect) ? Row::Kind::comment : Row::Kind::cells;
  for (at = text.data(); row.kind == Row::Kind::cells && row.cells.size() < most; ++at) {
    while (dialect.pads(*at)) ++at;
    const char* const first = at;
    if (*at == dialect.quote && dialect.quote != '\0') {
      const std::int64_t lines = row.lines;
      const char* const close = closing_quote(at, last, row.lines);
      if (close == last) {
        row.kind = Row::Kind::open_quote;
        row.cells.emplace_back(first + 1, line_end(first));
        return;
      }
      at = cell_end(close + 1, last, dialect);
      const bool whole = trimmed({close + 1, at}).empty();
      row.cells.push_back(trimmed(whole ? std::string_view(first + 1, close) : std::string_view(first, at)));
      if (!whole && row.lines != lines) row.kind = Row::Kind::stray_quote;
    } else {
      at = cell_end(at, last, dialect);
      if (at == first && !dialect.parts(*at) && (dialect.delimiter == ' ' || row.cells.empty())) break;
      row.cells.push_back(trimmed({first, at}));
    }
    if (!dialect.parts(*at)) break;
  }
  if (row.kind == Row::Kind::cells && row.cells.empty()) row.kind = Row::Kind::empty;
  row.size = static_cast<std::size_t>(next_line(line_end(at), last) - text.data());
}

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

// What points and commas mean in a file. Evidence counts wherever it stands.
#pragma once

#include <ndarray/io/text_cells.hpp>
#include <ndarray/io/text_input.hpp>
#include <ndarray/io/text_request.hpp>
#include <ndarray/io/text_table.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

[[noreturn]] NDARRAY_COLD inline void fail_on_mark(const Input& input, std::int64_t line, std::int64_t column,
                                                   std::string_view cell) {
  input.fail_at(line, column,
                {excerpt(cell), " is ambiguous: its ", cell.find('.') != npos ? "point" : "comma",
                 " may be a decimal mark or part thousands; set decimal to '.' or ','"});
}

/// Settles the decimal mark, once the input has come to the first row with a point or a comma in a number. It looks
/// ahead for a cell that only one mark explains, and so holds the text until it finds one.
NDARRAY_NOINLINE inline void find_decimal_mark(Input& input, const Request& request, Table& table) {
  constexpr std::size_t horizon = std::size_t{1} << 20U;
  Dialect& dialect = table.dialect;
  const bool semicolons = dialect.delimiter == ';';
  std::string doubtful;
  Place where;
  std::int64_t column = 0;
  bool commas = false;
  // What np.savetxt writes with %.3f has a point in every cell, and no text above.
  bool uniform = !table.heading.has_text && input.line() <= table.first_line;
  std::int64_t cells = 0;
  std::size_t next_comma = 0;
  Row row;
  for (Place place{0, input.line()}; input.row_at(place.offset, dialect, row); place = place.after(row)) {
    for (std::size_t i = 0; i < table.sources.size() && row.kind == Row::Kind::cells; ++i, ++cells) {
      const std::string_view cell = row[table.sources[i]];
      uniform = uniform && (has_mark(cell) || cell.empty());
      if (!has_mark(cell) || request.is_missing(cell)) continue;
      dialect.marks.decimal = proven_mark(cell, dialect.marks);
      if (dialect.marks.decimal != '\0') return;
      if ((doubtful.empty() || (!commas && cell.find(',') != npos)) && is_number(cell, dialect.marks)) {
        doubtful = cell;
        where = place;
        column = table.sources[i];
        commas = cell.find(',') != npos;
      }
    }
    if (commas || semicolons || cells < 100) continue;
    // Here the point needs no proof, so the search ends unless a comma is near.
    if (next_comma <= place.offset) {
      input.reach(horizon + 1);
      const char sign = dialect.delimiter == ',' ? dialect.quote : ',';
      next_comma = input.text().substr(0, horizon).find(sign, place.offset + row.size);
    }
    if (next_comma == npos) break;
  }
  if (commas || (semicolons && !uniform && !doubtful.empty())) fail_on_mark(input, where.line, column, doubtful);
  dialect.marks.decimal = '.';
  dialect.marks.assumed = true;
}

/// Columns parted by commas or spaces may be one column of numbers that have those. As np.savetxt writes `1,2`, they
/// are columns, unless every row is also one number and something points that way.
class OneColumnDoubt {
 public:
  OneColumnDoubt(const Request& request, const Dialect& given, const Table& table)
      : dialect_(given),
        titled_(table.heading.has_text),
        delimiter_(table.dialect.delimiter),
        pairs_(table.width == 2 && delimiter_ == ',') {
    bool open = table.found_delimiter && (delimiter_ == ',' || delimiter_ == ' ') && table.width >= 2 &&
                table.width <= most_groups && table.heading.names.size() < 2;
    for (const Column& column : request.usecols()) open = open && column.position == 0;
    decimals_ = open && pairs_ && dialect_.marks.decimal != '.';
    thousands_ = open && dialect_.marks.decimal != ',' && dialect_.marks.usual_groups;
  }

  /// Takes the rows that were read, in order. The first is on line `line`.
  NDARRAY_NOINLINE void see(std::string_view text, std::int64_t line) {
    const char* const last = text.data() + text.size();
    for (const char* at = text.data(); at != last && (decimals_ || thousands_); ++line) {
      const char* const end = line_end(at);
      const std::string_view row(at, end);
      at = next_line(end, last);
      if (!thousands_ && line_ != 0 && is_plain_pair(row)) continue;
      const std::string_view whole =
          trimmed(row.substr(0, dialect_.comments.empty() ? npos : row.find(dialect_.comments)));
      if (whole.find_first_not_of(',') == npos) continue;
      decimals_ = decimals_ && is_number_with(',', whole, dialect_.marks);
      thousands_ = thousands_ && is_number_with('.', whole, dialect_.marks);
      const bool hint = pairs_ ? !is_plain_pair(whole) && whole.find_first_of("eE+") == npos
                               : whole.find(std::string{delimiter_, '0'}) != npos;
      if (line_ == 0 || (hint && !hinted_)) {
        line_ = line;
        example_ = excerpt(whole);
      }
      hinted_ = hinted_ || hint;
    }
  }

  void settle(const Input& input) const {
    if (line_ == 0 || !((thousands_ && pairs_) || ((decimals_ || thousands_) && (hinted_ || titled_)))) return;
    const char* const mark = delimiter_ == ',' ? "','" : "' '";
    input.fail_at(line_, 0,
                  {example_, " is ambiguous: each row may be one number; set delimiter = ", mark,
                   " for several, or for one ", decimals_ ? "decimal = ','" : "", decimals_ && thousands_ ? " or " : "",
                   thousands_ ? "thousands = " : "", thousands_ ? mark : ""});
  }

 private:
  static constexpr int most_groups = 7;  // Of a 64-bit integer.

  /// Whether %d writes the row, and the second number has no sign. It writes neither `1,05` nor `-0,5`.
  static bool is_plain_pair(std::string_view row) {
    if (row.starts_with("-0")) return false;
    std::size_t i = row.starts_with('-') ? 1 : 0;
    while (i < row.size() && is_digit(row[i])) ++i;
    if (i + 1 >= row.size() || row[i] != ',' || (row[i + 1] == '0' && i + 2 < row.size())) return false;
    ++i;
    while (i < row.size() && is_digit(row[i])) ++i;
    return i == row.size();
  }

  Dialect dialect_;
  bool titled_;
  char delimiter_;
  bool pairs_;
  bool decimals_ = false;   // Each row so far is a number with a decimal comma,
  bool thousands_ = false;  // or with a comma between thousands.
  bool hinted_ = false;
  std::int64_t line_ = 0;
  std::string example_;
};

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

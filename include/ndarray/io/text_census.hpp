// How the lines at the top of a file look, before it is known which of them are data.
#pragma once

#include <ndarray/io/text_cells.hpp>
#include <ndarray/io/text_request.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

/// The data must start within so many lines that are neither empty nor comments.
inline constexpr int most_title_lines = 1000;
/// How many rows of data, and how many cells of each, show a file's form. Every later one is checked against it.
inline constexpr int sample_rows = 20;
inline constexpr std::size_t sample_cells = 32;

inline std::int64_t column_named(const Row& row, std::string_view name) {
  for (std::int64_t column = 0; column < row.width(); ++column) {
    if (row[column] == name) return column;
  }
  return -1;
}

inline bool has_names(const Row& row, const Request& request) {
  for (const Column& column : request.usecols()) {
    if (column.named && column_named(row, column.name) < 0) return false;
  }
  return true;
}

/// How the cells of a row look.
struct Census {
  int numbers = 0;
  int words = 0;          // The cells that are neither numbers nor missing.
  bool readable = false;  // Those that were asked for have a number and no word.

  Census(const Row& row, const Request& request, const Dialect& dialect) {
    const auto is_word = [](Look look) { return look > Look::missing; };
    for (std::size_t i = 0; i < row.cells.size() && (i < sample_cells || request.uses_names()); ++i) {
      const Look look = request.look(row.cells[i], dialect);
      numbers += look == Look::number;
      words += is_word(look);
    }
    if (request.usecols().empty() || request.uses_names()) {
      readable = numbers > 0 && (words == 0 || request.uses_names());
      return;
    }
    for (const Column& column : request.usecols()) {
      const std::int64_t position = column.position + (column.position < 0 ? row.filled() : 0);
      const Look look = request.look(row[position], dialect);
      if (position < 0 || position >= row.width() || is_word(look)) {
        readable = false;
        return;
      }
      readable = readable || look == Look::number;
    }
  }
};

/// A row's place in the input's text.
struct Place {
  std::size_t offset = 0;
  std::int64_t line = 0;

  [[nodiscard]] Place after(const Row& row) const { return {offset + row.size, line + row.lines}; }
};

/// What stands above the data.
struct Heading {
  Place data;
  std::vector<std::string> names;
  bool has_text = false;                   // There is a title or a header that is no comment.
  bool has_header = false;                 // The names come from such a line.
  std::int64_t width = 0;                  // Of the first row of numbers: with its blank cells at the end,
  std::int64_t filled = 0;                 // and without.
  std::vector<std::int64_t> word_columns;  // Where that row has text, if usecols is given.
};

/// How a line above the first row of numbers looks beside it.
struct Line {
  Place place;
  Place next;
  std::int64_t filled;
  std::int64_t cells = 0;    // Those that are not blank.
  std::int64_t figures = 0;  // Numbers, and what looks like them.
  std::int64_t names = 0;
  Look first = Look::blank;
  bool fits = false;      // It has a cell for each column.
  bool sentence = false;  // It has a space where a row of names would not.
  bool label = false;     // It has text only where the data has, and blanks for the rest.
  bool repeats = true;    // Its cells are all the same.
  bool units = true;      // They are all in brackets.

  Line(Place start, const Row& row, const Request& request, const Dialect& dialect, const Heading& heading)
      : place(start), next(start.after(row)), filled(row.filled()) {
    for (const std::string_view cell : row.cells) {
      const Look look = request.look(cell, dialect);
      if (look == Look::blank) continue;
      if (cells++ == 0) {
        first = look;
      } else if (dialect.delimiter != ' ' && cell.data()[-1] == ' ') {
        sentence = true;
      }
      figures += look == Look::number || look == Look::figure;
      names += look == Look::name || (look == Look::prose && heading.width > 1);
      repeats = repeats && cell == row[filled - 1];
      units = units && (cell.starts_with('[') || cell.starts_with('('));
    }
    if (heading.width == 1) sentence = row[0].find(' ') != npos;
    fits = filled <= heading.width && row.width() >= heading.filled && (filled >= heading.filled || cells > 1);
    // In `bob,NA`, the label that usecols leaves out is no name.
    bool has_text = request.usecols().empty() || request.uses_names();
    for (const Column& column : request.usecols()) {
      const std::int64_t position = column.position + (column.position < 0 ? heading.filled : 0);
      has_text = has_text || !request.is_missing(row[position]);
    }
    label = !has_text && !heading.word_columns.empty() && row.width() >= heading.filled;
    if (!has_text && fits) names = 0;
  }
};

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

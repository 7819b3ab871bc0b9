// The form that every row of data must have, and where its cells go in the result.
#pragma once

#include <ndarray/io/text_cells.hpp>
#include <ndarray/io/text_census.hpp>
#include <ndarray/io/text_delimiter.hpp>
#include <ndarray/io/text_header.hpp>
#include <ndarray/io/text_input.hpp>
#include <ndarray/io/text_request.hpp>
#include <ndarray/loop/operand.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

class Table {
 public:
  /// The targets of the file's columns that are not in the result.
  static constexpr std::int64_t ignored = -1;
  static constexpr std::int64_t margin = -2;  // Blank in every row.

  Dialect dialect;
  Heading heading;
  std::int64_t width = 0;   // The cells that a row has. Any more must be blank.
  std::int64_t filled = 0;  // Those that have a name, or a value in the first rows.
  std::int64_t first_line = 0;
  std::vector<std::int64_t> sources;  // For each column of the result, the file's.
  std::vector<std::int64_t> targets;  // For each column of the file, the result's.
  bool found_delimiter = false;
  bool ragged = false;  // Rows need only have the columns in usecols.
  bool repeats_columns = false;

  /// Consumes all that is above the data.
  NDARRAY_NOINLINE Table(Input& input, const Request& request, const Dialect& given) : dialect(given) {
    for (std::int64_t left = request.options.skiprows; left > 0 && input.reach(1); --left) {
      input.consume(input.line_at(0).size(), 1);
    }
    const char declared = take_declared_delimiter(input);
    if (dialect.delimiter == '\0') dialect.delimiter = declared;
    found_delimiter = dialect.delimiter == '\0';
    if (found_delimiter) dialect.delimiter = DelimiterSearch(input, request, dialect).find();
    heading = HeadingSearch(input, request, dialect).find();
    input.consume(heading.data.offset, heading.data.line - input.line());
    sample(input, request);
    if (width == 1 && found_delimiter) dialect.marks.space_groups = false;
    request.usecols().empty() ? take_all() : take_chosen(input, request);
  }

  [[nodiscard]] std::int64_t columns() const { return static_cast<std::int64_t>(sources.size()); }

  [[nodiscard]] std::string name(std::int64_t column) const {
    const auto index = static_cast<std::size_t>(column);
    return index < heading.names.size() ? heading.names[index] : std::string();
  }

 private:
  /// Whether the row is `,0,1,2`.
  static bool counts_columns(const Row& row) {
    std::int64_t column = 1;
    while (column < row.width() && row[0].empty() && row[column] == join({column - 1})) ++column;
    return column > 2 && column == row.width();
  }

  /// Finds the widths, and the margins: the columns of a sheet left of its table, and the tabs that pad a table.
  void sample(Input& input, const Request& request) {
    const bool tabs = found_delimiter && dialect.delimiter == '\t';
    const bool chosen = !request.usecols().empty();
    std::vector<char> used;
    Row row;
    int rows = 0;
    filled = heading.has_header ? static_cast<std::int64_t>(heading.names.size()) : 0;
    for (Place place{0, input.line()}; rows < sample_rows && input.row_at(place.offset, dialect, row);) {
      const Place here = std::exchange(place, place.after(row));
      if (row.filled() == 0) continue;
      if (rows++ == 0) {
        first_line = here.line;
        if (!heading.has_header && request.header() == Choice::open && counts_columns(row)) {
          input.fail_at(first_line, 0,
                        {"this may be the header that pandas gives to unnamed columns; set header to true or false"});
        }
        width = row.width();
        used.resize(row.cells.size());
        // This spares most files the general search for the mark.
        for (std::size_t i = 0; !chosen && i < used.size() && i < sample_cells && dialect.marks.decimal == '\0'; ++i) {
          if (!request.is_missing(row.cells[i])) dialect.marks.decimal = proven_mark(row.cells[i], dialect.marks);
        }
      }
      for (std::size_t i = 0; i < used.size() && i < row.cells.size(); ++i) {
        if (!row.cells[i].empty()) used[i] = 1;
      }
      filled = larger(filled, lesser(row.filled(), static_cast<std::int64_t>(used.size())));
      width = lesser(width, row.width());
      if (rows >= request.options.max_rows || std::find(used.begin(), used.end(), 0) == used.end()) break;
    }
    if (rows == 0) filled = larger(filled, 1);
    if (chosen) check_numeric_header(input, request);
    width = (request.allows_missing || chosen) ? larger(width, filled) : filled;
    targets.assign(static_cast<std::size_t>(width), ignored);
    if (request.allows_missing && !chosen) return;
    bool leading = heading.has_header;
    for (std::size_t i = 0; i < used.size() && i < static_cast<std::size_t>(filled); ++i) {
      const bool unused = used[i] == 0 && (!heading.has_header || name(static_cast<std::int64_t>(i)).empty());
      leading = leading && unused;
      if (unused && chosen && tabs && !heading.has_header) {
        input.fail_at(first_line, static_cast<std::int64_t>(i),
                      {"the column is blank, so usecols may count it or not; set delimiter to '\\t' or ' '"});
      }
      if (unused && !chosen && (tabs || leading)) targets[i] = margin;
    }
  }

  /// `id,2020,2021` is no row of data just because usecols leaves out `id`.
  void check_numeric_header(Input& input, const Request& request) const {
    if (heading.has_header || request.header() != Choice::open) return;
    Row row;
    for (const std::int64_t column : heading.word_columns) {
      if (column >= static_cast<std::int64_t>(sample_cells)) return;
      int rows = 0;
      int numbers = 0;
      for (Place place; rows < sample_rows && input.row_at(place.offset, dialect, row); place = place.after(row)) {
        if (row.filled() == 0 || row.width() != heading.width) continue;
        ++rows;
        numbers += request.look(row[column], dialect) == Look::number;
      }
      if (numbers > 0 && numbers == rows - 1) {
        input.fail_at(first_line, column, {"text above numbers suggests a header; set header to true or false"});
      }
    }
  }

  void take_all() {
    sources.reserve(targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (targets[i] == margin) continue;
      targets[i] = columns();
      sources.push_back(static_cast<std::int64_t>(i));
    }
  }

  [[nodiscard]] std::int64_t position_of(const Input& input, const Request& request, const Column& column) const {
    if (!column.named) return column.position + (column.position < 0 ? filled : 0);
    const auto& names = heading.names;
    const auto found = std::find(names.begin(), names.end(), column.name);
    if (found != names.end() && std::find(found + 1, names.end(), column.name) == names.end())
      return found - names.begin();
    if (found != names.end())
      input.fail({"two columns are named ", excerpt(column.name), "; give usecols by position"});
    std::string known;
    for (std::size_t i = 0; i < names.size() && i < 12; ++i)
      known += (i == 0 ? "; there are " : ", ") + excerpt(names[i]);
    input.fail({"no column is named ", excerpt(column.name), known,
                names.empty() && request.header() != Choice::no ? "; no header has all the names in usecols" : ""});
  }

  void take_chosen(const Input& input, const Request& request) {
    // Text may hold the delimiter, which would move the columns after it. So may a number with a decimal comma.
    ragged = !(found_delimiter && dialect.delimiter == ',' && width <= 2);
    for (const Column& column : request.usecols()) {
      const std::int64_t source = position_of(input, request, column);
      const bool within = source >= 0 && source < width;
      if (!within && first_line != 0) {
        input.fail_at(first_line, width - 1,
                      {"the row ends here, but usecols has ", column.position, ", counting from 0"});
      }
      if (within) repeats_columns |= std::exchange(targets[static_cast<std::size_t>(source)], columns()) != ignored;
      sources.push_back(source);
      for (const std::int64_t word : heading.word_columns) {
        if (found_delimiter && (column.position < 0 ? word > source : word < source)) ragged = false;
      }
    }
  }
};

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

// Reading the rows of data in a stretch of text.
#pragma once

#include <ndarray/io/text_cells.hpp>
#include <ndarray/io/text_errors.hpp>
#include <ndarray/io/text_input.hpp>
#include <ndarray/io/text_kernel.hpp>
#include <ndarray/io/text_marks.hpp>
#include <ndarray/io/text_request.hpp>
#include <ndarray/io/text_table.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

/// Whole lines that one thread reads.
struct Stretch {
  enum class Stop : std::uint8_t { done, needs_text, needs_mark, failed };

  std::string_view text;
  bool ends_input = false;
  std::int64_t first_line = 0;
  std::int64_t most_rows = 0;

  Stop stop = Stop::done;
  std::size_t used = 0;
  std::int64_t lines = 0;
  std::int64_t rows = 0;
  std::int64_t filled = 0;  // The most cells that a row has, without the blank ones at its end.
};

class RowReader {
 public:
  RowReader(const Input& input, const Request& request, const Table& table, const Elements& elements, Stretch& stretch,
            Bytes& values)
      : errors_{input, request, table},
        input_(input),
        request_(request),
        table_(table),
        dialect_(table.dialect),
        elements_(elements),
        stretch_(stretch),
        values_(values),
        row_bytes_(table.sources.size() * elements.bytes) {}

  /// Appends to the values.
  NDARRAY_NOINLINE void read() {
    const bool plain = has_plain_rows();
    while (!rest().empty() && stretch_.rows < stretch_.most_rows && stretch_.stop == Stretch::Stop::done) {
      char* const target = values_.room(row_bytes_);
      const std::int64_t room = static_cast<std::int64_t>(values_.spare() / row_bytes_);
      Run run{rest().data(),    rest().data() + rest().size(),
              target,           lesser(room, stretch_.most_rows - stretch_.rows),
              request_.filling, stretch_.filled};
      const std::int64_t rows = plain ? elements_.read_plain_rows(table_, run) : 0;
      stretch_.filled = run.filled;
      advance(static_cast<std::size_t>(run.at - rest().data()), rows, rows);
      if (rows < run.most_rows && !rest().empty()) read_any_row();
    }
  }

 private:
  [[nodiscard]] std::string_view rest() const { return stretch_.text.substr(stretch_.used); }
  [[nodiscard]] std::int64_t line() const { return stretch_.first_line + stretch_.lines; }

  /// The kernel takes whatever starts like a number for one, and knows the usual delimiters.
  [[nodiscard]] bool has_plain_rows() const {
    const auto is_symbol = [](char c) { return std::string_view(" \t,;|:#%/!\"'").find(c) != npos; };
    for (const std::string& marker : request_.missing_values) {
      if (is_number(marker, dialect_.marks)) return false;
    }
    return !table_.repeats_columns && is_symbol(dialect_.delimiter) && dialect_.delimiter != dialect_.marks.decimal &&
           (dialect_.comments.empty() || is_symbol(dialect_.comments[0])) &&
           (dialect_.quote == '\0' || dialect_.quote == '"' || dialect_.quote == '\'') && table_.first_line != 0;
  }

  void advance(std::size_t bytes, std::int64_t lines, std::int64_t rows) {
    stretch_.used += bytes;
    stretch_.lines += lines;
    stretch_.rows += rows;
    values_.size += static_cast<std::size_t>(rows) * row_bytes_;
  }

  void read_any_row() {
    split_row(rest(), dialect_, row_);
    if (row_.kind == Row::Kind::open_quote && !stretch_.ends_input) {
      stretch_.stop = Stretch::Stop::needs_text;
      return;
    }
    if (row_.kind == Row::Kind::open_quote || row_.kind == Row::Kind::stray_quote) {
      input_.fail_at(
          line(), row_.width() - 1,
          {"a quote opens here and does not close at the end of a cell; set quotechar = \"\" if it is text"});
    }
    if (row_.kind == Row::Kind::comment) check_comment();
    if (row_.lines > 1) check_quoted_lines();
    const bool is_data = row_.filled() > 0 || keeps_blank_row();
    if (is_data) read_cells();
    if (stretch_.stop == Stretch::Stop::done) advance(row_.size, row_.lines, is_data ? 1 : 0);
  }

  /// Whether `line` would be a row of the table, were there no quotes or comments.
  [[nodiscard]] bool could_be_row(std::string_view line) const {
    Dialect bare = dialect_;
    bare.quote = '\0';
    bare.comments = {};
    Row row;
    split_row(line, bare, row);
    if (row.width() < table_.width || row.filled() > table_.width) return false;
    for (const std::int64_t source : table_.sources) {
      if (!is_number(row[source], bare.marks)) return false;
    }
    return true;
  }

  /// A label such as `#12` or `#ff0000` must not hide its row.
  void check_comment() const {
    const bool among_data = line() > table_.first_line || table_.heading.has_header;
    if (!request_.options.comments.given && table_.width == 1 && among_data &&
        is_overflow_mark(trimmed(rest().substr(0, rest().find_first_of("\r\n"))))) {
      input_.fail_at(
          line(), 0,
          {"this may be a comment or a number that a spreadsheet hid; set comments to \"#\" if it is a comment"});
    }
    const auto& words = table_.heading.word_columns;
    if (request_.options.comments.given || words.empty() || words[0] != 0 || !rest().starts_with('#')) return;
    if (is_blank(rest()[1]) || !could_be_row(rest())) return;
    input_.fail_at(line(), 0,
                   {"this may be a comment or a row whose label starts with '#'; set comments to \"#\" or \"\""});
  }

  /// Nor must two ditto marks.
  void check_quoted_lines() const {
    if (request_.options.quotechar.given || request_.usecols().empty()) return;
    const std::string_view text = rest();
    const char* const last = text.data() + text.size();
    if (!could_be_row({next_line(line_end(&text.front()), last), last}) || !could_be_row(rest())) return;
    input_.fail_at(line(), 0, {"a quote takes in the next line, which may be a row; set quotechar to '\"' or \"\""});
  }

  /// Blank cells above a value are missing values, and those below the last are a sheet's empty rows.
  bool keeps_blank_row() {
    if (request_.skip_blank_rows == Choice::yes || row_.kind == Row::Kind::comment) return false;
    if (larger(row_.width(), 1) < table_.width) return false;
    if (request_.skip_blank_rows == Choice::no) return true;
    const bool empty_line = row_.kind == Row::Kind::empty;
    if (empty_line && line() < table_.first_line && !table_.heading.has_header) return false;
    if (!has_value_below()) return false;
    if (!empty_line) return true;
    input_.fail_at(line(), 0,
                   {"an empty line in one column may be a missing value; set skip_blank_rows to true or false"});
  }

  bool has_value_below() {
    if (blank_end_ > stretch_.used) return blank_end_ < stretch_.text.size();
    Row next;
    for (blank_end_ = stretch_.used; blank_end_ < stretch_.text.size(); blank_end_ += next.size) {
      split_row(stretch_.text.substr(blank_end_), dialect_, next);
      if (next.filled() > 0 || next.kind == Row::Kind::open_quote) return true;
    }
    if (!stretch_.ends_input) stretch_.stop = Stretch::Stop::needs_text;
    return false;
  }

  void read_cells() {
    const std::int64_t filled = row_.filled();
    const std::int64_t count = filled == 0 ? table_.width : larger(filled, lesser(row_.width(), table_.width));
    if (count != table_.width && !table_.ragged) errors_.fail_on_width(line(), count);
    for (std::int64_t column = 0; column < table_.width && request_.usecols().empty(); ++column) {
      if (table_.targets[static_cast<std::size_t>(column)] == Table::margin && !row_[column].empty()) {
        errors_.fail_on_missing(table_.first_line, column, {});
      }
    }
    const std::int64_t shift = count > table_.width || count < table_.filled ? count - table_.filled : 0;
    char* target = values_.room(row_bytes_);
    for (std::size_t i = 0; i < table_.sources.size(); ++i, target += elements_.bytes) {
      const bool from_end = table_.ragged && request_.usecols()[i].position < 0;
      const std::int64_t column = table_.sources[i] + (from_end ? shift : 0);
      if (column < 0 || column >= count) errors_.fail_on_width(line(), count);
      if (!read_value(row_[column], column, target)) {
        stretch_.stop = Stretch::Stop::needs_mark;
        return;
      }
    }
    stretch_.filled = larger(stretch_.filled, filled);
  }

  /// False if the decimal mark must be found first.
  bool read_value(std::string_view cell, std::int64_t column, char* target) {
    if (request_.is_missing(cell)) {
      if (request_.filling == nullptr) errors_.fail_on_missing(line(), column, cell);
      std::memcpy(target, request_.filling, elements_.bytes);
      return true;
    }
    Marks marks = dialect_.marks;
    if (marks.decimal == '\0') {
      if (has_mark(cell) && is_number(cell, marks)) return false;
      marks.decimal = '.';
    }
    if (!respell(cell, marks, plain_) || !elements_.read_cell(plain_, target))
      errors_.fail_on_value(line(), column, cell, marks);
    if (marks.assumed && cell.find(',') != npos) {
      marks.decimal = '\0';
      if (is_number_with(',', cell, marks)) fail_on_mark(input_, line(), column, cell);
    }
    return true;
  }

  RowErrors errors_;
  const Input& input_;
  const Request& request_;
  const Table& table_;
  const Dialect& dialect_;
  const Elements& elements_;
  Stretch& stretch_;
  Bytes& values_;
  std::size_t row_bytes_;
  std::size_t blank_end_ = 0;  // Of the last run of blank rows that was searched.
  Row row_;
  std::string plain_;
};

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

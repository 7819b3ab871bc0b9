// What a caller asks of the text reader, checked, and the dialect as far as that settles it.
#pragma once

#include <ndarray/core/error.hpp>
#include <ndarray/io/text_cells.hpp>
#include <ndarray/io/text_options.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

enum class Choice : std::uint8_t { open, no, yes };

inline Choice choice_of(const Keyword<bool>& keyword) {
  return keyword.value_or(false) ? Choice::yes : keyword.value_or(true) ? Choice::open : Choice::no;
}

struct Request {
  const char* function;
  const char* skip_keyword;
  const LoadtxtOptions& options;
  DType type;
  bool allows_missing = false;
  const void* filling = nullptr;  // An element, or null if there is none.
  std::vector<std::string> missing_values = {};
  Choice skip_blank_rows = Choice::yes;

  [[nodiscard]] const std::vector<Column>& usecols() const { return options.usecols.list; }
  [[nodiscard]] Choice header() const { return choice_of(options.header); }

  [[nodiscard]] bool uses_names() const {
    for (const Column& column : usecols()) {
      if (column.named) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_missing(std::string_view cell) const {
    for (const std::string& marker : missing_values) {
      if (cell == marker) return true;
    }
    return cell.empty() || is_missing_marker(cell);
  }

  [[nodiscard]] Look look(std::string_view cell, const Dialect& dialect) const {
    if (cell.empty()) return Look::blank;
    if (is_number(cell, dialect.marks)) return Look::number;
    if (bool truth = false; read_truth(cell, truth)) return type == dtype_of<bool> ? Look::number : Look::vague;
    return is_missing(cell) ? Look::missing : look_of_text(cell);
  }

  [[noreturn]] NDARRAY_COLD void refuse(std::initializer_list<Piece> cause) const {
    fail<ValueError>({function, ": ", join(cause)});
  }
};

NDARRAY_NOINLINE inline void check_counts(const Request& request) {
  const LoadtxtOptions& options = request.options;
  const auto check = [&](const char* keyword, std::int64_t count) {
    if (count < 0) request.refuse({keyword, " is ", count, ", but must not be negative"});
  };
  check(request.skip_keyword, options.skiprows);
  check("skip_footer", options.skip_footer);
  check("max_rows", options.max_rows);
  if (options.ndmin < 0 || options.ndmin > 2) request.refuse({"ndmin is ", options.ndmin.value, ", not 0, 1 or 2"});
  if (options.usecols.given && request.usecols().empty()) request.refuse({"usecols is empty, but needs a column"});
}

NDARRAY_NOINLINE inline Dialect given_dialect(const Request& request) {
  const LoadtxtOptions& options = request.options;
  const auto character = [&](const char* keyword, std::string_view text) {
    const char first = text.empty() ? '\0' : text[0];
    if (text.size() > 1 || is_digit(first) || is_line_end(first) || first == '+' || first == '-') {
      request.refuse({keyword, " is ", excerpt(text), ", but must be one character, and no digit, sign or line break"});
    }
    return first;
  };
  Dialect dialect;
  // savetxt takes ", ", and padding is ignored anyway.
  const std::string_view padded = options.delimiter.text;
  dialect.delimiter = character("delimiter", trimmed(padded).empty() ? padded.substr(0, 1) : trimmed(padded));
  if (options.quotechar.given) dialect.quote = character("quotechar", options.quotechar.text);
  if (options.comments.given) dialect.comments = trimmed(options.comments.text);
  Marks& marks = dialect.marks;
  marks.decimal = character("decimal", options.decimal.text);
  if (options.decimal.given && marks.decimal != '.' && marks.decimal != ',') {
    request.refuse({"decimal is ", excerpt(options.decimal.text), ", not '.' or ','"});
  }
  if (options.thousands.given) {
    marks.thousands = character("thousands", options.thousands.text);
    marks.usual_groups = false;
    if (marks.thousands != '\0' && marks.thousands == marks.decimal) request.refuse({"thousands is the decimal mark"});
    if (marks.thousands == '.' || marks.thousands == ',') marks.decimal = other_mark(marks.thousands);
  }
  if (dialect.delimiter == '.') request.refuse({"delimiter is '.', which is part of numbers"});
  if (dialect.comments.find_first_of("\r\n") != npos) request.refuse({"comments has a line break"});
  if (dialect.delimiter != '\0' && dialect.delimiter == dialect.quote) request.refuse({"delimiter is the quotechar"});
  if (dialect.comments.starts_with(dialect.delimiter)) request.refuse({"delimiter starts a comment; change comments"});
  return dialect;
}

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

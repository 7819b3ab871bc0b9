// What is wrong with a row of data that cannot be read, and which option helps.
#pragma once

#include <ndarray/io/text_input.hpp>
#include <ndarray/io/text_request.hpp>
#include <ndarray/io/text_table.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

struct RowErrors {
  const Input& input;
  const Request& request;
  const Table& table;

  [[noreturn]] NDARRAY_COLD void fail_on_width(std::int64_t line, std::int64_t count) const {
    const bool commas = table.found_delimiter && table.dialect.delimiter == ',' && lesser(count, table.width) == 1;
    const bool spaces = table.found_delimiter && table.dialect.delimiter == ' ' && lesser(count, table.width) == 1;
    input.fail_at(line, lesser(count, table.width),
                  {"the row has ", count, count == 1 ? " cell" : " cells", ", but the table that starts on line ",
                   table.first_line, " has ", table.width, "; ",
                   commas   ? "for one column with commas in its numbers set decimal or thousands, or "
                   : spaces ? "for one column with spaces in its numbers set thousands, or "
                            : "",
                   "mend the row, or set delimiter, usecols, ", request.skip_keyword, " or skip_footer"});
  }

  [[noreturn]] NDARRAY_COLD void fail_on_missing(std::int64_t line, std::int64_t column, std::string_view cell) const {
    input.fail_at(
        line, column,
        {cell.empty() ? "the cell is blank" : excerpt(cell) + " marks a missing value",
         request.allows_missing ? join({", and ", dtype_name(request.type), " has no NaN; set filling_values"})
                                : "; genfromtxt reads it as NaN"});
  }

  [[noreturn]] NDARRAY_COLD void fail_on_value(std::int64_t line, std::int64_t column, std::string_view cell,
                                               Marks marks) const {
    const auto fail = [&](std::initializer_list<Piece> cause) {
      input.fail_at(line, column, {excerpt(cell), join(cause)});
    };
    const char* const type = dtype_name(request.type);
    if (std::string plain; is_number(cell, marks) && respell(cell, marks, plain)) {
      if (cell.starts_with('(') && cell.find('j') == npos)
        fail({" is in brackets; write a negative number with a minus"});
      if (plain.find_first_not_of("+-0123456789") == npos) fail({" is out of range for ", type});
      fail({" cannot be read as ", type, "; read it as ", cell.find('j') != npos ? "std::complex<double>" : "double"});
    }
    const char decimal = std::exchange(marks.decimal, '\0');
    if (is_number(cell, marks)) {
      fail({" does not fit the decimal ", decimal == '.' ? "point" : "comma",
            " of the other numbers; mend it, or set decimal and thousands"});
    }
    const char* const other = request.allows_missing ? ", missing_values if it marks a gap" : "";
    if (line <= table.first_line) {
      fail({" is not a number; set usecols to leave out a column of text", other,
            ", header = true if the line holds names, or ", request.skip_keyword, " = ", line, " to pass over it"});
    }
    input.fail_at(line, column,
                  {excerpt(cell), " is not a number; set usecols to leave out a column of text", other,
                   ", or skip_footer or ", request.skip_keyword, " if the line is no part of the table"});
  }
};

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

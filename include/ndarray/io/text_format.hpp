// savetxt's `fmt`: Python's % formats, parsed and checked here, so that none ever reaches printf.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/core/error.hpp>
#include <ndarray/io/text_options.hpp>
#include <ndarray/io/text_words.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

/// How one real number is written, and the text around it.
struct Field {
  static constexpr int most_digits = 2000;

  std::string before;
  std::string after;
  char conversion = '\0';  // Null for the fewest digits that read back exactly.
  char sign = '\0';        // What stands where a negative number has its minus.
  bool left = false;
  bool zeros = false;
  bool alternate = false;
  int width = 0;
  int precision = -1;

  [[nodiscard]] bool is_decimal_integer() const { return conversion == 'd' || conversion == 'i' || conversion == 'u'; }
  [[nodiscard]] bool is_binary() const { return lower_case(conversion) == 'x' || conversion == 'o'; }
};

NDARRAY_NOINLINE inline std::vector<Field> parse_format(std::string_view format, DType type) {
  const auto refuse = [&](std::initializer_list<Piece> cause) {
    fail<ValueError>({"savetxt: fmt ", excerpt(format), " ", join(cause)});
  };
  std::size_t at = 0;
  const auto next = [&] { return at < format.size() ? format[at] : '\0'; };
  const auto number = [&] {
    int value = 0;
    for (; is_digit(next()); ++at) {
      value = value * 10 + (next() - '0');
      if (value > Field::most_digits) refuse({"has a width or a precision over ", Field::most_digits});
    }
    return value;
  };
  std::vector<Field> fields;
  std::string text;
  for (; at < format.size(); ++at) {
    const bool escape = format[at] == '%';
    if (escape) ++at;
    if (!escape || next() == '%') {
      text += format[at];
      continue;
    }
    Field& field = fields.emplace_back();
    field.before.swap(text);
    for (; std::string_view("-+ 0#").find(next()) != npos; ++at) {
      field.left |= next() == '-';
      field.zeros |= next() == '0';
      field.alternate |= next() == '#';
      if (next() == '+' || (next() == ' ' && field.sign == '\0')) field.sign = next();
    }
    field.width = number();
    if (next() == '.') {
      ++at;
      field.precision = number();
    }
    if (next() == 'l' || next() == 'h' || next() == 'L') ++at;
    field.conversion = next();
    if (std::string_view("diuoxXeEfFgGs").find(next()) == npos)
      refuse({"has a % that ends in none of d i u o x X e E f F g G s"});
    if (field.is_binary() && kind(type) != Kind::integer && kind(type) != Kind::natural) {
      refuse({"needs integers, not ", dtype_name(type)});
    }
  }
  if (fields.empty()) refuse({"has no % format"});
  fields.back().after = text;
  return fields;
}

/// The fields of a row, whose complex numbers have two each. They are either all listed, or those of one cell repeat.
struct RowFormat {
  std::vector<Field> fields;
  std::string between;  // After each repeat but the last.
  std::string newline;
  bool folds_signs = false;  // NumPy turns each "+-" of a complex row into "-".
};

NDARRAY_NOINLINE inline RowFormat row_format(const SavetxtOptions& options, DType type, std::int64_t columns) {
  const std::vector<std::string>& formats = options.fmt.list;
  const bool complex = kind(type) == Kind::complex;
  RowFormat row{{}, options.delimiter.text, options.newline.text, complex};
  if (formats.empty()) {
    for (const std::string& text : {row.between, row.newline}) {
      if (text.empty() || text.find_first_of("0123456789.+-e") != npos) {
        fail<ValueError>({"savetxt: ", excerpt(text), " as delimiter or newline would not keep the numbers apart"});
      }
    }
    row.fields.resize(complex ? 2 : 1);
    if (complex) row.fields = {{"(", ""}, {"+", "j)"}};
    return row;
  }
  if (formats.size() > 1 && static_cast<std::int64_t>(formats.size()) != columns) {
    fail<ValueError>({"savetxt: fmt has ", formats.size(), " formats for ", columns, " columns"});
  }
  for (const std::string& format : formats) {
    if (!row.fields.empty()) row.fields.back().after += row.between;
    for (Field& field : parse_format(format, type)) row.fields.push_back(std::move(field));
  }
  const std::int64_t needed = columns * (complex ? 2 : 1);
  if (row.fields.size() == 1 && complex) {
    row.fields = parse_format(join({" (", formats[0], "+", formats[0], "j)"}), type);
  } else if (row.fields.size() > 1 && static_cast<std::int64_t>(row.fields.size()) != needed) {
    fail<ValueError>({"savetxt: fmt has ", row.fields.size(), " % formats, but needs 1 or ", needed});
  }
  return row;
}

/// A header or a footer, with the marker at the start of each of its lines.
NDARRAY_NOINLINE inline std::string commented(std::string_view text, const SavetxtOptions& options) {
  if (text.empty()) return {};
  std::string lines = options.comments.text;
  for (std::size_t i = 0; i < text.size(); ++i) {
    lines += text[i];
    if (is_line_end(text[i]) && !text.substr(i).starts_with("\r\n")) lines += options.comments.text;
  }
  return lines + options.newline.text;
}

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

// The keyword arguments of loadtxt, genfromtxt and savetxt.
#pragma once

#include <ndarray/core/axes.hpp>
#include <ndarray/core/dtype.hpp>
#include <ndarray/core/keyword.hpp>
#include <ndarray/core/shape.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nd {
namespace detail {

/// A keyword that is a character or a string. Leaving it out is not the same as giving an empty one.
struct Symbol {
  explicit Symbol() = default;
  Symbol(char character) : text(character == '\0' ? 0 : 1, character), given(true) {}
  template <std::convertible_to<std::string_view> Text>
    requires(!std::is_null_pointer_v<Text>)
  Symbol(const Text& characters) : text(std::string_view(characters)), given(true) {}

  std::string text;
  bool given = false;
};

/// One string or several.
struct Words {
  Words() = default;
  template <std::convertible_to<std::string_view> Text>
  Words(const Text& word) : list{std::string(std::string_view(word))} {}
  Words(std::initializer_list<std::string_view> words) : list(words.begin(), words.end()) {}
  Words(std::vector<std::string> words) : list(std::move(words)) {}

  std::vector<std::string> list;
};

/// A column of a file, by its name or by its position from 0. A negative position counts from the end.
struct Column {
  template <Integer I>
  Column(I index) : position(to_index(index)) {}
  template <std::convertible_to<std::string_view> Text>
  Column(const Text& text) : name(std::string_view(text)), named(true) {}

  std::int64_t position = 0;
  std::string name;
  bool named = false;
};

/// One column, braces, or a range.
struct Columns {
  Columns() = default;
  Columns(std::initializer_list<Column> columns) : list(columns), given(true) {}
  template <std::convertible_to<Column> One>
  Columns(const One& column) : list{Column(column)}, given(true) {}
  template <class Range>
    requires(!std::convertible_to<Range, Column> && requires(const Range& range) { Column(*range.begin()); })
  Columns(const Range& columns) : given(true) {
    for (const auto& column : columns) list.emplace_back(column);
  }

  std::vector<Column> list;
  bool given = false;
};

inline constexpr std::int64_t all_rows = (std::numeric_limits<std::int64_t>::max)();

}  // namespace detail

/// What is left out is found from the file.
struct LoadtxtOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// What starts a comment: "#" by default, or "" for nothing.
  detail::Symbol comments = detail::Symbol();
  /// One character. A space stands for any run of spaces and tabs.
  detail::Symbol delimiter = detail::Symbol();
  /// Lines to pass over at the top, whatever they hold.
  Int skiprows = 0;
  detail::Columns usecols = detail::Columns();
  bool unpack = false;
  Int ndmin = 0;
  Int max_rows = detail::all_rows;
  /// '"' by default, or "" for none.
  detail::Symbol quotechar = detail::Symbol();
  /// Lines to leave out at the bottom. Empty lines and comments do not count.
  Int skip_footer = 0;
  /// Receives the names of the result's columns, or none if the file has no header.
  std::vector<std::string>* names = nullptr;
  /// True if there is a header, even one of numbers. False if there is neither a header nor a title.
  detail::Keyword<bool> header = detail::Keyword<bool>();
  /// '.' or ','.
  detail::Symbol decimal = detail::Symbol();
  /// What parts groups of three digits, or "" for nothing.
  detail::Symbol thousands = detail::Symbol();
};

/// The keywords that LoadtxtOptions has too mean the same.
template <class T>
struct GenfromtxtOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Symbol comments = detail::Symbol();
  detail::Symbol delimiter = detail::Symbol();
  Int skip_header = 0;
  Int skip_footer = 0;
  /// Cells that are missing, besides blank ones and the usual markers.
  detail::Words missing_values = detail::Words();
  /// NaN by default. Integers and bool have no default.
  detail::Keyword<T> filling_values = detail::Keyword<T>();
  detail::Columns usecols = detail::Columns();
  std::vector<std::string>* names = nullptr;
  bool unpack = false;
  Int max_rows = detail::all_rows;
  Int ndmin = 0;
  detail::Symbol quotechar = detail::Symbol();
  detail::Keyword<bool> header = detail::Keyword<bool>();
  detail::Symbol decimal = detail::Symbol();
  detail::Symbol thousands = detail::Symbol();
  /// Whether a row whose cells are all blank is passed over, or is a row of missing values.
  detail::Keyword<bool> skip_blank_rows = detail::Keyword<bool>();
};

struct SavetxtOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// One of Python's % formats for every cell, one for the whole row, or a list with one for each column. By default,
  /// the fewest digits that read back exactly.
  detail::Words fmt = detail::Words();
  detail::Symbol delimiter = " ";
  detail::Symbol newline = "\n";
  std::string header = std::string();
  std::string footer = std::string();
  detail::Symbol comments = "# ";
};

}  // namespace nd

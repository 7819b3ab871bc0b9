// Finding the delimiter: the one under which the first rows of data are numbers.
#pragma once

#include <ndarray/io/text_cells.hpp>
#include <ndarray/io/text_census.hpp>
#include <ndarray/io/text_input.hpp>
#include <ndarray/io/text_request.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

/// How the sampled lines fare under one delimiter.
struct Trial {
  char delimiter;
  int present = 0;  // Lines that it splits,
  int read = 0;     // those that are then readable,
  int pure = 0;     // and those that have no word either.
  std::int64_t numbers = 0;
  std::int64_t width = 0;
  std::int64_t cells = 0;  // Of the latest line, and of the one before it. A sentence has none.
  std::int64_t cells_above = 0;
  bool even = true;
  bool gaps = false;    // A blank cell before a filled one.
  bool spaces = false;  // A space within a cell.

  void count(const Row& row, const Census& census) {
    ++present;
    if (!census.readable) return;
    even = even && (read == 0 || width == row.width());
    ++read;
    pure += census.words == 0;
    width = row.width();
    for (std::int64_t column = row.filled() - 1; column >= 0; --column) {
      gaps = gaps || row[column].empty();
      spaces = spaces || row[column].find(' ') != npos;
    }
  }

  [[nodiscard]] bool beats(const Trial& other) const {
    if (pure != other.pure) return pure > other.pure;
    return read != other.read ? read > other.read : read == 0 && numbers > other.numbers;
  }
};

class DelimiterSearch {
 public:
  DelimiterSearch(Input& input, const Request& request, const Dialect& dialect)
      : input_(input), request_(request), dialect_(dialect) {}

  NDARRAY_NOINLINE char find() {
    const std::int64_t wanted = lesser(sample_rows, larger(request_.options.max_rows, 1));
    std::size_t offset = 0;
    std::int64_t number = input_.line();
    for (int lines = 0; lines < most_title_lines && rows_ < wanted;) {
      const std::string_view line = whole_row(offset);
      if (line.empty()) break;
      const std::int64_t here = std::exchange(number, number + row_.lines);
      offset += line.size();
      const std::size_t first = line.find_first_not_of(" \t\r\n");
      if (first == npos || starts_comment(line.substr(first), dialect_)) continue;
      ++lines;
      if (const char plain = sample(line)) return plain;
      if (rows_ == 1 && first_line_ == 0) {
        first_line_ = here;
        first_text_ = excerpt(line.substr(0, line.find_first_of("\r\n")));
      }
    }
    return choose();
  }

 private:
  [[nodiscard]] bool is_in_numbers(char c) const {
    return c == dialect_.marks.decimal || c == dialect_.marks.thousands;
  }

  /// The line at `offset`, and those that a quoted cell joins to it. Leaves their number in the row.
  std::string_view whole_row(std::size_t offset) {
    for (const Trial& trial : trials_) {
      const std::string_view line = input_.line_at(offset);
      if (dialect_.quote == '\0' || line.find(dialect_.quote) == npos) break;
      dialect_.delimiter = trial.delimiter;
      split_row(line, dialect_, row_);
      if (row_.kind != Row::Kind::open_quote || (trial.delimiter == ' ' && line.find_first_of(",;\t|") != npos))
        continue;
      if (input_.row_at(offset, dialect_, row_)) return input_.text().substr(offset, row_.size);
    }
    row_.lines = 1;
    return input_.line_at(offset);
  }

  /// Counts the line for each delimiter. Returns one if this line leaves no doubt.
  char sample(std::string_view line) {
    // Under a wrong delimiter, all of a wide row is one cell.
    constexpr std::size_t most_bytes = 64 * sample_cells;
    std::string start;
    if (request_.usecols().empty() && line.size() > most_bytes) {
      const std::size_t last_digit = line.find_last_of("0123456789", most_bytes);
      line = start.assign(line.substr(0, last_digit == npos ? most_bytes : last_digit + 1)) += '\n';
    }
    int readings = 0;
    char pure = '\0';
    for (Trial& trial : trials_) {
      dialect_.delimiter = trial.delimiter;
      trial.cells_above = std::exchange(trial.cells, 0);
      if (trial.delimiter != ' ' && line.find(trial.delimiter) == npos) continue;
      if (is_in_numbers(trial.delimiter) && line.find(dialect_.quote) == npos) continue;
      split_row(line, dialect_, row_, request_.usecols().empty() ? sample_cells : npos);
      if (row_.kind == Row::Kind::stray_quote) continue;
      if (row_.width() > 1 && request_.uses_names() && has_names(row_, request_)) return trial.delimiter;
      const Census census(row_, request_, dialect_);
      if (row_.width() < 2) {
        if (trial.delimiter == ' ' && census.readable) ++single_;
        continue;
      }
      if (census.numbers > 0 || line.find(std::string{trial.delimiter, ' '}) == npos || trial.delimiter == ' ')
        trial.cells = row_.width();
      trial.numbers += census.numbers;
      split_ = split_ == '\0' && trial.delimiter != ' ' ? trial.delimiter : split_;
      if (rows_ > 0 || census.readable) trial.count(row_, census);
      readings += census.readable;
      if (census.readable && census.words == 0) pure = trial.delimiter;
    }
    if (const char named = rows_ == 0 && readings > 0 ? header_delimiter() : '\0') return named;
    if (rows_ == 0 && readings == 1 && pure != '\0' && line.find('\t') == npos) return pure;
    if (rows_ > 0 || readings > 0 || single_ > 0) rows_ += line.find_first_not_of(" \t,;|\r\n") != npos;
    return '\0';
  }

  /// The one delimiter, if any, that splits the first row of data as it does the line above. Blanks may only pad.
  [[nodiscard]] char header_delimiter() const {
    int count = 0;
    char found = '\0';
    for (const Trial& trial : trials_) {
      if (trial.cells < 2 || trial.cells != trial.cells_above) continue;
      ++count;
      found = trial.delimiter;
    }
    return count == 1 && found != ' ' && found != '\t' ? found : '\0';
  }

  char choose() {
    auto& [tab, semicolon, bar, comma, space] = trials_;
    const Trial* best = &tab;
    for (const Trial& trial : trials_) best = trial.beats(*best) ? &trial : best;
    // One column is split at commas, so that `2,5` below `1` is questioned.
    const char lone = is_in_numbers(',') ? '\t' : ',';
    if (best->read == 0)
      return single_ > 0 ? lone : best->numbers > 0 ? best->delimiter : split_ != '\0' ? split_ : lone;
    if (space.read > 0 && space.even && space.pure >= tab.pure && (best == &tab || best == &space)) {
      // Tabs that only line the columns up.
      if (space.pure > tab.pure || (tab.gaps && !tab.even)) return ' ';
      if (tab.spaces && space.pure == rows_) fail_between(tab, space);
    }
    // These are in no number, so where they are in every row, a typo must not hand the file to a comma or a space.
    for (const Trial* trial : {&tab, &semicolon, &bar}) {
      if (trial->present == rows_ && 2 * trial->read >= best->read && trial->pure * 2 >= best->pure) {
        return trial->delimiter;
      }
    }
    if (best == &comma && !comma.beats(space)) fail_between(comma, space);
    return best->delimiter;
  }

  [[noreturn]] void fail_between(const Trial& one, const Trial& other) const {
    input_.fail_at(
        first_line_, 0,
        {first_text_, " is ambiguous: it has numbers whether it is split at ", excerpt({&one.delimiter, 1}), " or at ",
         excerpt({&other.delimiter, 1}), "; set delimiter, or for one column set decimal and thousands"});
  }

  Input& input_;
  const Request& request_;
  Dialect dialect_;
  Row row_;
  Trial trials_[5] = {{'\t'}, {';'}, {'|'}, {','}, {' '}};
  int rows_ = 0;       // From the first that is readable.
  int single_ = 0;     // Those that are one number.
  char split_ = '\0';  // The first delimiter to split any line.
  std::int64_t first_line_ = 0;
  std::string first_text_;
};

/// Consumes Excel's `sep=;` line, if the text starts with one, and returns its delimiter.
inline char take_declared_delimiter(Input& input) {
  const std::string_view line = input.line_at(0);
  const std::string_view bare = line.substr(line.starts_with('"') ? 1 : 0);
  if (bare.size() < 6 || !equals_any_case(bare.substr(0, 4), "sep=")) return '\0';
  const char delimiter = bare[4];
  if (is_digit(delimiter) || is_line_end(delimiter) || delimiter == '.' || delimiter == '-' || delimiter == '+' ||
      bare.find_first_not_of(std::string{delimiter, '"', '\r', '\n'}, 5) != npos) {
    return '\0';
  }
  input.consume(line.size(), 1);
  return delimiter;
}

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

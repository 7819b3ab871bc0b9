// Telling the title and the header from the data. A line that may be data is data, and fails if it cannot be read.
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
#include <vector>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

/// Splits a comment as if it were a row.
inline void split_comment(std::string_view line, Dialect dialect, Row& row) {
  line.remove_prefix(line.find(dialect.comments) + dialect.comments.size());
  dialect.comments = {};
  split_row(line, dialect, row);
}

class HeadingSearch {
 public:
  HeadingSearch(Input& input, const Request& request, const Dialect& dialect)
      : input_(input), request_(request), dialect_(dialect) {}

  NDARRAY_NOINLINE Heading find() {
    collect();
    for (const Place place : places_) lines_.push_back(described(place));
    std::size_t data = request_.header() == Choice::no ? 0 : first_data_line();
    const Line* header = header_above(data);
    heading_.data = data < lines_.size() ? lines_[data].place : numbers_;
    if (header == nullptr) name_from_comments();
    if (header == nullptr && request_.header() == Choice::yes && (data < lines_.size() || heading_.names.empty())) {
      if (data == lines_.size() && found_) lines_.push_back(described(numbers_));
      if (data < lines_.size()) header = &lines_[data++];
      if (header != nullptr && header->names == 0 && (data > 1 || has_comment_above(header->place))) {
        input_.fail_at(header->place.line, 0,
                       {"this may be the header, or data below a header that does not fit; set ", request_.skip_keyword,
                        " = ", header->place.line - 1, ", and leave out header if it is data"});
      }
    }
    if (header != nullptr) name_from(*header);
    for (std::size_t i = 0; header == nullptr && i < data; ++i) {
      if (lines_[i].label || i + 1 == data) check_title(lines_[i]);
    }
    if (!found_ && data == lines_.size() && data > 0 && request_.header() != Choice::yes) check_no_data();
    heading_.has_text = data > 0;
    // Blank rows below a header may be missing values, and those below a title are not.
    if (data == 0 || header != nullptr) heading_.data = data == 0 ? Place{0, input_.line()} : lines_[data - 1].next;
    return std::move(heading_);
  }

 private:
  /// Gathers the lines above the first row of numbers. If there is none, the last with any number gives the width.
  void collect() {
    Place place{0, input_.line()};
    while (places_.size() < most_title_lines && input_.row_at(place.offset, dialect_, row_)) {
      const Place next = place.after(row_);
      if (row_.kind == Row::Kind::comment) {
        if (comments_.size() == most_title_lines) comments_.erase(comments_.begin(), comments_.end() - sample_rows);
        comments_.push_back(place);
        if (request_.uses_names() && !named_) named_ = comment_has_names(place);
      } else if (row_.filled() > 0) {
        const bool names = request_.uses_names() && !named_ && has_names(row_, request_);
        const Census census(row_, request_, dialect_);
        found_ = request_.uses_names() ? named_ && census.numbers > 0 : census.readable;
        if (names) named_line_ = place.line;
        named_ = named_ || names;
        if (found_ || census.numbers > 0 || !has_numbers_) measure();
        has_numbers_ = has_numbers_ || census.numbers > 0;
        if (found_) break;
        places_.push_back(place);
      }
      place = next;
    }
    numbers_ = place;
  }

  void measure() {
    heading_.width = row_.width();
    heading_.filled = row_.filled();
    heading_.word_columns.clear();
    for (std::int64_t column = 0; column < row_.width() && !request_.usecols().empty(); ++column) {
      if (request_.look(row_[column], dialect_) > Look::missing) heading_.word_columns.push_back(column);
    }
  }

  /// In a file of one column, a line of text is one cell.
  void split_text(Place place) {
    input_.row_at(place.offset, dialect_, row_);
    if (heading_.width == 1 && row_.filled() > 1) {
      row_.cells = {trimmed({input_.text().data() + place.offset, line_end(input_.text().data() + place.offset)})};
    }
  }

  Line described(Place place) {
    split_text(place);
    return {place, row_, request_, dialect_, heading_};
  }

  [[nodiscard]] bool is_header(const Line& line) const {
    return named_line_ != 0 ? line.place.line == named_line_ : line.fits && line.names > 0 && line.figures == 0;
  }

  /// Whether `line` stands right below a header, where a row of data that failed would.
  [[nodiscard]] bool continues(const Line& line) const {
    if (&line == lines_.data()) return false;
    const Line& above = (&line)[-1];
    return is_header(above) && above.next.line == line.place.line && line.fits && !above.sentence;
  }

  [[nodiscard]] std::size_t first_data_line() const {
    std::size_t last_header = 0;
    for (std::size_t i = 0; i < lines_.size(); ++i) last_header = is_header(lines_[i]) ? i : last_header;
    bool below_header = false;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Line& line = lines_[i];
      if (line.place.line == named_line_) {
        below_header = true;
        continue;
      }
      const bool words_first = line.first == Look::name || line.first == Look::prose;
      const bool has_words = !heading_.word_columns.empty();
      if (!line.units && (continues(line) || (below_header && has_words)) && (line.repeats || has_words)) return i;
      if (i < last_header) {
        // Titles such as `Samples;100` and `2024 sales report` are safe above a header.
        const bool wordy = line.figures == 0 || (!line.fits && line.names > line.figures);
        if (!words_first && (line.names == 0 || !wordy)) return i;
        if (line.fits && 2 * line.figures > line.cells) return i;
      } else if (line.names == 0 && !(line.units && line.figures == 0)) {
        return i;
      } else if (line.figures > 0 && (!words_first || line.fits || 2 * line.figures >= line.cells || has_words)) {
        return i;
      }
      below_header = below_header || (i == last_header && is_header(line));
    }
    return lines_.size();
  }

  const Line* header_above(std::size_t data) const {
    for (std::size_t i = data; i-- > 0;) {
      const Line& line = lines_[i];
      if (!is_header(line) || (line.units && continues(line))) continue;
      // A title may have as many words as there are columns, but not as many cells.
      if (dialect_.delimiter != ' ' && heading_.width > 1 && named_line_ == 0 && continues(line))
        fail_below_header(line);
      for (std::size_t below = i + 1; below < data; ++below) {
        if (!lines_[below].units && !(named_line_ != 0 && lines_[below].fits)) fail_below_header(lines_[below]);
      }
      return &line;
    }
    return nullptr;
  }

  [[noreturn]] void fail_below_header(const Line& line) const {
    input_.fail_at(line.place.line, 0,
                   {"this text below a line of names may be part of the header or a row of data; set ",
                    request_.skip_keyword, " = ", line.place.line, " to pass over both, or give usecols by name"});
  }

  [[nodiscard]] bool has_comment_above(Place place) const {
    return !comments_.empty() && comments_[0].line < place.line;
  }

  /// Names that are too many or too few suggest that the rows are split wrongly.
  void check_title(const Line& line) const {
    if (line.label) {
      input_.fail_at(line.place.line, line.filled,
                     {"this may be a title or a row of missing values; set ", request_.skip_keyword, " = ",
                      line.place.line, " or header = false"});
    }
    if (line.cells < 2 || line.sentence || dialect_.delimiter == ' ' || !request_.usecols().empty()) return;
    input_.fail_at(line.place.line, lesser(line.filled, heading_.filled),
                   {"there are ", line.filled, " names above ", heading_.filled, " columns; if this is a title, set ",
                    request_.skip_keyword, " = ", line.place.line});
  }

  /// A header alone is an empty table. Other text is not passed off as one.
  void check_no_data() {
    if (lines_.size() == 1 && lines_[0].cells > 1 && !lines_[0].sentence && dialect_.delimiter != ' ') return;
    if (input_.reach(numbers_.offset + 1) && lines_.size() < most_title_lines) return;  // A quote is at fault.
    split_text(lines_.back().place);
    input_.fail_at(
        lines_.back().place.line, 0,
        {excerpt(row_[0]), " is not a number, and no row of numbers is above it; set ", request_.skip_keyword,
         " for a longer title, delimiter for an unusual one, or header = true for an empty table"});
  }

  void take_names() {
    heading_.names.clear();
    for (std::int64_t column = 0, count = row_.filled(); column < count; ++column) {
      const std::string_view cell = row_[column];
      std::string& name = heading_.names.emplace_back();
      for (std::size_t i = 0; i < cell.size(); ++i) {
        name += cell[i];
        if (cell[i] == dialect_.quote && i + 1 < cell.size() && cell[i + 1] == dialect_.quote) ++i;
      }
    }
  }

  void name_from(const Line& header) {
    split_text(header.place);
    take_names();
    heading_.has_header = true;
  }

  /// np.savetxt does not make its header's delimiter match the data's.
  template <class Test>
  bool split_comment_until(Place place, Test test) {
    Dialect dialect = dialect_;
    for (const char delimiter : {dialect_.delimiter == ' ' ? ',' : dialect_.delimiter, ',', '\t', ';', ' '}) {
      dialect.delimiter = delimiter;
      split_comment(input_.line_at(place.offset), dialect, row_);
      if (row_.kind == Row::Kind::cells && test()) return true;
    }
    return false;
  }

  bool comment_has_names(Place place) {
    return split_comment_until(place, [&] { return has_names(row_, request_); });
  }

  void name_from_comments() {
    const auto fits = [&] {
      if (row_.filled() < heading_.filled || row_.filled() > heading_.width || !has_names(row_, request_)) return false;
      return Census(row_, request_, dialect_).numbers < row_.filled();
    };
    for (std::size_t i = comments_.size(); i-- > 0;) {
      if (comments_[i].line < heading_.data.line && split_comment_until(comments_[i], fits)) return take_names();
    }
  }

  Input& input_;
  const Request& request_;
  const Dialect& dialect_;
  Row row_;
  Heading heading_;
  std::vector<Place> places_;  // Of the lines above the first row of numbers.
  std::vector<Line> lines_;
  std::vector<Place> comments_;
  Place numbers_;  // The first row of numbers, or where the search for it ended.
  bool found_ = false;
  bool has_numbers_ = false;
  bool named_ = false;           // The names in usecols have been seen,
  std::int64_t named_line_ = 0;  // on this line, unless in a comment.
};

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

// The window through which the text reader sees its source: whole lines, from the first that it still needs.
#pragma once

#include <ndarray/io/source.hpp>
#include <ndarray/io/text_bytes.hpp>
#include <ndarray/io/text_cells.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

NDARRAY_NOINLINE inline void require_text(const Source& source, std::string_view start) {
  using Signature = std::pair<std::string_view, const char*>;
  for (const auto& [magic, cause] : {
           Signature("\xFF\xFE", "UTF-16 or UTF-32 text; save it as UTF-8"),
           Signature("\xFE\xFF", "UTF-16 text; save it as UTF-8"),
           Signature("PK\x03\x04", "a zip archive, such as an .xlsx or .npz file, not text; save a sheet as CSV"),
           Signature("\xD0\xCF\x11\xE0", "an .xls or other Office file, not text; save a sheet as CSV"),
           Signature("\x1F\x8B", "compressed with gzip; decompress it first"),
           Signature("BZh91AY", "compressed with bzip2; decompress it first"),
           Signature("\xFD\x37zXZ", "compressed with xz; decompress it first"),
           Signature("\x28\xB5\x2F\xFD", "compressed with zstd; decompress it first"),
           Signature("\x93NUMPY", "a .npy file, not text; use nd::load"),
       }) {
    if (start.starts_with(magic)) source.fail({"it is ", cause});
  }
  if (const std::size_t at = start.find('\0'); at != npos) {
    source.fail({"byte ", at + 1, " is null, so it is binary or UTF-16; save it as UTF-8 text"});
  }
}

class Input {
 public:
  /// The last `footer` lines that are neither empty nor comments are never shown.
  Input(Source& source, const Dialect& dialect, std::int64_t footer)
      : source_(source), dialect_(dialect), footer_(footer) {
    read(first_bytes);
    require_text(source, bytes_.view());
    if (constexpr std::string_view mark = "\xEF\xBB\xBF"; bytes_.view().starts_with(mark)) start_ = mark.size();
    find_end();
  }

  /// Valid until more is read.
  [[nodiscard]] std::string_view text() const { return {bytes_.data() + start_, end_ - start_}; }
  /// The number, from 1, of the first line of the text.
  [[nodiscard]] std::int64_t line() const { return line_; }
  [[nodiscard]] bool ended() const { return ended_; }
  /// The bytes that were taken from the source and not used.
  [[nodiscard]] std::size_t unused() const { return start_ == bytes_.size ? 0 : bytes_.size - start_ - added_; }

  void consume(std::size_t bytes, std::int64_t lines) {
    start_ += bytes;
    line_ += lines;
  }

  /// Reads until the text has `bytes` or the source ends, and says whether it has. What is held at least doubles with
  /// each read, so a long line is searched only a few times over.
  bool reach(std::size_t bytes) {
    while (text().size() < bytes && !ended_) {
      const std::size_t held = bytes_.size - start_;
      std::memmove(bytes_.data(), bytes_.data() + start_, held);
      bytes_.size = held;
      start_ = 0;
      const std::size_t wanted = bytes > 2 * held ? bytes - held : held;
      read(wanted + first_bytes);
      find_end();
    }
    return text().size() >= bytes;
  }

  /// The line at `offset` in the text, with its end, or nothing after the last.
  std::string_view line_at(std::size_t offset) {
    if (!reach(offset + 1)) return {};
    const char* const first = text().data() + offset;
    return {first, next_line(line_end(first), bytes_.data() + end_)};
  }

  /// Splits the row at `offset`, if there is one whose quotes close.
  bool row_at(std::size_t offset, const Dialect& dialect, Row& row) {
    for (std::size_t needed = offset + 1; reach(needed); needed = text().size() + 1) {
      split_row(text().substr(offset), dialect, row);
      if (row.kind != Row::Kind::open_quote) return row.kind != Row::Kind::stray_quote;
    }
    return false;
  }

  [[noreturn]] NDARRAY_COLD void fail(std::initializer_list<Piece> cause) const { source_.fail(cause); }

  /// `column` counts from 0.
  [[noreturn]] NDARRAY_COLD void fail_at(std::int64_t line, std::int64_t column,
                                         std::initializer_list<Piece> cause) const {
    fail({"line ", line, ", column ", column + 1, ": ", join(cause)});
  }

 private:
  static constexpr std::size_t first_bytes = std::size_t{32} << 10U;

  void read(std::size_t wanted) {
    const auto count = source_.read_some(bytes_.room(wanted + 1), static_cast<std::int64_t>(wanted));
    bytes_.size += static_cast<std::size_t>(count);
    ended_ = static_cast<std::size_t>(count) < wanted;
    added_ = ended_ && bytes_.size > 0 && !is_line_end(bytes_.view().back());
    if (added_) bytes_.append("\n");
  }

  void find_end() {
    const char* const data = bytes_.data();
    const auto to_line_start = [&] {
      while (end_ > start_ && !is_line_end(data[end_ - 1])) --end_;
    };
    // A carriage return may be half of a line's end.
    end_ = bytes_.size - (!ended_ && bytes_.view().ends_with('\r') ? 1 : 0);
    to_line_start();
    for (std::int64_t left = footer_; left > 0 && end_ > start_;) {
      const std::size_t after = end_--;
      to_line_start();
      const std::string_view line(data + end_, after - end_);
      const std::size_t first = line.find_first_not_of(" \t,;\r\n");
      if (first != npos && !starts_comment(line.substr(first), dialect_)) --left;
    }
  }

  Source& source_;
  const Dialect& dialect_;
  std::int64_t footer_;
  Bytes bytes_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::int64_t line_ = 1;
  bool ended_ = false;
  bool added_ = false;  // The last line had no end.
};

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

// Arranging an array's words on the page: brackets, line breaks and summaries. It knows no element type.
#pragma once

#include <ndarray/core/layout.hpp>
#include <ndarray/ops/print_options.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace nd::detail {

/// The text of one array. Widths count UTF-8 characters, as Python's do.
class Page {
 public:
  /// Passes the element at `offset` to `add_word` or `add_lines`.
  using WriteElement = void (*)(Page& page, const void* format, std::int64_t offset);

  Page(const Layout& layout, const PrintOptions& options, std::string_view separator)
      : layout_(layout), options_(options), separator_(separator) {}

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const PrintOptions& options() const { return options_; }
  [[nodiscard]] std::string& text() { return text_; }

  /// The elements that decide widths and notation. A summarised axis becomes two: which end, and where in that end.
  /// With no edge items they are all the elements, as in NumPy.
  [[nodiscard]] NDARRAY_NOINLINE Layout measured() const {
    const std::int64_t edge = options_.edgeitems.value;
    Layout result;
    for (int axis = 0; axis < layout_.rank(); ++axis) {
      std::int64_t extent = layout_.extent(axis);
      const std::int64_t stride = layout_.stride(axis);
      if (edge > 0 && summarises(extent)) {
        result.append(2, (extent - edge) * stride);
        extent = edge;
      }
      if (extent != 1) result.append(extent, stride);
    }
    return result;
  }

  NDARRAY_NOINLINE void add_array(WriteElement write, const void* format, int axis = 0, std::int64_t offset = 0) {
    if (axis == layout_.rank()) return write(*this, format, offset);
    const std::int64_t extent = layout_.extent(axis);
    const std::int64_t edge = options_.edgeitems.value;
    add("[", 1);
    for (std::int64_t i = 0; i < extent; ++i) {
      if (i > 0) separate(axis);
      if (i == edge && summarises(extent)) {
        axis + 1 == layout_.rank() ? add_word("...", 3) : add("...", 3);
        separate(axis);
        i = extent - (edge > 0 ? edge : 1);
      }
      add_array(write, format, axis + 1, offset + i * layout_.stride(axis));
    }
    add("]", 1);
  }

  NDARRAY_NOINLINE void add_word(const char* word, std::size_t size) {
    make_room(width(word, size));
    add(word, size);
  }

  /// A word that may hold line breaks. Its lines start in one column.
  NDARRAY_NOINLINE void add_lines(std::string_view word) {
    std::int64_t widest = 0;
    for (std::string_view rest = word; !rest.empty();) {
      const std::string_view line = take_line(rest);
      if (width(line.data(), line.size()) > widest) widest = width(line.data(), line.size());
    }
    make_room(widest);
    const std::int64_t start = column_;
    while (!word.empty()) {
      const std::string_view line = take_line(word);
      add(line.data(), line.size());
      if (!word.empty()) new_line(start);
    }
    while (column_ < start + widest) add(" ", 1);
  }

 private:
  NDARRAY_NOINLINE static std::int64_t width(const char* text, std::size_t size) {
    std::int64_t characters = 0;
    for (std::size_t i = 0; i < size; ++i) characters += (text[i] & 0xC0) != 0x80 ? 1 : 0;
    return characters;
  }

  static std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size() < text.size() ? line.size() + 1 : line.size());
    return line;
  }

  /// The size of `text` without its trailing white space.
  NDARRAY_NOINLINE static std::size_t stripped(std::string_view text) {
    std::size_t size = text.size();
    while (size > 0 && static_cast<unsigned char>(text[size - 1]) <= ' ') --size;
    return size;
  }

  [[nodiscard]] bool summarises(std::int64_t extent) const {
    const std::int64_t edge = options_.edgeitems.value;
    return layout_.size() > options_.threshold.value && extent - edge > edge;
  }

  NDARRAY_NOINLINE void add(const char* text, std::size_t size) {
    text_.append(text, size);
    column_ += width(text, size);
  }

  NDARRAY_NOINLINE void new_line(std::int64_t indent, int breaks = 1) {
    for (std::size_t kept = stripped(text_); text_.size() > kept;) text_.pop_back();
    for (int i = 0; i < breaks; ++i) add("\n", 1);
    for (column_ = 0; column_ < indent;) add(" ", 1);
  }

  NDARRAY_NOINLINE void separate(int axis) {
    add(separator_.data(), separator_.size());
    if (axis + 1 < layout_.rank()) new_line(axis + 1, layout_.rank() - axis - 1);
  }

  /// Breaks the line unless it has space for a word, and after that for a separator or the closing brackets.
  NDARRAY_NOINLINE void make_room(std::int64_t word_width) {
    // Each character of white space is one byte.
    const std::int64_t mark = width(separator_.data(), separator_.size()) -
                              static_cast<std::int64_t>(separator_.size() - stripped(separator_));
    const int rank = layout_.rank();
    if (column_ > rank && column_ + word_width + rank + (mark > 1 ? mark - 1 : 0) > options_.linewidth.value) {
      new_line(rank);
    }
  }

  const Layout& layout_;
  const PrintOptions& options_;
  std::string_view separator_;
  std::string text_;
  std::int64_t column_ = 0;
};

}  // namespace nd::detail

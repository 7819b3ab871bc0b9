// Printing elements of any type, from a pointer and a Layout.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/ops/print_numbers.hpp>
#include <ndarray/ops/print_page.hpp>

#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>

namespace nd::detail {

/// The format of types with an operator<< of their own.
template <class T>
struct ElementFormat {
  ElementFormat(const T* /*data*/, const Page& /*page*/) {
    static_assert(
        requires(std::ostream& stream, const T& value) { stream << value; },
        "an array can be printed only if its element type has an operator<<");
  }
  void write(Page& page, const T& value) const { write_scalar(page, value); }
  static void write_scalar(Page& page, const T& value) {
    // The dependent type keeps the stream classes uninstantiated in programs that print only numbers.
    std::conditional_t<never<T>, void, std::ostringstream> stream;
    stream.imbue(std::locale::classic());
    stream << value;
    page.add_lines(stream.str());
  }
};

/// UTF-8 text, quoted as Python's `repr` quotes it. Characters past Latin-1 are all taken to be printable.
template <class T>
  requires std::same_as<T, std::string> || std::same_as<T, std::string_view>
struct ElementFormat<T> {
  ElementFormat(const T* /*data*/, const Page& /*page*/) {}
  NDARRAY_NOINLINE void write(Page& page, const T& text) const {
    const char quote = text.find('\'') != T::npos && text.find('"') == T::npos ? '"' : '\'';
    std::string word(1, quote);
    for (std::size_t i = 0; i < text.size(); ++i) {
      const auto code = static_cast<unsigned char>(text[i]);
      const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
      if (code == 0xC2 && ((next >= 0x80 && next <= 0xA0) || next == 0xAD)) {
        escape(word, next);
        ++i;
      } else if (code < ' ' || code == 0x7F) {
        escape(word, code);
      } else {
        if (text[i] == quote || text[i] == '\\') word += '\\';
        word += text[i];
      }
    }
    word += quote;
    page.add_word(word.data(), word.size());
  }
  static void write_scalar(Page& page, const T& text) { page.add_word(text.data(), text.size()); }

  static void escape(std::string& word, unsigned char code) {
    constexpr const char* hexadecimal = "0123456789abcdef";
    const char by_number[] = {'\\', 'x', hexadecimal[code / 16], hexadecimal[code % 16], 0};
    word += code == '\t' ? "\\t" : code == '\n' ? "\\n" : code == '\r' ? "\\r" : by_number;
  }
};

/// Writes the array at `data`. With `as_scalar` a 0-d array follows NumPy's `print`, and otherwise its `array2string`.
template <class T>
NDARRAY_NOINLINE void write_array(Page& page, const T* data, bool as_scalar) {
  if (as_scalar && page.layout().rank() == 0) return ElementFormat<T>::write_scalar(page, *data);
  if (page.layout().size() == 0) return page.add_word("[]", 2);
  const struct Elements {
    const T* data;
    ElementFormat<T> format;
    NDARRAY_NOINLINE static void write(Page& target, const void* context, std::int64_t offset) {
      const auto& self = *static_cast<const Elements*>(context);
      self.format.write(target, self.data[offset]);
    }
  } elements{data, {data, page}};
  page.add_array(&Elements::write, &elements);
}

template <class T>
NDARRAY_NOINLINE void print(std::ostream& stream, const T* data, const Layout& layout) {
  const PrintOptions options = get_printoptions();
  Page page(layout, options, " ");
  write_array(page, data, true);
  stream.write(page.text().data(), static_cast<std::streamsize>(page.text().size()));
}

template <class T>
NDARRAY_NOINLINE std::string to_text(const T* data, const Layout& layout, const Array2StringOptions& keywords) {
  const PrintOptions options = print_options_with(keywords);
  Page page(layout, options, keywords.separator);
  write_array(page, data, false);
  return static_cast<std::string&&>(page.text());
}

}  // namespace nd::detail

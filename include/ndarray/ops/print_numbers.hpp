// One format to a kind of number. Each is a template, so a program compiles only the kinds that it prints.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/ops/print_page.hpp>
#include <ndarray/ops/print_real.hpp>

#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace nd::detail {

/// A format is built from an array's elements. `write` puts one of them on the page, and `write_scalar` the only one
/// of a 0-d array, which `print` shows as a scalar.
template <class T>
struct ElementFormat;

template <std::same_as<bool> T>
struct ElementFormat<T> {
  ElementFormat(const T* /*data*/, const Page& /*page*/) {}
  void write(Page& page, T value) const {
    page.layout().rank() == 0 ? write_scalar(page, value) : page.add_word(value ? " True" : "False", 5);
  }
  static void write_scalar(Page& page, T value) { page.add_word(value ? "True" : "False", value ? 4 : 5); }
};

template <Integer T>
struct ElementFormat<T> {
  NDARRAY_NOINLINE ElementFormat(const T* data, const Page& page) {
    const Layout measured = page.measured();
    for (std::int64_t i = 0; i < measured.size(); ++i) {
      const std::size_t size = digits(data[measured.offset_of(i)], 0).size;
      if (size > width) width = size;
    }
  }
  void write(Page& page, T value) const { write_scalar(page, value, width); }
  static void write_scalar(Page& page, T value, std::size_t least_width = 0) {
    const Word word = digits(value, least_width);
    page.add_word(word.text, word.size);
  }

  NDARRAY_NOINLINE static Word digits(T value, std::size_t least_width) {
    char text[20];
    const auto size = static_cast<int>(std::to_chars(text, text + sizeof text, +value).ptr - text);
    Word word;
    word.repeat(' ', static_cast<int>(least_width) - size);
    word.add(text, size);
    return word;
  }

  std::size_t width = 0;
};

template <class T>
  requires Floating<Carrier<T>>
struct ElementFormat<T> {
  ElementFormat(const T* data, const Page& page) : real(data, 1, page.measured(), page.options(), false) {}
  void write(Page& page, T value) const {
    Word word;
    real.add_to(word, value);
    page.add_word(word.text, word.size);
  }
  static void write_scalar(Page& page, T value) {
    Word word;
    add_scalar(word, value, true, false);
    page.add_word(word.text, word.size);
  }

  RealFormat<T> real;
};

template <Complex T>
struct ElementFormat<T> {
  ElementFormat(const T* data, const Page& page)
      : real(reinterpret_cast<const Real<T>*>(data), 2, page.measured(), page.options(), false),
        imaginary(reinterpret_cast<const Real<T>*>(data) + 1, 2, page.measured(), page.options(), true) {}
  void write(Page& page, T value) const {
    Word word;
    real.add_to(word, value.real());
    imaginary.add_to(word, value.imag(), 'j');
    page.add_word(word.text, word.size);
  }
  static void write_scalar(Page& page, T value) {
    const bool both_parts = value.real() != 0 || std::signbit(value.real());
    Word word;
    if (both_parts) {
      word.add("(", 1);
      add_scalar(word, value.real(), false, false);
    }
    add_scalar(word, value.imag(), false, both_parts);
    word.add("j)", both_parts ? 2 : 1);
    page.add_word(word.text, word.size);
  }

  RealFormat<Real<T>> real, imaginary;
};

}  // namespace nd::detail

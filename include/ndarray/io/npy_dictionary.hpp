// The Python dictionary in a .npy header: {'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }
#pragma once

#include <ndarray/core/layout.hpp>
#include <ndarray/core/shape.hpp>
#include <ndarray/io/path.hpp>

#include <cstdint>
#include <string>

namespace nd::detail {

struct NpyHeader {
  std::string descr;  ///< NumPy's type string, such as "<f8". It is printable ASCII, and otherwise unchecked.
  Order order = Order::C;
  Shape shape;  ///< No extent is negative, but their product is unchecked.
};

/// Accepts what other writers vary: the order of keys, the quotes, white space, final commas and Python 2's `3L`.
class NpyDictionaryParser {
 public:
  NpyDictionaryParser(const FileContext& file, const std::string& text)
      : file_(file), start_(text.c_str()), next_(start_), end_(start_ + text.size()) {}

  NDARRAY_NOINLINE NpyHeader parse() {
    constexpr const char* keys[] = {"descr", "fortran_order", "shape"};
    bool seen[3] = {};
    NpyHeader header;
    expect("{");
    while (!accept("}")) {
      const std::string key = string();
      int index = 0;
      while (index < 3 && key != keys[index]) ++index;
      if (index == 3 || seen[index]) file_.fail({"corrupt header: the key '", key, "' is unknown or repeated"});
      seen[index] = true;
      expect(":");
      if (index == 0) header.descr = descr();
      if (index == 1) header.order = boolean() ? Order::F : Order::C;
      if (index == 2) read_shape(header.shape);
      if (peek() != '}') expect(",");
    }
    peek();
    if (next_ != end_) fail_expecting("the end");
    for (int index = 0; index < 3; ++index) {
      if (!seen[index]) file_.fail({"corrupt header: the key '", keys[index], "' is missing"});
    }
    return header;
  }

 private:
  [[noreturn]] NDARRAY_COLD void fail_expecting(const char* what, const char* quote = "") const {
    file_.fail({"corrupt header: expected ", quote, what, quote, " at character ", next_ - start_});
  }

  /// Skips white space. The text's final null matches no rule, so nothing reads past it.
  NDARRAY_NOINLINE char peek() {
    while (*next_ == ' ' || (*next_ >= '\t' && *next_ <= '\r')) ++next_;
    return *next_;
  }

  NDARRAY_NOINLINE bool accept(const char* token) {
    peek();
    const char* after = next_;
    while (*token != 0) {
      if (*after++ != *token++) return false;
    }
    next_ = after;
    return true;
  }

  NDARRAY_NOINLINE void expect(const char* token) {
    if (!accept(token)) fail_expecting(token, "'");
  }

  NDARRAY_NOINLINE std::string string() {
    const char quote = peek();
    if (quote != '\'' && quote != '"') fail_expecting("a string");
    const char* first = ++next_;
    for (; *next_ != quote; ++next_) {
      if (*next_ < ' ' || *next_ > '~') fail_expecting("a closing quote");
    }
    return join({std::string_view(first, static_cast<std::size_t>(next_++ - first))});
  }

  std::string descr() {
    if (peek() == '[') file_.fail({"it holds a structured array, which is not supported; save each field by itself"});
    return string();
  }

  bool boolean() {
    if (accept("True")) return true;
    if (!accept("False")) fail_expecting("True or False");
    return false;
  }

  std::int64_t extent() {
    if (peek() < '0' || *next_ > '9') fail_expecting("an extent of 0 or more");
    std::int64_t value = 0;
    for (; *next_ >= '0' && *next_ <= '9'; ++next_) {
      if (value > max_bytes / 10) file_.fail({"an extent of its shape is too large"});
      value = value * 10 + (*next_ - '0');
    }
    accept("L");
    return value;
  }

  void read_shape(Shape& shape) {
    expect("(");
    while (!accept(")")) {
      if (shape.size() == max_rank) file_.fail({"its shape has more than ", max_rank, " axes"});
      shape.push_back(extent());
      if (peek() != ')' || shape.size() == 1) expect(",");
    }
  }

  const FileContext& file_;
  const char* start_;
  const char* next_;
  const char* end_;
};

}  // namespace nd::detail

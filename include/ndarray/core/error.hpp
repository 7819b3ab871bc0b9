// The exceptions, and the one way in which their messages are built.
#pragma once

#include <ndarray/core/config.hpp>

#include <concepts>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>

namespace nd {

/// The base of everything that the library throws.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Shapes that do not fit together, or a shape that no array can have.
struct ShapeError : Error {
  using Error::Error;
};

/// An axis that is out of range or repeated.
struct AxisError : Error {
  using Error::Error;
};

/// An index that is out of bounds, or a wrong number of indices.
struct IndexError : Error {
  using Error::Error;
};

/// An argument whose value the operation cannot accept.
struct ValueError : Error {
  using Error::Error;
};

/// A matrix that is singular or not positive definite, or on which an iteration does not converge.
struct LinAlgError : ValueError {
  using ValueError::ValueError;
};

/// An allocation that the system refused.
struct MemoryError : Error {
  using Error::Error;
};

/// A file that cannot be read or written, or whose contents are wrong.
struct FileError : Error {
  using Error::Error;
};

namespace detail {

/// One part of a message: text, an integer or a tuple. It borrows its argument, and costs its caller a few stores.
class Piece {
 public:
  Piece(const char* text) : Piece(std::string_view(text)) {}
  Piece(const std::string& text) : Piece(std::string_view(text)) {}
  Piece(std::string_view text) : kind_(Kind::text), data_(text.data()), number_(text.size()) {}
  template <std::integral I>
  Piece(I number)
      : kind_(std::signed_integral<I> ? Kind::integer : Kind::natural), number_(static_cast<std::uint64_t>(number)) {}
  template <class Tuple>
    requires std::same_as<typename Tuple::value_type, std::int64_t>
  Piece(const Tuple& tuple)
      : kind_(Kind::tuple), data_(tuple.data()), number_(static_cast<std::uint64_t>(tuple.size())) {}

  NDARRAY_NOINLINE void append_to(std::string& text) const {
    if (kind_ == Kind::text) {
      text.append(static_cast<const char*>(data_), number_);
    } else if (kind_ == Kind::tuple) {
      text.append("(");
      for (std::uint64_t i = 0; i < number_; ++i) {
        Piece(static_cast<const std::int64_t*>(data_)[i]).append_to(text.append(i == 0 ? "" : ", "));
      }
      text.append(number_ == 1 ? ",)" : ")");
    } else {
      char digits[24];
      std::snprintf(digits, sizeof digits, kind_ == Kind::integer ? "%lld" : "%llu", 0ULL + number_);
      text.append(digits);
    }
  }

 private:
  enum class Kind : std::uint8_t { text, integer, natural, tuple };
  Kind kind_;
  const void* data_ = nullptr;
  std::uint64_t number_;
};

NDARRAY_NOINLINE inline std::string join(std::initializer_list<Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces) piece.append_to(text);
  return text;
}

/// Throws an E. A message gives the function, the values and the rule, in that order.
template <std::derived_from<Error> E>
[[noreturn]] NDARRAY_COLD void fail(std::initializer_list<Piece> pieces) {
  throw E(join(pieces));
}

}  // namespace detail
}  // namespace nd

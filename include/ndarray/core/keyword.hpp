// A keyword whose default in NumPy is None. <optional> would cost every user compile time.
#pragma once

#include <concepts>

namespace nd::detail {

template <class T>
class Keyword {
 public:
  explicit Keyword() = default;

  /// A fraction would be cut off unnoticed.
  template <std::convertible_to<T> Given>
    requires(!std::integral<T> || !std::floating_point<Given>)
  constexpr Keyword(Given value) : value_(static_cast<T>(value)), given_(true) {}

  [[nodiscard]] constexpr T value_or(T otherwise) const { return given_ ? value_ : otherwise; }

 private:
  T value_{};
  bool given_ = false;
};

}  // namespace nd::detail

// The keyword arguments of functions that are also members of the array types.
#pragma once

#include <ndarray/core/axes.hpp>
#include <ndarray/core/layout.hpp>

#include <cstdint>

namespace nd {

/// The default `dtype`: the function chooses, as NumPy's does for `dtype=None`.
struct Inferred;

struct OrderOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Order order = Order::C;
};

/// NumPy's `copy=`: true always copies, false never does, and the default copies only when it must.
class CopyRule {
 public:
  constexpr CopyRule() = default;
  constexpr CopyRule(bool copy) : required_(copy), allowed_(copy) {}
  [[nodiscard]] constexpr bool required() const { return required_; }
  [[nodiscard]] constexpr bool allowed() const { return allowed_; }

 private:
  bool required_ = false;
  bool allowed_ = true;
};

/// What becomes of an index that is out of bounds. With `clip`, a negative one is out of bounds too.
enum class IndexMode : std::uint8_t { raise, wrap, clip };

struct IndexModeOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  IndexMode mode = IndexMode::raise;
};

struct DiagonalOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// Positive above the main diagonal, and negative below.
  Int offset = 0;
  Int axis1 = 0;
  Int axis2 = 1;
};

struct ReshapeOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Order order = Order::C;
  CopyRule copy = CopyRule();
};

/// With no axis, the options that lack `keepdims` select the overload that returns a scalar.
struct ScalarOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
};

struct ReduceOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool keepdims = false;
};

/// A count that may be fractional, from any real type.
struct Count {
  template <class N>
    requires Integer<N> || Floating<N>
  constexpr Count(N number) : value(static_cast<double>(number)) {}
  double value;
};

struct ScalarVarianceOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Count ddof = 0;
};

struct VarianceOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Count ddof = 0;
  bool keepdims = false;
};

}  // namespace nd

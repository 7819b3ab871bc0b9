// The reductions that an engine provides. Each is a tag that gives the type of its result.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/engine/lanes.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// Combines the elements pairwise with an associative functor, which has an `identity<T>()`.
template <class Op>
struct Fold {
  template <class T>
  using Result = T;
};

/// The number of true elements.
struct CountTrue {
  template <std::same_as<bool> T>
  using Result = std::int64_t;
};

/// The sum of the squared distances from the mean.
struct SquaredDeviations {
  template <Floating T>
  using Result = T;
};

/// The position, in C order, of the first element that Fold<Op> would give. Op has `prefers(a, b)`, a strict order, and
/// `of_numbers(a, b)`.
template <class Op>
struct Position {
  template <class T>
  using Result = std::int64_t;

  /// Whether a later element displaces the best so far. The first NaN wins.
  template <class V>
  NDARRAY_STEP static auto displaces(const V& later, const V& best) {
    return Op::prefers(later, best) || (lane::is_nan(later) && !lane::is_nan(best));
  }
};

}  // namespace nd::detail::inline NDARRAY_TARGET

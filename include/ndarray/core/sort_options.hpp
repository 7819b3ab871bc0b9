// The keyword arguments of the sorting and searching functions that are also members of the array types.
#pragma once

#include <ndarray/core/axes.hpp>

#include <cstdint>

namespace nd {

struct SortOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool stable = false;
  bool descending = false;
};

/// Which end of a run of equal elements a search finds.
enum class Side : std::uint8_t { left, right };

struct SearchOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Side side = Side::left;
};

}  // namespace nd

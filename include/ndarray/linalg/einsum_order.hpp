// Which two terms of an einsum to multiply next.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/linalg/einsum_notation.hpp>

#include <bit>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd::detail {

using Labels = std::bitset<max_labels>;

inline Labels set_of(const Shape& labels) {
  Labels set;
  for (const std::int64_t label : labels) set.set(static_cast<std::size_t>(label));
  return set;
}

class ContractionOrder {
 public:
  using Pair = std::pair<std::size_t, std::size_t>;

  explicit ContractionOrder(const Subscripts& subscripts) : output_(set_of(subscripts.output)) {
    for (std::size_t label = 0; label < max_labels; ++label) {
      if (subscripts.extents[label] != 1) extents_.emplace_back(label, static_cast<double>(subscripts.extents[label]));
    }
  }

  /// The positions of two of the terms, in rising order. The order is the cheapest if there are few terms.
  [[nodiscard]] NDARRAY_NOINLINE Pair next(const Vector<Labels>& terms) const {
    return terms.size() == 2 ? Pair(0, 1) : terms.size() <= 8 ? cheapest(terms) : greedy(terms);
  }

 private:
  [[nodiscard]] double size(const Labels& labels) const {
    double product = 1;
    for (const auto& [label, extent] : extents_) product *= labels[label] ? extent : 1;
    return product;
  }

  /// Finds the cheapest way to multiply each subset of the terms, from those of its two parts.
  [[nodiscard]] Pair cheapest(const Vector<Labels>& terms) const {
    struct Subset {
      Labels labels;
      double cost = 0;
      Pair first;
    };
    const std::size_t all = (std::size_t{1} << terms.size()) - 1;
    const auto lowest = [](std::size_t set) { return static_cast<std::size_t>(std::countr_zero(set)); };
    Vector<Subset> subsets(all + 1);
    for (std::size_t set = 1; set <= all; ++set)
      subsets[set].labels = subsets[set & (set - 1)].labels | terms[lowest(set)];
    const auto kept = [&](std::size_t set) { return subsets[set].labels & (subsets[all ^ set].labels | output_); };
    for (std::size_t set = 1; set <= all; ++set) {
      Subset& best = subsets[set];
      for (std::size_t high = (set - 1) & set; high > (set ^ high); high = (high - 1) & set) {
        const std::size_t low = set ^ high;
        const double cost = subsets[low].cost + subsets[high].cost + size(kept(low) | kept(high));
        if (best.cost != 0 && cost >= best.cost) continue;
        best.cost = cost;
        best.first = !std::has_single_bit(low)    ? subsets[low].first
                     : !std::has_single_bit(high) ? subsets[high].first
                                                  : Pair(lowest(low), lowest(high));
      }
    }
    return subsets[all].first;
  }

  /// The pair whose product frees the most memory, of those that share a label if any do.
  [[nodiscard]] Pair greedy(const Vector<Labels>& terms) const {
    Labels once;
    Labels twice;
    Labels thrice;
    for (const Labels& term : terms) {
      thrice |= twice & term;
      twice |= once & term;
      once |= term;
    }
    Pair best;
    std::pair least(2, 0.0);
    for (std::size_t j = 1; j < terms.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        const Labels both = terms[i] & terms[j];
        const Labels kept = (terms[i] | terms[j]) & (output_ | thrice | (twice & ~both));
        const std::pair cost(both.none() ? 1 : 0, size(kept) - size(terms[i]) - size(terms[j]));
        if (cost < least) {
          least = cost;
          best = {i, j};
        }
      }
    }
    return best;
  }

  Labels output_;
  Vector<std::pair<std::size_t, double>> extents_;
};

}  // namespace nd::detail

// Whether a write could change an operand before the loop has read it.
#pragma once

#include <ndarray/loop/operand.hpp>

#include <cstdint>

namespace nd::detail {

/// Decides whether two operands share a byte. They do if sum(step[i] * x[i]) = distance for some 0 <= x[i] <= bound[i],
/// where the terms are the axes of both and the bytes of an element. The search takes the largest steps first.
class OverlapSearch {
 public:
  /// The addresses of the first and the last byte.
  struct Bytes {
    std::uintptr_t low;
    std::uintptr_t high;
  };

  NDARRAY_NOINLINE static Bytes bytes_of(const Operand& operand) {
    const auto start = reinterpret_cast<std::uintptr_t>(operand.data);
    Bytes bytes{start, start + static_cast<std::uintptr_t>(operand.itemsize) - 1};
    for (int axis = 0; axis < operand.layout->rank(); ++axis) {
      const std::int64_t reach = (operand.layout->extent(axis) - 1) * operand.layout->stride(axis) * operand.itemsize;
      (reach < 0 ? bytes.low : bytes.high) += static_cast<std::uintptr_t>(reach);
    }
    return bytes;
  }

  static bool ranges_meet(const Operand& a, const Operand& b) {
    const Bytes first = bytes_of(a);
    const Bytes second = bytes_of(b);
    return first.high >= second.low && second.high >= first.low;
  }

  /// Errs toward true when the search would take more steps than its budget.
  NDARRAY_NOINLINE static bool may_overlap(const Operand& a, const Operand& b, std::int64_t budget = 1 << 14) {
    if (!ranges_meet(a, b)) return false;
    OverlapSearch search;
    search.budget_ = budget;
    return search.solve(a, b, static_cast<std::int64_t>(bytes_of(b).high - bytes_of(a).low));
  }

 private:
  struct Term {
    std::int64_t step;
    std::int64_t bound;
  };

  NDARRAY_COLD bool solve(const Operand& a, const Operand& b, std::int64_t distance) {
    std::int64_t reach = add(1, a.itemsize + b.itemsize - 2);
    for (const Operand* operand : {&a, &b}) {
      for (int axis = 0; axis < operand->layout->rank(); ++axis) {
        reach += add(magnitude(operand->layout->stride(axis)) * operand->itemsize, operand->layout->extent(axis) - 1);
      }
    }
    return search(0, distance, reach);
  }

  /// Keeps the terms sorted, and merges equal steps. Returns how far the new term reaches.
  NDARRAY_COLD std::int64_t add(std::int64_t step, std::int64_t bound) {
    if (step == 0 || bound == 0) return 0;
    int position = 0;
    while (position < count_ && terms_[position].step > step) ++position;
    if (position == count_ || terms_[position].step != step) {
      for (int i = count_++; i > position; --i) terms_[i] = terms_[i - 1];
      terms_[position] = {step, 0};
    }
    terms_[position].bound += bound;
    return step * bound;
  }

  NDARRAY_COLD bool search(int position, std::int64_t distance, std::int64_t reach) {
    if (position == count_) return distance == 0;
    const auto [step, bound] = terms_[position];
    reach -= step * bound;
    for (std::int64_t x = lesser(bound, distance / step); x >= 0 && distance - x * step <= reach; --x) {
      if (--budget_ < 0 || search(position + 1, distance - x * step, reach)) return true;
    }
    return false;
  }

  Term terms_[2 * max_rank + 1];
  int count_ = 0;
  std::int64_t budget_ = 0;
};

/// Whether an elementwise write to `target`, which is not empty, needs a temporary. An input that is the target,
/// element for element, does not call for one.
NDARRAY_NOINLINE inline bool needs_temporary(const Operand& target, const Operand* inputs, int count) {
  const int rank = target.layout->rank();
  for (const Operand* input = inputs; input != inputs + count; ++input) {
    bool same = input->data == target.data && input->itemsize == target.itemsize;
    for (int axis = 0; same && axis < rank; ++axis) {
      same = input->layout->broadcast_stride(axis, rank) == target.layout->broadcast_stride(axis, rank);
    }
    if (!same && input->data != nullptr && OverlapSearch::may_overlap(target, *input)) return true;
  }
  return false;
}

}  // namespace nd::detail

// Plan: the axes of a loop, with unit axes dropped, ordered by stride, and merged where the operands allow.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstdint>

namespace nd::detail {

/// Axis 0 is the innermost. The output is the last operand, and an axis along which it does not move is reduced. Two
/// unit axes follow the others, one reduced and one kept, so a tile always finds an axis of either kind.
class Plan {
 public:
  struct Axis {
    std::int64_t extent;
    std::int64_t* strides;  // In bytes, for each operand.
    bool reduced;
  };

  enum class Lead : std::uint8_t {
    output,         // The output's strides order the axes.
    inputs,         // The inputs' do.
    inputs_ordered  // The same, but reduced axes stay in C order.
  };

  NDARRAY_NOINLINE Plan(const Shape& shape, const Operand* operands, int count, Lead lead)
      : count_(count), strides_(std::int64_t{shape.size() + 1} * count * 8) {
    auto* strides = strides_.data<std::int64_t>();
    for (int axis = shape.size() - 1; axis >= 0; --axis) {
      if (shape.data()[axis] == 1) continue;
      for (int i = 0; i < count; ++i) {
        strides[i] = operands[i].layout->broadcast_stride(axis, shape.size()) * operands[i].itemsize;
      }
      insert({shape.data()[axis], strides, strides[count - 1] == 0}, lead);
      size_ *= shape.data()[axis];
      strides += count;
    }
    merge();
    for (int i = 0; i < count; ++i) strides[i] = 0;
    axes_[rank_++] = {1, strides, false};
    axes_[rank_++] = {1, strides, true};
  }

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] std::int64_t size() const { return size_; }
  const Axis& operator[](int axis) const { return axes_[axis]; }

  [[nodiscard]] NDARRAY_NOINLINE int first(bool reduced) const {
    int axis = 0;
    while (axes_[axis].reduced != reduced) ++axis;
    return axis;
  }

  [[nodiscard]] NDARRAY_NOINLINE int longest() const {
    int best = 0;
    for (int axis = 1; axis < rank_; ++axis) best = axes_[axis].extent > axes_[best].extent ? axis : best;
    return best;
  }

 private:
  /// Moves the axis inside another only if every leading operand that moves along both agrees.
  void insert(const Axis& axis, Lead lead) {
    const int begin = lead == Lead::output ? count_ - 1 : 0;
    const int end = lead == Lead::output ? count_ : count_ - 1;
    int position = rank_;
    for (int other = rank_ - 1; other >= 0; --other) {
      bool inside = false;
      bool outside = lead == Lead::inputs_ordered && axis.reduced && axes_[other].reduced;
      for (int i = begin; i < end; ++i) {
        const std::int64_t own = magnitude(axis.strides[i]);
        const std::int64_t theirs = magnitude(axes_[other].strides[i]);
        if (own != 0 && theirs != 0) (own < theirs ? inside : outside) = true;
      }
      if (outside) break;
      if (inside) position = other;
    }
    for (int i = rank_++; i > position; --i) axes_[i] = axes_[i - 1];
    axes_[position] = axis;
  }

  void merge() {
    int last = 0;
    for (int axis = 1; axis < rank_; ++axis) {
      int i = 0;
      while (i < count_ && axes_[axis].strides[i] == axes_[last].strides[i] * axes_[last].extent) ++i;
      if (i == count_) {
        axes_[last].extent *= axes_[axis].extent;
      } else {
        axes_[++last] = axes_[axis];
      }
    }
    if (rank_ > 0) rank_ = last + 1;
  }

  int count_;
  int rank_ = 0;
  std::int64_t size_ = 1;
  Scratch strides_;
  Axis axes_[max_rank + 2];
};

}  // namespace nd::detail

// Span: unchecked element access with a static rank, for hand-written loops.
#pragma once

#include <ndarray/core/error.hpp>
#include <ndarray/core/layout.hpp>

#include <cstdint>

namespace nd {

/// It does not keep the elements alive, and its indices never count from the end.
template <class T, int Rank>
  requires(Rank >= 0 && Rank <= max_rank)
class Span {
 public:
  Span(T* data, const detail::Layout& layout) : data_(data) {
    if (layout.rank() != Rank) {
      detail::fail<ShapeError>({"span: an array of shape ", layout.shape(), " does not have ", Rank, " axes"});
    }
    for (int axis = 0; axis < Rank; ++axis) {
      extents_[axis] = layout.extent(axis);
      strides_[axis] = layout.stride(axis);
    }
  }

  template <Integer... I>
  NDARRAY_INLINE T& operator()(I... indices) const {
    static_assert(sizeof...(I) == Rank, "a span takes one index for each axis");
    [[maybe_unused]] int axis = 0;
    std::int64_t offset = 0;
    ((offset += static_cast<std::int64_t>(indices) * strides_[axis++]), ...);
    return data_[offset];
  }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::int64_t extent(int axis) const { return extents_[axis]; }
  [[nodiscard]] std::int64_t stride(int axis) const { return strides_[axis]; }

 private:
  T* data_;
  std::int64_t extents_[Rank == 0 ? 1U : unsigned{Rank}]{};
  std::int64_t strides_[Rank == 0 ? 1U : unsigned{Rank}]{};
};

}  // namespace nd

// Layout: where each element of an array lies, and the rule of broadcasting.
#pragma once

#include <ndarray/core/error.hpp>
#include <ndarray/core/shape.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd {

/// Which axis varies fastest in memory: the last (C) or the first (F).
enum class Order : std::uint8_t { C, F };

namespace detail {

/// No array may span more bytes than this, so sums and differences of offsets cannot overflow.
inline constexpr std::int64_t max_bytes = std::int64_t{1} << 60;

/// The number of elements in `shape`. Throws unless an array of such elements can have that shape.
NDARRAY_NOINLINE inline std::int64_t checked_size(const char* function, const Shape& shape, std::size_t itemsize = 1) {
  auto bytes = static_cast<double>(itemsize);
  std::uint64_t size = 1;
  for (const std::int64_t extent : shape) {
    if (extent < 0) fail<ShapeError>({function, ": shape ", shape, " has a negative extent"});
    if (extent > 0) bytes *= static_cast<double>(extent);
    size *= static_cast<std::uint64_t>(extent);
  }
  if (bytes > static_cast<double>(max_bytes)) fail<ShapeError>({function, ": shape ", shape, " is too large"});
  return static_cast<std::int64_t>(size);
}

/// What some layouts have in common. A value above `one_shape` spells out the shape of small, whole arrays in C order:
/// one comparison then shows that they need no broadcasting, no plan and no threads.
enum class Likeness : std::uint64_t { none, one_shape };

/// A shape with strides, which count elements. Build one by appending axes, outermost first, or from a shape and an
/// order.
class Layout {
 public:
  constexpr Layout() = default;

  /// The layout of an array with no gaps. The shape has passed checked_size.
  NDARRAY_NOINLINE Layout(const Shape& shape, Order order) : shape_(shape), strides_(shape) {
    const int last = rank() - 1;
    std::int64_t* strides = strides_.data();
    std::int64_t step = 1;
    for (int i = 0; i <= last; ++i) {
      std::int64_t& slot = strides[order == Order::C ? last - i : i];
      const std::int64_t length = std::exchange(slot, step);
      if (length > 1 && step > 1 && order == Order::F) regular_ = false;
      step *= length > 0 ? length : 1;
      size_ *= length;
    }
    if (order == Order::C && last >= 0 && last < 4 && size_ > 0 && size_ <= small_size) {
      std::uint64_t key = 0;
      for (const std::int64_t extent : shape) key = key << 16U | static_cast<std::uint64_t>(extent + 1);
      likeness_ = Likeness{key};
    }
  }

  /// The layout of a default-constructed or moved-from array: shape (0,).
  static constexpr Layout vacant() { return Layout(0); }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const Shape& strides() const { return strides_; }
  [[nodiscard]] int rank() const { return shape_.size(); }
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::int64_t extent(int axis) const { return shape_.data()[axis]; }
  [[nodiscard]] std::int64_t stride(int axis) const { return strides_.data()[axis]; }

  /// Whether element i, in C order, lies at offset i.
  [[nodiscard]] bool contiguous() const { return size_ <= 1 || (regular_ && step_ == 1); }

  [[nodiscard]] Likeness likeness() const { return likeness_; }

  /// The stride along `axis` of a `rank`-dimensional shape to which this layout broadcasts.
  [[nodiscard]] NDARRAY_NOINLINE std::int64_t broadcast_stride(int axis, int rank) const {
    const int own = axis - rank + this->rank();
    return own < 0 || extent(own) == 1 ? 0 : stride(own);
  }

  NDARRAY_NOINLINE void append(std::int64_t extent, std::int64_t stride) {
    shape_.push_back(extent);
    strides_.push_back(stride);
    if (extent > 1) {
      if (size_ > 1 && step_ != extent * stride) regular_ = false;
      step_ = stride;
    }
    size_ *= extent;
    likeness_ = Likeness::one_shape;
  }

  /// The same elements with the axes in reverse order.
  [[nodiscard]] NDARRAY_NOINLINE Layout transposed() const {
    Layout result;
    for (int axis = rank() - 1; axis >= 0; --axis) result.append(extent(axis), stride(axis));
    return result;
  }

  /// The offset of element `index` in C order.
  [[nodiscard]] std::int64_t offset_of(std::int64_t index) const {
    if (regular_) return index * step_;
    std::int64_t offset = 0;
    for (int axis = rank() - 1; axis >= 0 && index > 0; --axis) {
      offset += index % extent(axis) * stride(axis);
      index /= extent(axis);
    }
    return offset;
  }

  /// Whether all the elements, in C order, are one stride apart.
  [[nodiscard]] bool regular() const { return regular_; }

 private:
  constexpr explicit Layout(std::int64_t length) : shape_(length), strides_(1), size_(length) {}

  static constexpr std::int64_t small_size = 2048;

  Likeness likeness_ = Likeness::one_shape;
  Shape shape_;
  Shape strides_;
  std::int64_t size_ = 1;
  std::int64_t step_ = 1;  // The distance between neighbours, while regular_.
  bool regular_ = true;
};

/// Widens `shape` to its broadcast with `other`. Returns false, and leaves it unchanged, if they do not broadcast.
NDARRAY_NOINLINE inline bool broadcast_with(Shape& shape, const Shape& other) {
  const bool longer = other.size() > shape.size();
  const Shape& shorter = longer ? shape : other;
  Shape result = longer ? other : shape;
  std::int64_t* merged = result.data() + result.size() - shorter.size();
  for (const std::int64_t extent : shorter) {
    if (*merged == 1) *merged = extent;
    if (*merged++ != extent && extent != 1) return false;
  }
  shape = static_cast<Shape&&>(result);
  return true;
}

/// Throws unless `from` broadcasts to exactly `to`. A write also accepts extra leading axes of length one.
NDARRAY_NOINLINE inline void check_broadcasts_to(const char* function, const Shape& from, const Shape& to,
                                                 bool extra_unit_axes) {
  int target = to.size() - from.size();
  for (const std::int64_t extent : from) {
    if (target < 0 ? extent != 1 || !extra_unit_axes : extent != 1 && extent != to.data()[target]) {
      fail<ShapeError>({function, ": shape ", from, " does not broadcast to ", to});
    }
    ++target;
  }
}

}  // namespace detail
}  // namespace nd

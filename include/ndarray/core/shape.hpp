// Shape: a short list of integers, such as an array's extents or strides.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/core/error.hpp>
#include <ndarray/core/memory.hpp>

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <iosfwd>
#include <iterator>

namespace nd {

inline constexpr int max_rank = 64;

/// A size or an index, from any integer type: `{rows, v.size()}` does not narrow.
struct Int {
  template <Integer I>
  constexpr Int(I integer) : value(detail::to_index(integer)) {}
  constexpr operator std::int64_t() const { return value; }
  std::int64_t value;
};

namespace detail {

template <class R>
concept IntegerRange = std::ranges::input_range<const R> && Integer<std::ranges::range_value_t<const R>> &&
                       !std::convertible_to<const R&, std::string_view>;

}  // namespace detail

class Shape {
 public:
  using value_type = std::int64_t;
  using const_iterator = const std::int64_t*;

  constexpr Shape() = default;
  template <Integer I>
  constexpr Shape(I extent) : size_(1), local_{{detail::to_index(extent)}} {}
  NDARRAY_NOINLINE Shape(std::initializer_list<Int> extents) : Shape() {
    for (const Int extent : extents) push_back(extent);
  }
  template <class R>
    requires(!std::same_as<R, Shape> && detail::IntegerRange<R>)
  Shape(const R& extents) : Shape() {
    for (const auto extent : extents) push_back(detail::to_index(extent));
  }

  Shape(const Shape& other) : size_(other.size_), local_(other.local_) {
    if (size_ > local_size) heap_ = clone(other.heap_, size_);
  }
  Shape(Shape&& other) noexcept { take(other); }
  NDARRAY_NOINLINE Shape& operator=(Shape other) noexcept {
    if (size_ > local_size) detail::give_back(heap_);
    take(other);
    return *this;
  }
  NDARRAY_INLINE constexpr ~Shape() {
    if (size_ > local_size) detail::give_back(heap_);
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const std::int64_t* data() const { return size_ > local_size ? heap_ : local_.values; }
  [[nodiscard]] std::int64_t* data() { return size_ > local_size ? heap_ : local_.values; }
  [[nodiscard]] const_iterator begin() const { return data(); }
  [[nodiscard]] const_iterator end() const { return data() + size_; }

  /// Checked, and negative positions count from the end: `a.shape()[-1]`.
  std::int64_t operator[](Int axis) const { return data()[position(axis)]; }
  std::int64_t& operator[](Int axis) { return data()[position(axis)]; }

  NDARRAY_NOINLINE void push_back(std::int64_t extent) {
    if (size_ < local_size) {
      local_.values[size_++] = extent;
    } else {
      spill(extent);
    }
  }

  NDARRAY_NOINLINE friend bool operator==(const Shape& a, const Shape& b) {
    if (a.size_ != b.size_) return false;
    if (a.size_ > local_size) [[unlikely]]
      return std::memcmp(a.heap_, b.heap_, static_cast<std::size_t>(a.size_) * sizeof *a.heap_) == 0;
    return std::memcmp(&a.local_, &b.local_, sizeof a.local_) == 0;
  }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream, const Shape& shape) {
    return stream << detail::join({shape});
  }

 private:
  static constexpr int local_size = 6;

  NDARRAY_COLD static std::int64_t* clone(const std::int64_t* extents, int count) {
    auto* copy = static_cast<std::int64_t*>(detail::obtain(max_rank * sizeof *extents));
    std::memcpy(copy, extents, static_cast<std::size_t>(count) * sizeof *copy);
    return copy;
  }

  NDARRAY_COLD void spill(std::int64_t extent) {
    if (size_ == max_rank) detail::fail<ShapeError>({"shape: an array has at most ", max_rank, " axes"});
    if (size_ == local_size) heap_ = clone(local_.values, size_);
    heap_[size_++] = extent;
  }

  void take(Shape& other) {
    local_ = other.local_;
    size_ = other.size_;
    heap_ = other.heap_;
    other.size_ = 0;
    other.local_ = {};
  }

  [[nodiscard]] std::int64_t position(std::int64_t axis) const {
    if (axis < -size_ || axis >= size_)
      detail::fail<AxisError>({"shape: axis ", axis, " is out of bounds for ", *this});
    return axis < 0 ? axis + size_ : axis;
  }

  int size_ = 0;
  std::int64_t* heap_ = nullptr;  // Holds all the values when there are more than local_size.
  struct {
    std::int64_t values[local_size];
  } local_{};  // Zero past the last value.
};

}  // namespace nd

// Iteration over the elements of an array or a view, in C order.
#pragma once

#include <ndarray/array/concepts.hpp>
#include <ndarray/core/slice.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

namespace nd {

/// Like a standard container's iterator, it is valid while the array or view that gave it is.
template <class T>
class Iterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  Iterator() = default;
  Iterator(T* data, const detail::Layout& layout, std::int64_t index) : data_(data), layout_(&layout), index_(index) {
    int axis = layout.rank() - 1;
    while (axis >= 0 && layout.extent(axis) == 1) --axis;
    step_ = axis >= 0 ? layout.stride(axis) : 0;
    if (layout.regular() || layout.size() == 0) {
      row_length_ = layout.size() + 1;
    } else {
      row_length_ = layout.extent(axis);
      find_row();
    }
  }
  operator Iterator<const T>() const
    requires(!std::is_const_v<T>)
  {
    return layout_ != nullptr ? Iterator<const T>(data_, *layout_, index_) : Iterator<const T>();
  }

  reference operator*() const { return data_[row_offset_ + (index_ - row_start_) * step_]; }
  pointer operator->() const { return &**this; }
  reference operator[](difference_type distance) const { return *(*this + distance); }

  Iterator& operator+=(difference_type distance) {
    index_ += distance;
    if (static_cast<std::uint64_t>(index_ - row_start_) >= static_cast<std::uint64_t>(row_length_)) find_row();
    return *this;
  }
  Iterator& operator-=(difference_type distance) { return *this += -distance; }
  Iterator& operator++() { return *this += 1; }
  Iterator& operator--() { return *this += -1; }
  Iterator operator++(int) { return std::exchange(*this, *this + 1); }
  Iterator operator--(int) { return std::exchange(*this, *this - 1); }

  friend Iterator operator+(Iterator it, difference_type distance) { return it += distance; }
  friend Iterator operator+(difference_type distance, Iterator it) { return it += distance; }
  friend Iterator operator-(Iterator it, difference_type distance) { return it -= distance; }
  friend difference_type operator-(const Iterator& a, const Iterator& b) { return a.index_ - b.index_; }
  friend bool operator==(const Iterator& a, const Iterator& b) { return a.index_ == b.index_; }
  friend std::strong_ordering operator<=>(const Iterator& a, const Iterator& b) { return a.index_ <=> b.index_; }

 private:
  void find_row() {
    row_start_ = index_ - index_ % row_length_;
    row_offset_ = layout_ != nullptr ? layout_->offset_of(row_start_) : 0;
  }

  T* data_ = nullptr;
  const detail::Layout* layout_ = nullptr;
  std::int64_t index_ = 0;
  // The run of evenly spaced elements that holds index_: the whole array where it can be.
  std::int64_t row_start_ = 0;
  std::int64_t row_length_ = 1;
  std::int64_t row_offset_ = 0;
  std::int64_t step_ = 0;
};

/// NumPy's `flat`: the elements in C order, as a range that keeps them alive.
template <class T>
class Flat {
 public:
  explicit Flat(View<T> view) : window_(std::move(detail::Access::window(view))) {}

  [[nodiscard]] Iterator<T> begin() const { return {static_cast<T*>(window_.data), window_.layout, 0}; }
  [[nodiscard]] Iterator<T> end() const { return {static_cast<T*>(window_.data), window_.layout, size()}; }
  [[nodiscard]] std::int64_t size() const { return window_.layout.size(); }

  T& operator[](Int index) const {
    if (index < -size() || index >= size()) {
      detail::fail<IndexError>({"flat: index ", index.value, " is out of bounds for size ", size()});
    }
    return static_cast<T*>(window_.data)[window_.layout.offset_of(index < 0 ? index + size() : index.value)];
  }

 private:
  detail::Window window_;
};

}  // namespace nd

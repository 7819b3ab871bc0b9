// The vectors along an axis, and the tensors along several, as ranges of views.
#pragma once

#include <ndarray/array/view.hpp>
#include <ndarray/ops/parts.hpp>

#include <cstdint>
#include <utility>

#include <compare>
#include <iterator>

namespace nd {

/// A sized, random-access range of views that differ only in where they start. It keeps their elements alive.
///
/// The views come const, so they can be written with `assign` and `+=` but not with `=`. Every standard algorithm that
/// rearranges a range needs `=` or `swap`, and would hold a view where it means to hold a value.
// NOLINTBEGIN(readability-const-return-type)
template <class T>
class Subarrays {
 public:
  /// It is valid while its range is.
  class iterator {  // NOLINT(readability-identifier-naming)
   public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = View<T>;
    using difference_type = std::ptrdiff_t;
    using reference = const View<T>;

    iterator() = default;
    iterator(const Subarrays* range, std::int64_t index) : range_(range), index_(index) {}

    reference operator*() const { return range_->view_at(index_); }
    reference operator[](difference_type distance) const { return range_->view_at(index_ + distance); }

    iterator& operator+=(difference_type distance) { return *this = {range_, index_ + distance}; }
    iterator& operator-=(difference_type distance) { return *this += -distance; }
    iterator& operator++() { return *this += 1; }
    iterator& operator--() { return *this += -1; }
    iterator operator++(int) { return std::exchange(*this, *this + 1); }
    iterator operator--(int) { return std::exchange(*this, *this - 1); }

    friend iterator operator+(iterator it, difference_type distance) { return it += distance; }
    friend iterator operator+(difference_type distance, iterator it) { return it += distance; }
    friend iterator operator-(iterator it, difference_type distance) { return it -= distance; }
    friend difference_type operator-(iterator a, iterator b) { return a.index_ - b.index_; }
    friend bool operator==(iterator a, iterator b) { return a.index_ == b.index_; }
    friend std::strong_ordering operator<=>(iterator a, iterator b) { return a.index_ <=> b.index_; }

   private:
    const Subarrays* range_ = nullptr;
    std::int64_t index_ = 0;
  };

  Subarrays(detail::Access /*key*/, const char* function, const View<T>& whole, const Shape& axes)
      : first_(detail::Access::hold(whole), detail::Access::window(whole).data, detail::Layout()) {
    const detail::AxisSet kept = detail::checked_axes(function, axes, whole.ndim());
    const detail::Layout& layout = detail::layout_of(whole);
    for (int axis = 0; axis < layout.rank(); ++axis) {
      (detail::contains(kept, axis) ? first_.layout : starts_)
          .append(layout.extent(axis), layout.size() > 0 ? layout.stride(axis) : 0);
    }
  }

  [[nodiscard]] std::int64_t size() const { return starts_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] iterator begin() const { return {this, 0}; }
  [[nodiscard]] iterator end() const { return {this, size()}; }

  /// Checked, and negative positions count from the end.
  const View<T> operator[](Int position) const {
    if (position < -size() || position >= size()) {
      detail::fail<IndexError>({"index: ", position.value, " is out of bounds for ", size(), " sub-arrays"});
    }
    return view_at(position < 0 ? position + size() : position.value);
  }

 private:
  [[nodiscard]] View<T> view_at(std::int64_t index) const {
    return detail::Access::make<View<T>>(first_.hold, static_cast<T*>(first_.data) + starts_.offset_of(index),
                                         detail::Layout(first_.layout));
  }

  detail::Window first_;
  detail::Layout starts_;
};
// NOLINTEND(readability-const-return-type)

namespace detail::inline NDARRAY_TARGET {

template <ArrayLike X>
auto subarray_range(const char* function, X&& x, const Shape& axes) {
  const auto whole = as_view(std::forward<X>(x));
  return Access::make<Subarrays<Pointee<decltype(whole)>>>(function, whole, axes);
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// The views that have these axes, in the array's own order. The range runs through the other axes in C order.
template <ArrayLike X>
[[nodiscard]] auto tensors_along(X&& x, const Shape& axes) {
  return detail::subarray_range("tensors_along", std::forward<X>(x), axes);
}

/// For a matrix, axis 1 gives the rows and axis 0 the columns.
template <ArrayLike X>
[[nodiscard]] auto vectors_along(X&& x, Int axis) {
  return detail::subarray_range("vectors_along", std::forward<X>(x), axis.value);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

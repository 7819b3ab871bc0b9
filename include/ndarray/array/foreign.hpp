// What every exchange with other libraries needs: checks of strides that come from outside, and keeping owners alive.
#pragma once

#include <ndarray/array/view.hpp>
#include <ndarray/core/storage.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd::detail {

/// Any of Eigen's matrices, arrays and expressions, told without its headers.
template <class X>
concept EigenObject = requires(X x) {
  typename std::remove_cvref_t<X>::Scalar;
  std::remove_cvref_t<X>::RowsAtCompileTime;
  x.derived();
};

/// The first argument of `import_array`, whose overloads give `nd::array<T>` the types of optional headers.
template <class T>
struct ImportAs {};

/// Whether two indices may name one element. They cannot if each axis steps past all that the shorter steps reach.
inline bool may_overlap_itself(const Layout& layout) {
  for (int axis = 0; axis < layout.rank() && layout.size() > 1; ++axis) {
    const std::int64_t step = magnitude(layout.stride(axis));
    std::int64_t reach = 0;
    for (int other = 0; other < layout.rank(); ++other) {
      const std::int64_t other_step = magnitude(layout.stride(other));
      if (other != axis && other_step <= step) reach += (layout.extent(other) - 1) * other_step;
    }
    if (layout.extent(axis) > 1 && reach >= step) return true;
  }
  return false;
}

inline void require_elements(const char* function, const void* data, const Layout& layout) {
  if (layout.size() > 0 && data == nullptr) {
    fail<ValueError>({function, ": the pointer is null, but shape ", layout.shape(), " has elements"});
  }
}

/// Strides that move nowhere, on a unit axis or in an empty array, may be anything. They become zero.
NDARRAY_NOINLINE inline Layout foreign_layout(const char* function, const Shape& shape, const Shape& strides,
                                              std::size_t itemsize) {
  const bool empty = checked_size(function, shape, itemsize) == 0;
  Layout layout;
  double bytes = 0;
  for (int axis = 0; axis < shape.size(); ++axis) {
    const std::int64_t extent = shape.data()[axis];
    const std::int64_t stride = empty || extent == 1 ? 0 : strides.data()[axis];
    bytes += static_cast<double>(extent - 1) * std::abs(static_cast<double>(stride)) * static_cast<double>(itemsize);
    if (bytes > static_cast<double>(max_bytes))
      fail<ShapeError>({function, ": shape ", shape, " with strides ", strides, " is too large"});
    layout.append(extent, stride);
  }
  return layout;
}

/// Every write in the library relies on a View<T> naming each element once.
inline void require_distinct(const char* function, const Layout& layout) {
  if (may_overlap_itself(layout)) {
    fail<ValueError>({function, ": shape ", layout.shape(), " with strides ", layout.strides(),
                      " may name an element twice, so it cannot be written: ask for const elements"});
  }
}

template <class T>
View<T> foreign_view(const char* function, const Hold& owner, T* data, const Shape& shape, const Shape& strides) {
  Layout layout = foreign_layout(function, shape, strides, sizeof(T));
  require_elements(function, data, layout);
  if constexpr (!std::is_const_v<T>) require_distinct(function, layout);
  return Access::make<View<T>>(owner, data, std::move(layout));
}

/// A container that has moved into a buffer. Ask `get()` for its elements, since a move may change their address.
template <class Container>
class Adopted {
  static_assert(alignof(Container) <= cache_line_bytes, "nd::adopt cannot align an object to more than 64 bytes");

 public:
  explicit Adopted(Container&& container) : hold_(new_owner(Slot{std::move(container)})) {}

  [[nodiscard]] const Hold& hold() const { return hold_; }
  [[nodiscard]] Container& get() const { return static_cast<Slot*>(hold_->data)->container; }

 private:
  struct Slot {
    Container container;
    void operator()() const {}
  };

  Hold hold_;
};

/// X is the deduced type of a forwarding reference.
template <class X>
concept Expendable = !std::is_reference_v<X> && !std::is_const_v<X>;

}  // namespace nd::detail

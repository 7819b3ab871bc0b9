// Values: an argument that is only read, and that users write as braces, a scalar, a range or any array.
#pragma once

#include <ndarray/array/evaluate.hpp>

#include <cstdint>
#include <initializer_list>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// An array or a view of T is shared, and anything else is converted. It names no array type until it is used, so an
/// options struct can hold one at no cost in compile time.
template <class T>
class Values {
 public:
  /// A keyword that was left out, or empty braces.
  Values() = default;

  Values(std::initializer_list<Nested<T>> values) : Values(from_nested<T>(values)) {}

  template <ArrayLike X>
    requires ScalarFor<ElementOf<X>, T>
  Values(X&& x) : window_(share(std::forward<X>(x))), given_(true) {}

  template <class X>
    requires(!ArrayLike<X> && (LiteralFor<X, T> || (AxisRange<X> && ScalarFor<std::ranges::range_value_t<X>, T>)))
  Values(const X& x) : Values(from_nested<T>(x)) {}

  [[nodiscard]] bool given() const { return given_; }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(window_.data); }
  [[nodiscard]] const Layout& layout() const { return window_.layout; }
  [[nodiscard]] const Shape& shape() const { return window_.layout.shape(); }
  [[nodiscard]] int ndim() const { return window_.layout.rank(); }
  [[nodiscard]] std::int64_t size() const { return window_.layout.size(); }

  [[nodiscard]] View<const T> view() const {
    return Access::make<View<const T>>(window_.hold, data(), Layout(window_.layout));
  }

 private:
  template <class X>
  static Window share(X&& x) {
    if constexpr (Stored<X> && std::same_as<ElementOf<X>, T>) {
      return window_of(x);
    } else {
      return window_of(evaluate<T>(std::forward<X>(x)));
    }
  }

  Window window_;
  bool given_ = false;
};

/// The elements of `x` as T with no gaps, in C order. They are copied only if they are not so already.
template <class T, ArrayLike X>
View<const T> packed_as(X&& x) {
  if constexpr (Stored<X> && std::same_as<ElementOf<X>, T>) {
    if (layout_of(x).contiguous()) return View<const T>(x);
  }
  return View<const T>(evaluate<T>(std::forward<X>(x)));
}

template <ArrayLike X>
View<const ElementOf<X>> packed(X&& x) {
  return packed_as<ElementOf<X>>(std::forward<X>(x));
}

}  // namespace nd::detail::inline NDARRAY_TARGET

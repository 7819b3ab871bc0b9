// Converting and copying arrays.
#pragma once

#include <ndarray/array/assign.hpp>
#include <ndarray/core/options.hpp>

#include <type_traits>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

struct Identity : Operation {
  static constexpr const char* name = "astype";
  template <class V>
  NDARRAY_STEP V operator()(const V& x) const {
    return x;
  }
};

template <class T, ArrayLike X>
NDArray<T> converted(X&& x, Order order) {
  if constexpr (std::same_as<X, NDArray<T>>) {
    if (order == Order::C ? layout_of(x).contiguous() : layout_of(x).transposed().contiguous())
      return std::forward<X>(x);
  }
  return evaluate<T>(std::forward<X>(x), order);
}

template <class X>
auto contiguous(X&& x, Order order) {
  auto result = converted<ElementOf<X>>(std::forward<X>(x), order);
  if (result.ndim() > 0) return result;
  return NDArray<ElementOf<X>>{result.item()};
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// Lazily converts to any element type, with NumPy's unsafe cast: floats truncate and integers wrap.
template <class T, ArrayLike X>
[[nodiscard]] NDARRAY_INLINE auto astype(X&& x) {
  using Op = std::conditional_t<std::same_as<ElementOf<X>, T>, detail::Identity, detail::Cast<T>>;
  return detail::make_expression<ElementOf<X>>(Op(), std::forward<X>(x));
}

template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> copy(X&& x, const OrderOptions& options = {}) {
  return detail::converted<ElementOf<X>>(std::forward<X>(x), options.order);
}

/// An array of at least one axis, in C order. It copies anything but a temporary array that is already so.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> ascontiguousarray(X&& x) {
  return detail::contiguous(std::forward<X>(x), Order::C);
}

/// The same in Fortran order.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> asfortranarray(X&& x) {
  return detail::contiguous(std::forward<X>(x), Order::F);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

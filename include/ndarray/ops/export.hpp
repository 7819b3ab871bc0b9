// Arrays as the standard library's types: flat and nested vectors, and spans.
#pragma once

#include <ndarray/array/assign.hpp>
#include <ndarray/array/borrow.hpp>
#include <ndarray/array/values.hpp>
#include <ndarray/ops/parts.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

/// Consumes elements in C order.
template <int Rank, class T>
auto nested_vectors(const T*& next, const std::int64_t* extents) {
  if constexpr (Rank == 0) {
    return *next;
  } else if constexpr (Rank == 1) {
    const T* const first = std::exchange(next, next + *extents);
    return std::vector<T>(first, next);
  } else {
    std::vector<decltype(nested_vectors<Rank - 1>(next, extents))> lists;
    lists.reserve(static_cast<std::size_t>(*extents));
    for (std::int64_t i = 0; i < *extents; ++i) lists.push_back(nested_vectors<Rank - 1>(next, extents + 1));
    return lists;
  }
}

/// What a result that cannot keep its elements alive starts from. X is the deduced type of a forwarding reference.
template <ArrayLike X>
auto view_of_named(X&& x) {
  constexpr bool named = Stored<X> && std::is_lvalue_reference_v<X>;
  static_assert(named, "a span of a temporary or of an expression would dangle: name an array or a view first");
  if constexpr (Stored<X>) {
    return as_view(x);
  } else {
    return View<ElementOf<X>>();
  }
}

inline void require_order(const char* function, const Layout& layout, Order order) {
  if (order == Order::C ? layout.contiguous() : layout.transposed().contiguous()) return;
  fail<ValueError>({function, ": shape ", layout.shape(), " with strides ", layout.strides(), " is not contiguous in ",
                    order == Order::C ? "C order: copy it with nd::ascontiguousarray"
                                      : "Fortran order: copy it with nd::asfortranarray"});
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// A copy as std::vectors, nested `Rank` deep. The array must have that many axes; with none, it gives its element.
template <int Rank, ArrayLike X>
  requires(Rank >= 0 && Rank <= max_rank)
[[nodiscard]] auto tolist(X&& x) {
  detail::require_rank("tolist", x.shape(), Rank, Rank);
  const auto values = detail::packed(std::forward<X>(x));
  const ElementOf<X>* next = values.data();
  return detail::nested_vectors<Rank>(next, values.shape().data());
}

/// A copy of the elements of an array of any rank, in C order.
template <ArrayLike X>
[[nodiscard]] std::vector<ElementOf<X>> to_vector(X&& x) {
  using T = ElementOf<X>;
  if constexpr (std::same_as<T, bool>) {
    const auto values = detail::packed(std::forward<X>(x));
    return std::vector<T>(values.data(), values.data() + values.size());
  } else {
    if constexpr (detail::Stored<X>) {
      if (detail::layout_of(x).contiguous()) return std::vector<T>(x.data(), x.data() + x.size());
    }
    const Shape& shape = x.shape();
    std::vector<T> values(static_cast<std::size_t>(detail::checked_size("to_vector", shape, sizeof(T))));
    nd::borrow(values.data(), shape).assign(std::forward<X>(x));
    return values;
  }
}

/// The elements of a named array or view that is contiguous in C order. The span does not keep them alive.
template <ArrayLike X>
[[nodiscard]] auto to_span(X&& x) {
  const auto view = detail::view_of_named(std::forward<X>(x));
  detail::require_order("to_span", detail::layout_of(view), Order::C);
  return std::span(view.data(), static_cast<std::size_t>(view.size()));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// nd::out: the last argument of a reduction or a product that is to be written into an existing array.
#pragma once

#include <ndarray/array/assign.hpp>
#include <ndarray/array/view.hpp>

#include <type_traits>
#include <utility>

namespace nd {

/// What `nd::out` gives.
template <class T>
struct Out {
  View<T> target;
};

/// NumPy's `out=`. The target has exactly the shape of the result, and a type to which that converts as `same_kind`.
template <ArrayLike X>
[[nodiscard]] auto out(X&& target) {
  static_assert(detail::Writable<X>, "nd::out takes an array or a view that can be written");
  if constexpr (detail::Writable<X>) return Out<ElementOf<X>>{target};
}

namespace detail {

template <class X>
inline constexpr bool is_out = false;
template <class T>
inline constexpr bool is_out<Out<T>> = true;

/// A target, in which a computation may build its result.
struct Destination {
  template <class T>
  Destination(const Out<T>& out) : operand(operand_of(out.target)), type(dtype_of<T>) {}

  [[nodiscard]] NDARRAY_NOINLINE bool overlaps(const Operand* inputs, int count) const {
    for (const Operand* input = inputs; input != inputs + count && operand.layout->size() > 0; ++input) {
      if (input->data != nullptr && input->layout->size() > 0 && OverlapSearch::may_overlap(operand, *input))
        return true;
    }
    return false;
  }

  Operand operand;
  DType type;
};

/// A C-order array for a result: on the destination's own elements if they suit and are none of the inputs', and
/// otherwise new. The former does not keep them alive, so it goes no further than `deliver`.
template <class T>
NDARRAY_NOINLINE NDArray<T> result_in(const Destination* destination, const char* function, const Shape& shape,
                                      const Operand* inputs = nullptr, int count = 0) {
  if constexpr (Number<T>) {
    if (destination != nullptr && destination->type == dtype_of<T> && destination->operand.layout->contiguous() &&
        destination->operand.layout->shape() == shape && !destination->overlaps(inputs, count)) {
      Buffer* header = place_buffer(0, false, shape, Order::C);
      header->data = const_cast<char*>(destination->operand.data);
      return Access::make<NDArray<T>>(Hold(header));
    }
  }
  return Access::make<NDArray<T>>(function, shape, Order::C);
}

inline namespace NDARRAY_TARGET {

/// Puts a result of its own into the target, unless it was built there.
template <class Result, class T>
View<T> deliver(const char* function, Result&& result, const Out<T>& out) {
  if constexpr (!ArrayLike<Result>) {
    return deliver(function, Access::make<View<const std::remove_cvref_t<Result>>>(Hold(), &result, Layout()), out);
  } else {
    if (result.shape() != out.target.shape()) {
      fail<ShapeError>(
          {function, ": the result has shape ", result.shape(), ", but out has shape ", out.target.shape()});
    }
    if constexpr (Stored<Result>) {
      if (static_cast<const void*>(result.data()) == out.target.data()) return out.target;
    }
    assign<T>(function, operand_of(out.target), std::forward<Result>(result));
    return out.target;
  }
}

}  // namespace NDARRAY_TARGET
}  // namespace detail
}  // namespace nd

// The overload of a function that takes `nd::out` after the given parameters, and copies its result there. Each list is
// in parentheses. Braced arguments cannot pass through a variadic template, so each signature needs one.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define NDARRAY_OPEN(...) __VA_ARGS__
#define NDARRAY_WITH_OUT(name, Types, parameters, call)                  \
  template <NDARRAY_OPEN Types, class Element>                           \
  View<Element> name(NDARRAY_OPEN parameters, const Out<Element>& out) { \
    return detail::deliver(#name, call, out);                            \
  }
// NOLINTEND(bugprone-macro-parentheses)

// Binary: a function of two arguments, as an object like a NumPy ufunc.
#pragma once

#include <ndarray/ops/ufunc.hpp>

#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

template <class Op>
struct Binary {
  template <ArrayOrNumber A, ArrayOrNumber B>
  NDARRAY_INLINE auto operator()(A&& a, B&& b) const {
    return detail::apply<Op>(std::forward<A>(a), std::forward<B>(b));
  }
};

}  // namespace nd::detail::inline NDARRAY_TARGET

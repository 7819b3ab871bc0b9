// Reductions of truth values, and questions about whole arrays. Any nonzero element is true, NaN included.
#pragma once

#include <ndarray/ops/compare.hpp>
#include <ndarray/ops/reduction.hpp>
#include <ndarray/ops/select.hpp>

#include <type_traits>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

template <class Kind, bool Empty>
struct ReduceTruths {
  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    static_assert(std::same_as<DType, Inferred>, "this reduction takes no dtype");
    return reduce<bool>(Kind(), std::forward<X>(x), to, Empty).value;
  }
};

using All = ReduceTruths<Fold<Minimum>, true>;
using Any = ReduceTruths<Fold<Maximum>, false>;
using CountNonzero = ReduceTruths<CountTrue, false>;

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_REDUCTION(all, All)
NDARRAY_REDUCTION(any, Any)
NDARRAY_REDUCTION(count_nonzero, CountNonzero)

/// Whether the shapes and all the elements are equal.
template <ArrayLike A, ArrayLike B>
[[nodiscard]] bool array_equal(A&& a, B&& b) {
  return a.shape() == b.shape() && nd::all(equal(std::forward<A>(a), std::forward<B>(b)));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

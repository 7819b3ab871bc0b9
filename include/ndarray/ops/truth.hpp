// Reductions of truth values, and questions about whole arrays. Any nonzero element is true, NaN included.
#pragma once

#include <ndarray/ops/compare.hpp>
#include <ndarray/ops/reduction.hpp>
#include <ndarray/ops/select.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {

struct EqualOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool equal_nan = false;
};

namespace detail::inline NDARRAY_TARGET {

template <class Kind, bool Empty>
struct ReduceTruths {
  static constexpr bool reduces_once = true;

  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    static_assert(std::same_as<DType, Inferred>, "this reduction takes no dtype");
    return reduce<bool>(Kind(), std::forward<X>(x), to, Empty).value;
  }
};

/// Whether `truth` is among the first few elements of the first row.
template <class T>
bool starts_with_truth(const T* data, const Layout& layout, bool truth) {
  if (layout.size() < 512) return false;
  const int last = layout.rank() - 1;
  for (std::int64_t i = 0; i < lesser(layout.extent(last), 16); ++i) {
    if (cast<bool>(data[i * layout.stride(last)]) == truth) return true;
  }
  return false;
}

/// One element that is `Decisive` settles the answer, and most arrays that have one start with one.
template <class Op, bool Decisive>
struct FindTruth {
  static constexpr bool reduces_once = true;

  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    if constexpr (Stored<X> && std::same_as<To, ToScalar>) {
      if (starts_with_truth(x.data(), layout_of(x), Decisive)) return Decisive;
    }
    return ReduceTruths<Fold<Op>, !Decisive>::template run<DType>(std::forward<X>(x), to);
  }
};

struct EqualOrNan : Ufunc {
  static constexpr const char* name = "array_equal";
  template <lane::Numbers V>
  NDARRAY_STEP auto operator()(const V& a, const V& b) const {
    return lane::equal(a, b) || (lane::is_nan(a) && lane::is_nan(b));
  }
};

using All = FindTruth<Minimum, false>;
using Any = FindTruth<Maximum, true>;
using CountNonzero = ReduceTruths<CountTrue, false>;

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_REDUCTION(all, All)
NDARRAY_REDUCTION(any, Any)
NDARRAY_REDUCTION(count_nonzero, CountNonzero)

/// Whether the shapes broadcast together, and all the elements are then equal.
template <ArrayLike A, ArrayLike B>
[[nodiscard]] bool array_equiv(A&& a, B&& b) {
  Shape shape = a.shape();
  return detail::broadcast_with(shape, b.shape()) && nd::all(equal(std::forward<A>(a), std::forward<B>(b)));
}

/// Whether the shapes and all the elements are equal.
template <ArrayLike A, ArrayLike B>
[[nodiscard]] bool array_equal(A&& a, B&& b) {
  return a.shape() == b.shape() && nd::array_equiv(std::forward<A>(a), std::forward<B>(b));
}

template <ArrayLike A, ArrayLike B>
[[nodiscard]] bool array_equal(A&& a, B&& b, const EqualOptions& options) {
  if constexpr (Number<ElementOf<A>> && !std::integral<ElementOf<A>> && !std::integral<ElementOf<B>>) {
    if (options.equal_nan) {
      return a.shape() == b.shape() &&
             nd::all(detail::apply<detail::EqualOrNan>(std::forward<A>(a), std::forward<B>(b)));
    }
  }
  return nd::array_equal(std::forward<A>(a), std::forward<B>(b));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

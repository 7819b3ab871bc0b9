// Comparisons. Those between integers are exact, whatever their types.
#pragma once

#include <ndarray/ops/binary.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

enum class Relation : std::uint8_t { equal, not_equal, less, less_equal, greater, greater_equal };

template <Relation R>
struct Compare : Ufunc {
  static constexpr const char* names[] = {"equal", "not_equal", "less", "less_equal", "greater", "greater_equal"};
  static constexpr const char* name = names[static_cast<int>(R)];

  template <class V>
    requires lane::Numbers<V> || (R <= Relation::not_equal ? std::equality_comparable<V> : std::totally_ordered<V>)
  NDARRAY_STEP auto operator()(const V& a, const V& b) const {
    if constexpr (R == Relation::equal) {
      return lane::equal(a, b);
    } else if constexpr (R == Relation::not_equal) {
      return !lane::equal(a, b);
    } else if constexpr (R <= Relation::less_equal) {
      return lane::less<R == Relation::less_equal>(a, b);
    } else {
      return lane::less<R == Relation::greater_equal>(b, a);
    }
  }
};

/// For integers that have no common type.
template <Relation R>
struct CompareExactly : Compare<R> {
  template <Integer A, Integer B>
  NDARRAY_STEP bool operator()(A a, B b) const {
    return Compare<R>::operator()(static_cast<int>(std::cmp_greater(a, b)), static_cast<int>(std::cmp_less(a, b)));
  }
};

/// A scalar outside the range of the array's type gives the same answer for every element.
template <Relation R>
struct CompareInRange : Compare<R> {
  template <class V, class Truth>
  NDARRAY_STEP auto operator()(const V& a, const V& b, const Truth& in_range, const Truth& otherwise) const {
    if constexpr (lane::Register<V>) {
      const Truth answer = xsimd::batch_bool_cast<Unsigned<sizeof(lane::Element<V>)>>(Compare<R>::operator()(a, b));
      return lane::select(in_range, answer, otherwise);
    } else {
      return in_range ? Compare<R>::operator()(a, b) : otherwise;
    }
  }
};

/// One opaque constraint: to order `==` against its reversed form, clang would expand a disjunction exponentially.
template <class A, class B>
concept Comparable = requires {
  requires(ArrayOrNumber<A> && ArrayOrNumber<B>) || (ArrayLike<A> && GivesElement<B, TypeIn<A>>) ||
              (ArrayLike<B> && GivesElement<A, TypeIn<B>>);
};

template <Relation R>
struct Comparison : Pairwise<Comparison<R>, Compare<R>> {
  template <class A, class B>
    requires Comparable<A, B>
  NDARRAY_INLINE auto operator()(A&& a, B&& b) const {
    if constexpr (!Integer<TypeIn<A>> || !Integer<TypeIn<B>>) {
      return detail::apply<Compare<R>>(std::forward<A>(a), std::forward<B>(b));
    } else {
      using Left = TypeOf<dtype_of<TypeIn<A>>>;
      using Right = TypeOf<dtype_of<TypeIn<B>>>;
      if constexpr (ArrayLike<A> && !ArrayLike<B>) {
        return make_expression<Left, Left, bool, bool>(CompareInRange<R>(), std::forward<A>(a), static_cast<Left>(b),
                                                       fits<Left>(b), CompareExactly<R>()(0, static_cast<Right>(b)));
      } else if constexpr (ArrayLike<B> && !ArrayLike<A>) {
        return make_expression<Right, Right, bool, bool>(CompareInRange<R>(), static_cast<Right>(a), std::forward<B>(b),
                                                         fits<Right>(a), CompareExactly<R>()(static_cast<Left>(a), 0));
      } else if constexpr (ArrayLike<A> && Integer<Promote<Left, Right>>) {
        return detail::apply<Compare<R>>(std::forward<A>(a), std::forward<B>(b));
      } else {
        return apply_as<Left, Right>(CompareExactly<R>(), std::forward<A>(a), std::forward<B>(b));
      }
    }
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

inline constexpr detail::Comparison<detail::Relation::equal> equal;
inline constexpr detail::Comparison<detail::Relation::not_equal> not_equal;
inline constexpr detail::Comparison<detail::Relation::less> less;
inline constexpr detail::Comparison<detail::Relation::less_equal> less_equal;
inline constexpr detail::Comparison<detail::Relation::greater> greater;
inline constexpr detail::Comparison<detail::Relation::greater_equal> greater_equal;

}  // namespace NDARRAY_TARGET
}  // namespace nd

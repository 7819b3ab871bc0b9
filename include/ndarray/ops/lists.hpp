// Lists of arrays as arguments: a braced mix of arrays, views and expressions, or a range.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/ops/parts.hpp>
#include <ndarray/ops/subarrays.hpp>
#include <ndarray/ops/ufunc.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

template <class R>
concept ArrayRange = !ArrayLike<R> && std::ranges::input_range<R> && Stored<std::ranges::range_reference_t<R>>;

template <ArrayRange R>
using ElementIn = ElementOf<std::ranges::range_reference_t<R>>;

template <class T, class X>
View<const T> view_as(X&& x) {
  if constexpr (ArrayLike<X>) {
    return Values<T>(std::forward<X>(x)).view();
  } else {
    return View<const T>(from_nested<T>(x));
  }
}

/// What NumPy makes of a scalar that it takes for an array: it is no longer weak.
template <class X>
using AsArray = std::conditional_t<ArrayLike<X>, X, NDArray<DefaultType<std::remove_cvref_t<X>>>>;

/// Scalars are weak in a list of choices, and not in a list to be joined.
template <class T, bool Weak, class... X>
concept PromoteTo = (!Number<T> && (std::same_as<TypeIn<X>, T> && ...)) ||
                    std::same_as<typename Common<std::conditional_t<Weak, X, AsArray<X>>...>::type, T>;

template <class T>
using ViewOf = View<const T>;

template <class T>
using Views = Vector<View<const T>>;

/// The items, each as an Item<T>. If `Exact`, a braced list must promote to T.
template <class T, bool Exact = true, template <class> class Item = ViewOf>
struct Arrays {
  template <ArrayOrNumber... X>
    requires(sizeof...(X) > 0 && (Exact ? PromoteTo<T, is_view<Item<T>>, X...> : (ScalarFor<TypeIn<X>, T> && ...)))
  Arrays(X&&... x) {
    items.reserve(sizeof...(X));
    (add(std::forward<X>(x)), ...);
  }

  template <ArrayRange R>
    requires(Exact ? std::same_as<ElementIn<R>, T> : ScalarFor<ElementIn<R>, T>)
  Arrays(R&& range) {
    if constexpr (std::ranges::sized_range<R>) items.reserve(static_cast<std::size_t>(std::ranges::size(range)));
    for (auto&& item : range) add(item);
  }

  template <class X>
  void add(X&& x) {
    if constexpr (is_view<Item<T>>) {
      items.push_back(view_as<T>(std::forward<X>(x)));
    } else {
      items.emplace_back(std::forward<X>(x));
    }
  }

  Vector<Item<T>> items;
};

template <class T>
Shape common_shape(const char* function, const Views<T>& arrays, Shape shape = {}) {
  if (arrays.empty()) fail<ValueError>({function, ": the list has no arrays"});
  for (const auto& array : arrays) {
    if (!broadcast_with(shape, array.shape())) fail_broadcast(function, shape, array.shape());
  }
  return shape;
}

/// The sub-arrays along an axis, without it.
template <Stored X>
ArrayList<View<Pointee<X>>> subarrays(const char* function, X&& x, std::int64_t given_axis) {
  const int axis = checked_axis(function, given_axis, x.ndim());
  const auto parts = subarray_range(function, x, other_axes(x.ndim(), AxisSet{1} << static_cast<unsigned>(axis)));
  return {parts.begin(), parts.end()};
}

template <template <class> class Call, class... T>
struct Overloads : Call<T>... {
  using Call<T>::operator()...;
};

/// No template can deduce a type from a braced mix, so such a function has a call operator for each usual type.
template <template <class> class Call>
using ForEachNumber = Overloads<Call, bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t,
                                std::uint16_t, std::uint32_t, std::uint64_t, float, double, std::complex<float>,
                                std::complex<double>, Eigen::half, Eigen::bfloat16, std::string>;

template <class Method, template <class> class Item = ViewOf>
struct ListCalls {
  template <class T>
  struct For {
    template <class... Rest>
    [[nodiscard]] auto operator()(Arrays<T, true, Item> arrays, const Rest&... rest) const {
      return Method::run(arrays.items, rest...);
    }
  };
};

/// A function whose first argument is a list. As in NumPy, one array is the list of its sub-arrays.
template <class Method, template <class> class Item = ViewOf>
struct ListFunction : ForEachNumber<ListCalls<Method, Item>::template For> {
  using ForEachNumber<ListCalls<Method, Item>::template For>::operator();

  template <ArrayRange R, class... Rest>
  [[nodiscard]] auto operator()(R&& range, const Rest&... rest) const {
    Arrays<ElementIn<R>, true, Item> arrays(range);
    return Method::run(arrays.items, rest...);
  }

  template <ArrayLike X, class... Rest>
  [[nodiscard]] auto operator()(X&& x, const Rest&... rest) const {
    return (*this)(subarrays(Method::name, stored(std::forward<X>(x)), 0), rest...);
  }

  /// For other element types, the items are all of one kind.
  template <Stored X, class... Rest>
    requires(!Number<ElementOf<X>>)
  [[nodiscard]] auto operator()(std::initializer_list<X> list, const Rest&... rest) const {
    Arrays<ElementOf<X>, true, Item> arrays(list);
    return Method::run(arrays.items, rest...);
  }
};

}  // namespace nd::detail::inline NDARRAY_TARGET

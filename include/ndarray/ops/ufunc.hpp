// From a functor to an elementwise function: NumPy's promotion, and the check that the types are supported.
#pragma once

#include <ndarray/array/evaluate.hpp>
#include <ndarray/engine/lanes.hpp>

#include <string>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// The bases of functors. `Compute` maps the promoted type of the arguments to the type that the functor gets.
struct Ufunc : Operation {
  template <class T>
  using Compute = T;
};

/// NumPy has no form of these for bool, and gives int8.
struct CountingUfunc : Operation {
  template <class T>
  using Compute = std::conditional_t<std::same_as<T, bool>, std::int8_t, T>;
};

struct InexactUfunc : Operation {
  template <Number T>
  using Compute = Inexact<T>;
};

struct QuotientUfunc : Operation {
  template <Number T>
  using Compute = Quotient<T>;
};

template <class X>
struct ArgumentType
    : std::type_identity<std::conditional_t<std::convertible_to<X, const char*>, std::string, std::decay_t<X>>> {};
template <ArrayLike X>
struct ArgumentType<X> : std::type_identity<ElementOf<X>> {};
template <class X>
using TypeIn = typename ArgumentType<X>::type;

/// Arrays decide the type, and scalars only its kind. With no array, floating scalars decide.
template <class... X>
constexpr DType promote_arguments() {
  constexpr bool any_array = (ArrayLike<X> || ...);
  DType type = dtype_of<bool>;
  ((type = (any_array ? ArrayLike<X> : !Integer<TypeIn<X>>) ? promote(type, dtype_of<TypeIn<X>>) : type), ...);
  ((type = promote_weak(type, ArrayLike<X> ? Kind::boolean : kind_of<TypeIn<X>>)), ...);
  return type;
}

template <class X, class T>
concept GivesElement = (ArrayLike<X> && std::same_as<TypeIn<X>, T>) || (!ArrayLike<X> && ScalarFor<std::decay_t<X>, T>);

/// Has no `type` if the arguments have no common one. Types other than numbers do not promote.
template <class... X>
struct Common {};
template <class... X>
  requires(Number<TypeIn<X>> && ...)
struct Common<X...> : std::type_identity<TypeOf<promote_arguments<X...>()>> {};
template <class A, class B>
  requires(!Number<TypeIn<A>> || !Number<TypeIn<B>>) &&
          GivesElement<std::conditional_t<ArrayLike<A>, B, A>, TypeIn<std::conditional_t<ArrayLike<A>, A, B>>>
struct Common<A, B> : std::type_identity<TypeIn<std::conditional_t<ArrayLike<A>, A, B>>> {};

template <class Op, class... X>
struct ComputeType {};
template <class Op, class... X>
  requires requires { typename Op::template Compute<typename Common<X...>::type>; }
struct ComputeType<Op, X...> : std::type_identity<typename Op::template Compute<typename Common<X...>::type>> {};
// Two integer arrays convert one by one, so int16 and uint16 give float, although they promote to int32.
template <std::derived_from<InexactUfunc> Op, ArrayLike A, ArrayLike B>
  requires requires { typename Op::template Compute<typename Common<A, B>::type>; } && Number<TypeIn<A>> &&
           (!Half<typename Common<A, B>::type>)
struct ComputeType<Op, A, B> : std::type_identity<Promote<Inexact<TypeIn<A>>, Inexact<TypeIn<B>>>> {};

template <class T, class /*Each*/>
using Repeat = T;

/// The result of a call that has already failed to compile. It converts to any array, so that no more errors follow.
struct Refused {
  template <class T>
  operator NDArray<T>() const;
};

/// `astype` of an array or a scalar.
template <class T, class X>
NDARRAY_INLINE auto cast_to(X&& x) {
  if constexpr (ArrayLike<X>) {
    return make_expression<ElementOf<X>>(Cast<T>(), std::forward<X>(x));
  } else {
    return cast<T>(x);
  }
}

/// A scalar that meets an array of halves T is first rounded to T, as in NumPy.
template <class T, class Op, class X>
NDARRAY_INLINE decltype(auto) rounded_if_scalar(X&& x) {
  if constexpr (Half<T> && !ArrayLike<X> && !requires { Op::keeps_scalars; }) {
    return cast<T>(x);
  } else {
    return std::forward<X>(x);
  }
}

/// A lazy expression, or a scalar if no argument is an array. Halves are computed as float and rounded back, unless the
/// functor `takes_halves`.
template <class... Types, class Op, class... X>
NDARRAY_INLINE auto apply_as(Op op, X&&... x) {
  if constexpr ((Half<Types> || ...) && !requires { Op::takes_halves; }) {
    const auto in_float = [&] {
      return apply_as<Carrier<Types>...>(std::move(op), rounded_if_scalar<Types, Op>(std::forward<X>(x))...);
    };
    if constexpr (std::same_as<TypeIn<decltype(in_float())>, float>) {
      return cast_to<typename Common<View<Types>...>::type>(in_float());
    } else {
      return in_float();
    }
  } else if constexpr ((ArrayLike<X> || ...)) {
    return make_expression<Types...>(std::move(op), std::forward<X>(x)...);
  } else {
    return evaluate_scalar(make_node<Types...>(std::move(op), x...));
  }
}

/// The value of an expression; anything else as it is. For what is read twice, or is kept in a struct.
template <class X>
NDARRAY_INLINE auto computed(X&& x) {
  if constexpr (Lazy<X>) {
    return evaluate<ElementOf<X>>(std::forward<X>(x));
  } else if constexpr (Stored<X>) {
    return as_view(x);
  } else {
    return x;
  }
}

template <class Op, class... X>
NDARRAY_INLINE auto apply(X&&... x) {
  constexpr bool supported = requires(const Op op, const Carrier<typename ComputeType<Op, X...>::type> value) {
    op(static_cast<Repeat<decltype(value), X>&>(value)...);
  };
  static_assert(supported, "NumPy does not define this operation for these element types");
  if constexpr (supported) {
    return apply_as<Repeat<typename ComputeType<Op, X...>::type, X>...>(Op(), std::forward<X>(x)...);
  } else {
    return Refused();
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// A function of one argument shares its name with <math.h>, and an object would clash with that under
// `using namespace nd`. Only a macro can declare a function by name.
#define NDARRAY_UNARY(name, ...)                                   \
  template <ArrayOrNumber X>                                       \
  [[nodiscard]] NDARRAY_INLINE auto name(X&& x) {                  \
    return detail::apply<detail::__VA_ARGS__>(std::forward<X>(x)); \
  }

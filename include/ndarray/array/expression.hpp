// Expression: the lazy result of an elementwise operation, and how one is built.
#pragma once

#include <ndarray/array/node.hpp>
#include <ndarray/array/view.hpp>
#include <ndarray/core/convert.hpp>
#include <ndarray/engine/cast.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {
namespace detail {

/// `return t;` moves from a name without saying so. Only a value that never had a name passes by value with no move,
/// so that is how the conversions to arrays take an expression, and a move is refused.
template <class Self, bool Movable>
struct Unnamed {
  Unnamed() = default;
  NDARRAY_INLINE Unnamed(const Unnamed& /*other*/) noexcept {
    refuse_named_lazy<std::conditional_t<Movable, void, Self&>>();
  }
  Unnamed& operator=(const Unnamed&) = delete;
  ~Unnamed() = default;
};

}  // namespace detail

inline namespace NDARRAY_TARGET {

/// It is computed when an array, an assignment or a reduction consumes it, which only a temporary allows. An aggregate,
/// so that each operand is moved into place once.
template <class Node, bool Movable>
struct [[nodiscard]] Expression : detail::Methods<Expression<Node, Movable>>,
                                  detail::Unnamed<Expression<Node, Movable>, Movable> {
  using value_type = detail::ValueOf<Node>;

  [[nodiscard]] Shape shape() const { return shape_of(node); }
  [[nodiscard]] int ndim() const { return shape().size(); }
  [[nodiscard]] std::int64_t size() const { return detail::checked_size("size", shape()); }

  template <class Source>
  void operator=(Source&& /*source*/) & {
    detail::refuse_named_lazy<std::conditional_t<detail::never<Source>, void, Expression&>>();
  }
  /// `=` on the result of advanced indexing writes through.
  template <class Source = NDArray<value_type>>
  void operator=(Source&& source) && {
    static_assert(detail::Selects<Expression>, "only an array, a view or the result of indexing can be assigned to");
    if constexpr (detail::Selects<Expression>) node.scatter("assign", std::forward<Source>(source));
  }

  [[nodiscard]] const value_type* begin() const {
    detail::refuse_named_lazy<Expression&>();
    return nullptr;
  }
  [[nodiscard]] const value_type* end() const { return begin(); }

  Node node;
};

/// Lets a named expression be used, copied or returned. It is computed anew each time, from the values that its
/// operands then have. Anything else passes through, for the sake of generic code.
template <class X>
decltype(auto) lazy(X&& x) {
  if constexpr (detail::Lazy<X>) {
    return Expression<decltype(x.node), true>{{}, {}, std::forward<X>(x).node};
  } else {
    return static_cast<X>(std::forward<X>(x));
  }
}

}  // namespace NDARRAY_TARGET

namespace detail::inline NDARRAY_TARGET {

template <class Op, class... Args>
using NodeFor = CallNode<Op, std::index_sequence_for<Args...>, Args...>;

template <ArrayLike X>
NDARRAY_INLINE auto node_of(X&& x) {
  refuse_named_lazy<X>();
  using T = ElementOf<X>;
  constexpr bool temporary = std::same_as<X, std::remove_cvref_t<X>>;
  if constexpr (Selects<X>) {
    return node_of(x.node.gather());
  } else if constexpr (Lazy<X>) {
    return std::forward<X>(x).node;
  } else if constexpr (Owner<X> && temporary) {
    return ArrayLeaf<T>{Access::release(x)};
  } else if constexpr (Owner<X>) {
    return ArrayLeaf<T>{Access::hold(x).pin()};
  } else if constexpr (temporary) {
    return ViewLeaf<T>{Access::window(x).release()};
  } else {
    return ViewLeaf<T>{Access::window(x)};
  }
}

/// The node that gives an array's elements, or a scalar, as T.
template <class T, class X>
NDARRAY_INLINE auto node_as(const char* function, X&& x) {
  if constexpr (!ArrayLike<X>) {
    return ScalarLeaf<T>{element_from<T>(function, x)};
  } else if constexpr (std::same_as<ElementOf<X>, T>) {
    return node_of(std::forward<X>(x));
  } else {
    NodeFor<Cast<T>, decltype(node_of(std::forward<X>(x)))> node{{}, {{node_of(std::forward<X>(x))}}};
    node.check();
    return node;
  }
}

/// The same for use within the caller's statement, so an expression's node stays where it is.
template <class T, ArrayLike X>
NDARRAY_INLINE decltype(auto) node_in(X&& x) {
  if constexpr (Lazy<X> && !Selects<X> && std::same_as<ElementOf<X>, T>) {
    refuse_named_lazy<X>();
    return (x.node);
  } else {
    return node_as<T>("eval", std::forward<X>(x));
  }
}

/// `op` on the arguments, each converted to its type in Types.
template <class... Types, class Op, class... X>
NDARRAY_INLINE auto make_node(Op op, X&&... x) {
  NodeFor<Op, decltype(node_as<Types>(Op::name, std::forward<X>(x)))...> node{
      std::move(op), {{node_as<Types>(Op::name, std::forward<X>(x))}...}};
  node.check();
  return node;
}

template <class... Types, class Op, class... X>
NDARRAY_INLINE auto make_expression(Op op, X&&... x) {
  using Node = decltype(make_node<Types...>(std::move(op), std::forward<X>(x)...));
  return Expression<Node>{{}, {}, make_node<Types...>(std::move(op), std::forward<X>(x)...)};
}

}  // namespace detail::inline NDARRAY_TARGET
}  // namespace nd

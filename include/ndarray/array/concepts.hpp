// The three kinds of array, and the one way in which the library reaches inside them.
#pragma once

#include <ndarray/core/buffer.hpp>
#include <ndarray/core/dtype.hpp>
#include <ndarray/core/layout.hpp>
#include <ndarray/loop/operand.hpp>

#include <type_traits>
#include <utility>

namespace nd {

template <class T>
class NDArray;
template <class T>
class View;

inline namespace NDARRAY_TARGET {
template <class Node, bool Movable = false>
struct Expression;
}

namespace detail {

template <class X>
inline constexpr bool is_array = false;
template <class T>
inline constexpr bool is_array<NDArray<T>> = true;
template <class X>
inline constexpr bool is_view = false;
template <class T>
inline constexpr bool is_view<View<T>> = true;
template <class X>
inline constexpr bool is_expression = false;
template <class Node, bool Movable>
inline constexpr bool is_expression<Expression<Node, Movable>> = true;

/// T, as a type that depends on X. Code that uses it is compiled with the template round it, and not on inclusion.
template <class T, class X>
using Deferred = std::conditional_t<never<X>, X, T>;

template <class X>
concept Owner = is_array<std::remove_cvref_t<X>>;
template <class X>
concept Stored = Owner<X> || is_view<std::remove_cvref_t<X>>;
template <class X>
concept Lazy = is_expression<std::remove_cvref_t<X>>;

/// The result of advanced indexing.
template <class X>
concept Selects = Lazy<X> && requires(X x) { x.node.selection; };

}  // namespace detail

/// An array, a view or an expression.
template <class X>
concept ArrayLike = detail::Stored<X> || detail::Lazy<X>;

template <ArrayLike X>
using ElementOf = typename std::remove_cvref_t<X>::value_type;

/// What elementwise functions take.
template <class X>
concept ArrayOrNumber = ArrayLike<X> || Number<std::remove_cvref_t<X>>;

namespace detail {

/// What a view holds, whatever its element type. Its copies are calls, which keeps expressions quick to compile.
struct Window {
  Window() = default;
  NDARRAY_NOINLINE Window(const Hold& held, void* first, Layout&& placement)
      : hold(held), data(first), layout(std::move(placement)) {}
  NDARRAY_NOINLINE Window(const Window&) = default;
  NDARRAY_NOINLINE Window(Window&&) noexcept = default;
  Window& operator=(const Window&) = default;
  Window& operator=(Window&&) noexcept = default;
  NDARRAY_NOINLINE ~Window() = default;

  /// A move that leaves a valid, empty window.
  NDARRAY_NOINLINE Window release() noexcept {
    Window taken(std::move(*this));
    data = nullptr;
    layout = Layout::vacant();
    return taken;
  }

  Hold hold;
  void* data = nullptr;
  Layout layout = Layout::vacant();
};

struct Access {
  template <class X, class... Parts>
  NDARRAY_INLINE static X make(Parts&&... parts) {
    return X(Access(), std::forward<Parts>(parts)...);
  }
  template <class T>
  NDARRAY_INLINE static const Hold& hold(const NDArray<T>& array) {
    return array.hold_;
  }
  template <class T>
  NDARRAY_INLINE static const Hold& hold(const View<T>& view) {
    return view.window_.hold;
  }
  template <class T>
  NDARRAY_NOINLINE static Hold release(NDArray<T>& array) {
    return NDArray<T>(std::move(array)).hold_;
  }
  /// For an array that nothing else reads. Its elements stay where they are.
  template <class T>
  static void reshape(NDArray<T>& array, const Shape& shape, Order order = Order::C) {
    const_cast<Layout&>(array.hold_->layout) = Layout(shape, order);
    array.shape_ = shape;
  }
  template <class V>
  NDARRAY_INLINE static auto& window(V& view) {
    return view.window_;
  }
};

template <class T>
NDARRAY_INLINE const Layout& layout_of(const NDArray<T>& array) {
  return Access::hold(array)->layout;
}

template <class T>
NDARRAY_INLINE const Layout& layout_of(const View<T>& view) {
  return Access::window(view).layout;
}

template <Stored X>
NDARRAY_INLINE Operand operand_of(const X& x) {
  return make_operand(x.data(), layout_of(x));
}

template <Stored X>
Window window_of(const X& x) {
  return {Access::hold(x), const_cast<ElementOf<X>*>(x.data()), Layout(layout_of(x))};
}

/// T for a writable array or view of T, and otherwise const T.
template <Stored X>
using Pointee = std::remove_pointer_t<decltype(std::declval<X&>().data())>;

template <class X>
concept Writable = Stored<X> && !std::is_const_v<Pointee<X>>;

/// Another view of the elements that `x` keeps alive.
template <Stored X>
View<Pointee<X>> restride(X& x, Layout layout, std::int64_t offset = 0) {
  return Access::make<View<Pointee<X>>>(Access::hold(x), x.data() + offset, std::move(layout));
}

/// X is the deduced type of a forwarding reference.
template <class X>
constexpr void refuse_named_lazy() {
  static_assert(!(Lazy<X> && (std::is_lvalue_reference_v<X> || std::is_const_v<X>)),
                "a named lazy value would see later changes to its operands: write `nd::NDArray t = a + b;` or "
                "`auto t = nd::eval(a + b);`, or opt in with `nd::lazy(t)`");
}

inline namespace NDARRAY_TARGET {

template <class T>
class Values;
using Integers = Values<std::int64_t>;

// Defined in evaluate.hpp and assign.hpp.

template <class T, ArrayLike X>
NDArray<T> evaluate(X&& x, Order order = Order::C);

template <class T, class Source>
void assign(const char* function, const Operand& target, Source&& source, bool extra_unit_axes = true);

/// The array or view itself, or the value of an expression.
template <ArrayLike X>
NDARRAY_INLINE decltype(auto) stored(X&& x) {
  if constexpr (Lazy<X>) {
    return evaluate<ElementOf<X>>(std::forward<X>(x));
  } else {
    return std::forward<X>(x);
  }
}

template <ArrayLike X>
auto as_view(X&& x) {
  auto&& array = stored(std::forward<X>(x));
  return restride(array, layout_of(array));
}

}  // namespace NDARRAY_TARGET
}  // namespace detail
}  // namespace nd

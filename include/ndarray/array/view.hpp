// View: any strided part of an array, which keeps that array's elements alive.
#pragma once

#include <ndarray/array/ndarray.hpp>

#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace nd {

/// Copies of a view share its elements. As with std::span, it is T that says whether they can be written.
template <class T>
class View : public detail::Methods<View<T>> {
  static constexpr bool read_only = std::is_const_v<T>;

 public:
  using value_type = std::remove_const_t<T>;
  using iterator = Iterator<T>;

  View() = default;
  View(const View&) = default;
  View(View&& other) noexcept : window_(other.window_.release()) {}
  ~View() = default;

  /// All of an array or of another view. A View<const T> also takes an expression, and evaluates it.
  template <detail::Stored X>
    requires(!std::same_as<std::remove_cvref_t<X>, View> && std::same_as<ElementOf<X>, value_type> &&
             (read_only || detail::Writable<X>))
  View(X&& source) : window_(detail::window_of(source)) {}
  template <detail::Lazy X>
    requires(read_only && std::same_as<ElementOf<X>, value_type>)
  View(X source) : window_(detail::window_of(detail::stored(std::move(source)))) {}
  template <class Node, bool Movable>
    requires(read_only && std::same_as<typename Expression<Node, Movable>::value_type, value_type>)
  explicit View(Expression<Node, Movable>&& source) : window_(detail::window_of(detail::stored(std::move(source)))) {}

  /// A named View<const T> rebinds. On a named View<T>, `=` could mean either write or rebind.
  View& operator=(const View& other) & {
    if constexpr (!read_only) refuse_assignment();
    return rebind(other);
  }
  template <class Source>
    requires(!read_only && !std::same_as<std::remove_cvref_t<Source>, View>)
  void operator=(Source&& /*source*/) const& {
    refuse_assignment();
  }

  /// `=` on the result of indexing writes through.
  template <class Source, class = detail::Target>
  View operator=(Source&& source) && {
    assign(std::forward<Source>(source));
    return std::move(*this);
  }
  template <class = detail::Target>
  View operator=(std::initializer_list<detail::Nested<value_type>> values) && {
    return std::move(*this) = NDArray<value_type>(values);
  }

  /// Writes in place, broadcasting the source to this shape.
  template <class Source, class = detail::Target>
  void assign(Source&& source) const {
    static_assert(!read_only, "these elements are read-only: the view is of a const array, or is a broadcast");
    detail::assign<value_type>("assign", detail::operand_of(*this), std::forward<Source>(source));
  }
  template <class = detail::Target>
  void assign(std::initializer_list<detail::Nested<value_type>> values) const {
    assign(NDArray<value_type>(values));
  }
  template <class S, class = detail::Target>
    requires(!ArrayLike<S>)
  void fill(const S& value) const {
    assign(value);
  }

  /// Looks at other elements, and writes none.
  View& rebind(View other) & noexcept {
    swap(*this, other);
    return *this;
  }
  friend void swap(View& a, View& b) noexcept { std::swap(a.window_, b.window_); }

  [[nodiscard]] const Shape& shape() const& { return window_.layout.shape(); }
  [[nodiscard]] Shape shape() && { return shape(); }
  [[nodiscard]] Shape strides() const { return window_.layout.strides(); }
  [[nodiscard]] int ndim() const { return window_.layout.rank(); }
  [[nodiscard]] std::int64_t size() const { return window_.layout.size(); }
  [[nodiscard]] static constexpr std::int64_t itemsize() { return sizeof(T); }
  [[nodiscard]] std::int64_t nbytes() const { return size() * itemsize(); }

  /// The address of the first element.
  [[nodiscard]] T* data() const { return static_cast<T*>(window_.data); }
  [[nodiscard]] iterator begin() const { return {data(), window_.layout, 0}; }
  [[nodiscard]] iterator end() const { return {data(), window_.layout, size()}; }

  template <int Rank>
  [[nodiscard]] Span<T, Rank> span() const& {
    return {data(), window_.layout};
  }
  template <int Rank>
  Span<T, Rank> span() && {
    static_assert(Rank < 0, "a span of a temporary view could dangle: give the view a name first");
    return span<Rank>();
  }

 private:
  friend detail::Access;

  View(detail::Access /*key*/, const detail::Hold& hold, T* data, detail::Layout&& layout)
      : window_(hold, const_cast<value_type*>(data), std::move(layout)) {}

  static void refuse_assignment() {
    static_assert(read_only, "`=` on a named View is ambiguous: use `assign` to write elements, or `rebind`");
  }

  detail::Window window_;
};

template <detail::Stored X>
View(X&&) -> View<detail::Pointee<X>>;

}  // namespace nd

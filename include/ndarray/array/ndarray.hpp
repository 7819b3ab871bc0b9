// NDArray: the array that owns its elements.
#pragma once

#include <ndarray/array/concepts.hpp>
#include <ndarray/array/iterator.hpp>
#include <ndarray/array/methods.hpp>
#include <ndarray/array/nested.hpp>
#include <ndarray/array/span.hpp>
#include <ndarray/core/storage.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <utility>

namespace nd {

/// A value: contiguous, copied deeply, moved cheaply, and const all the way down. Assigning to it replaces its
/// elements with new ones, and views made earlier keep the old.
template <class T>
class NDArray : public detail::Methods<NDArray<T>> {
  static_assert(std::same_as<T, std::remove_cvref_t<T>>, "an array's element type is neither const nor a reference");

 public:
  using value_type = T;
  using iterator = Iterator<T>;
  using const_iterator = Iterator<const T>;

  /// Shape (0,), as is an array that has been moved from.
  NDArray() = default;

  /// Braces are always values, never a shape.
  NDArray(std::initializer_list<detail::Nested<T>> values) : NDArray(detail::from_nested<T>(values)) {}

  /// The values of any array, view or expression that NumPy would convert as `same_kind`.
  template <detail::Stored X, class = detail::Target>
    requires(!std::same_as<std::remove_cvref_t<X>, NDArray> && detail::SameKind<ElementOf<X>, T>)
  NDARRAY_INLINE NDArray(X&& source) : NDArray(detail::evaluate<T>(std::forward<X>(source))) {}
  template <detail::Lazy X>
    requires detail::SameKind<ElementOf<X>, T>
  NDARRAY_INLINE NDArray(X source) : NDArray(detail::evaluate<T>(std::move(source))) {}

  /// For a temporary that was passed on by reference, as `emplace_back` and `std::optional` do.
  template <class Node, bool Movable>
    requires detail::SameKind<typename Expression<Node, Movable>::value_type, T>
  NDARRAY_INLINE explicit NDArray(Expression<Node, Movable>&& source)
      : NDArray(detail::evaluate<T>(std::move(source))) {}

  template <Integer I>
  explicit NDArray(I /*length*/) {
    static_assert(detail::never<I>, "a shape goes to a factory, such as nd::zeros<T>({n}); values go in braces");
  }

  NDARRAY_NOINLINE NDArray(const NDArray& other) {
    if (other.data() == nullptr) return;
    *this = NDArray({}, "copy", other.shape_, detail::layout_of(other).contiguous() ? Order::C : Order::F);
    if constexpr (Number<T>) {
      std::memcpy(static_cast<void*>(data()), other.data(), static_cast<std::size_t>(nbytes()));
    } else {
      for (std::int64_t i = 0; i < size(); ++i) data()[i] = other.data()[i];
    }
  }
  NDARRAY_NOINLINE NDArray(NDArray&& other) noexcept : hold_(std::move(other.hold_)), shape_(std::move(other.shape_)) {
    other.shape_.push_back(0);
  }
  NDArray& operator=(NDArray other) & noexcept {
    swap(*this, other);
    return *this;
  }
  NDARRAY_NOINLINE ~NDArray() = default;

  template <detail::LiteralFor<T> S>
    requires(!ArrayLike<S>)
  NDArray& operator=(const S& /*value*/) & {
    static_assert(detail::never<S>, "`array = scalar` is ambiguous: use `array.fill(scalar)` to set every element");
    return *this;
  }
  NDArray& operator=(std::initializer_list<detail::Nested<T>> values) & { return *this = NDArray(values); }

  NDARRAY_NOINLINE friend void swap(NDArray& a, NDArray& b) noexcept {
    std::swap(a.hold_, b.hold_);
    std::swap(a.shape_, b.shape_);
  }

  /// Writes in place, broadcasting the source to this shape.
  template <class Source, class = detail::Target>
  NDArray& assign(Source&& source) & {
    detail::assign<T>("assign", detail::operand_of(*this), std::forward<Source>(source));
    return *this;
  }
  template <class = detail::Target>
  NDArray& assign(std::initializer_list<detail::Nested<T>> values) & {
    return assign(NDArray(values));
  }
  template <class S, class = detail::Target>
    requires(!ArrayLike<S>)
  void fill(const S& value) {
    detail::assign<T>("fill", detail::operand_of(*this), value);
  }

  [[nodiscard]] const Shape& shape() const& { return shape_; }
  [[nodiscard]] Shape shape() && { return shape_; }
  [[nodiscard]] Shape strides() const { return hold_->layout.strides(); }
  [[nodiscard]] int ndim() const { return shape_.size(); }
  [[nodiscard]] std::int64_t size() const { return hold_->layout.size(); }
  [[nodiscard]] static constexpr std::int64_t itemsize() { return sizeof(T); }
  [[nodiscard]] std::int64_t nbytes() const { return size() * itemsize(); }

  [[nodiscard]] T* data() { return static_cast<T*>(hold_->data); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(hold_->data); }
  [[nodiscard]] iterator begin() { return {data(), hold_->layout, 0}; }
  [[nodiscard]] iterator end() { return {data(), hold_->layout, size()}; }
  [[nodiscard]] const_iterator begin() const { return {data(), hold_->layout, 0}; }
  [[nodiscard]] const_iterator end() const { return {data(), hold_->layout, size()}; }

  template <int Rank>
  [[nodiscard]] Span<T, Rank> span() & {
    return {data(), hold_->layout};
  }
  template <int Rank>
  [[nodiscard]] Span<const T, Rank> span() const& {
    return {data(), hold_->layout};
  }
  template <int Rank>
  Span<T, Rank> span() && {
    static_assert(Rank < 0, "a span of a temporary array would dangle: give the array a name first");
    return span<Rank>();
  }

 private:
  friend detail::Access;

  NDARRAY_NOINLINE NDArray(detail::Access /*key*/, const char* function, const Shape& shape, Order order,
                           bool zeroed = false)
      : hold_(detail::new_storage<T>(function, shape, order, zeroed)), shape_(shape) {}

  NDArray(detail::Access /*key*/, const detail::Layout& model)
      : hold_(detail::new_storage_like(model, sizeof(T))), shape_(model.shape()) {}

  NDArray(detail::Access /*key*/, detail::Hold&& storage) : hold_(std::move(storage)), shape_(hold_->layout.shape()) {}

  detail::Hold hold_;
  Shape shape_ = 0;  // Also in the buffer. A reference to this copy stays valid when the array is assigned to.
};

template <ArrayLike X>
NDArray(X&&) -> NDArray<ElementOf<X>>;

}  // namespace nd

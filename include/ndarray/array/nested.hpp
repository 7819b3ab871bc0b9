// Arrays from nested braces and nested ranges: finding the shape, refusing ragged input, and copying the values.
#pragma once

#include <ndarray/array/concepts.hpp>
#include <ndarray/core/convert.hpp>

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <string_view>
#include <type_traits>

namespace nd::detail {

/// What may stand for an element between braces, where 0 and 1 also serve as truth values.
template <class S, class T>
concept LiteralFor = ScalarFor<S, T> || (std::same_as<T, bool> && Integer<S>);

/// A value, or a braced list of more Nested. One recursive type serves every depth, since a constructor for each depth
/// would make `{{1}, {2}}` ambiguous.
template <class T>
class Nested {
 public:
  Nested() : is_list_(true) {}
  Nested(std::initializer_list<Nested> items) : items_(items), is_list_(true) {}
  template <LiteralFor<T> S>
  Nested(const S& value) : value_(element_from<T>("array", value)) {}
  template <Number S>
    requires(Number<T> && !LiteralFor<S, T>)
  Nested(const S& /*value*/) {
    static_assert(never<S>, "this value would lose its fraction or its imaginary part in the array's element type");
  }

  [[nodiscard]] bool is_list() const { return is_list_; }
  [[nodiscard]] const T& value() const { return value_; }
  [[nodiscard]] const Nested* begin() const { return items_.begin(); }
  [[nodiscard]] const Nested* end() const { return items_.end(); }

 private:
  T value_{};
  std::initializer_list<Nested> items_;
  bool is_list_ = false;
};

/// A range that stands for an axis. Text is an element.
template <class R>
concept AxisRange = std::ranges::forward_range<R> && !std::convertible_to<R, std::string_view>;

/// Checks that every list at one depth has the same length, and that every value is at the same depth.
class ShapeFinder {
 public:
  NDARRAY_NOINLINE void list(int depth, std::int64_t length) {
    if (depth == shape_.size() && !complete_) shape_.push_back(length);
    if (depth >= shape_.size()) fail_mixed(depth, length);
    if (shape_.data()[depth] != length) {
      fail<ShapeError>({"array: ragged input: at depth ", depth, " one list has length ", shape_.data()[depth],
                        " and another has length ", length});
    }
  }

  void value(int depth) {
    if (depth < shape_.size()) fail_mixed(depth, shape_.data()[depth]);
    complete_ = true;
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }

 private:
  [[noreturn]] NDARRAY_COLD static void fail_mixed(int depth, std::int64_t length) {
    fail<ShapeError>({"array: ragged input: at depth ", depth, " there is both a value and a list of length ", length});
  }

  Shape shape_;
  bool complete_ = false;
};

/// Whether X holds more values, as opposed to being a T.
template <class X, class T>
concept Holds = AxisRange<X&> && !std::same_as<std::remove_cv_t<X>, T>;

template <class T, class X>
void find_shape(X&& x, int depth, ShapeFinder& finder) {
  using Plain = std::remove_reference_t<X>;
  if constexpr (Stored<X>) {
    for (const std::int64_t extent : x.shape()) finder.list(depth++, extent);
    finder.value(depth);
  } else if constexpr (Holds<Plain, T>) {
    if constexpr (std::same_as<Plain, const Nested<T>>) {
      if (!x.is_list()) return finder.value(depth);
    }
    const auto length = static_cast<std::int64_t>(std::ranges::distance(x));
    finder.list(depth, length);
    using Item = std::remove_reference_t<std::ranges::range_reference_t<Plain&>>;
    if constexpr (Holds<Item, T>) {
      for (auto&& item : x) find_shape<T>(item, depth + 1, finder);
    } else if (length > 0) {
      finder.value(depth + 1);
    }
  } else {
    finder.value(depth);
  }
}

template <class R, class T>
concept RunOf = Number<T> && std::ranges::contiguous_range<R> && std::same_as<std::ranges::range_value_t<R>, T>;

template <class T, class X>
T* copy_values(X&& x, T* out) {
  using Plain = std::remove_reference_t<X>;
  if constexpr (RunOf<Plain&, T>) {
    const auto count = static_cast<std::size_t>(std::ranges::distance(x));
    if (count > 0) std::memcpy(static_cast<void*>(out), std::ranges::data(x), count * sizeof(T));
    return out + count;
  } else if constexpr (Stored<X> || Holds<Plain, T>) {
    if constexpr (std::same_as<Plain, const Nested<T>>) {
      if (!x.is_list()) return &(*out = x.value()) + 1;
    }
    using Item = std::ranges::range_value_t<Plain&>;
    for (auto&& item : x) {
      if constexpr (Number<Item>) {
        *out++ = element_from<T>("array", static_cast<Item>(item));  // Also unwraps the proxies of vector<bool>.
      } else {
        out = copy_values(item, out);
      }
    }
    return out;
  } else {
    *out = element_from<T>("array", x);
    return out + 1;
  }
}

template <class T, class X>
NDARRAY_NOINLINE NDArray<T> from_nested(X&& x) {
  ShapeFinder finder;
  find_shape<T>(x, 0, finder);
  auto array = Access::make<NDArray<T>>("array", finder.shape(), Order::C);
  copy_values(x, array.data());
  return array;
}

}  // namespace nd::detail

// Joining arrays along an axis: concatenate, stack and their kin.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/ops/lists.hpp>
#include <ndarray/ops/rearrange.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

/// An array of any element type that is to become part of a result. It is converted as it is copied.
template <class T>
struct JoinPart {
  template <ArrayOrNumber X>
  JoinPart(X&& x) {
    if constexpr (Stored<X>) {
      window = window_of(x);
      copy = [](const Operand& to, const Window& from) {
        using From = ElementOf<X>;
        const Operand operands[]{make_operand(static_cast<From*>(from.data), from.layout), to};
        if constexpr (std::same_as<From, T>) {
          copy_operand<T>(to, operands[0]);
        } else if (const Cast<T> cast; to.layout->size() > 0) {
          ArrayEx::map(Apply<Cast<T>, Input<From>>{&cast, {}}, operands);
        }
      };
    } else {
      *this = view_as<std::conditional_t<ArrayLike<X>, TypeIn<X>, T>>(std::forward<X>(x));
    }
  }

  [[nodiscard]] const Shape& shape() const { return window.layout.shape(); }
  [[nodiscard]] int ndim() const { return window.layout.rank(); }

  /// Adds unit axes at one place, up to `rank` axes.
  void widen(int rank, int place = 0) {
    while (ndim() < rank) window.layout = expanded(window.layout, place);
  }

  Window window;
  void (*copy)(const Operand& to, const Window& from) = nullptr;
};

template <class T>
using JoinParts = Vector<JoinPart<T>>;

/// The shape of the parts when they are joined. `shape_of(part)` gives that of one.
template <class Parts, class ShapeOf>
Shape joined_shape(const char* function, const Parts& parts, std::int64_t given_axis, const ShapeOf& shape_of) {
  if (parts.empty()) fail<ValueError>({function, ": the list has no arrays"});
  const Shape first = shape_of(parts[0]);
  const int axis = checked_axis(function, given_axis, first.size());
  std::int64_t length = 0;
  for (const auto& part : parts) {
    const Shape& shape = shape_of(part);
    if (shape.size() != first.size() || with_extent(shape, axis, first[axis]) != first) {
      fail<ShapeError>({function, ": shapes ", first, " and ", shape, " may differ only along axis ", axis});
    }
    length = add_extents(length, shape[axis]);
  }
  return with_extent(first, axis, length);
}

template <class T>
Shape joined_shape(const char* function, const JoinParts<T>& parts, std::int64_t axis) {
  return joined_shape(function, parts, axis, [](const JoinPart<T>& part) -> const Shape& { return part.shape(); });
}

/// Copies the parts one after another along an axis of `result`, from its element at `offset`.
template <class T>
void copy_parts(NDArray<T>& result, std::int64_t offset, const JoinParts<T>& parts, std::int64_t axis) {
  const Layout& whole = layout_of(result);
  for (const JoinPart<T>& part : parts) {
    if (part.window.layout.size() == 0) continue;
    Layout place;
    for (int i = 0; i < whole.rank(); ++i) place.append(part.window.layout.extent(i), whole.stride(i));
    part.copy(make_operand(result.data() + offset, place), part.window);
    offset += part.shape()[axis] * whole.strides()[axis];
  }
}

template <class T>
NDArray<T> joined(const char* function, const JoinParts<T>& parts, std::int64_t axis) {
  auto result = new_array<T>(function, joined_shape(function, parts, axis));
  copy_parts(result, 0, parts, axis);
  return result;
}

struct Concatenate {
  static constexpr const char* name = "concatenate";

  template <class T>
  static NDArray<T> run(JoinParts<T>& parts, Int axis = 0) {
    return joined(name, parts, axis);
  }

  template <class T>
  static NDArray<T> run(JoinParts<T>& parts, Whole /*axis*/) {
    auto result = new_array<T>(
        name, joined_shape(name, parts, 0, [](const JoinPart<T>& part) { return Shape(part.window.layout.size()); }));
    T* next = result.data();
    for (const JoinPart<T>& part : parts) {
      part.copy(make_operand(next, Layout(part.shape(), Order::C)), part.window);
      next += part.window.layout.size();
    }
    return result;
  }
};

struct StackOnNewAxis {
  static constexpr const char* name = "stack";

  template <class T>
  static NDArray<T> run(JoinParts<T>& parts, Int axis = 0) {
    for (const auto& part : parts) {
      if (part.shape() != parts[0].shape())
        fail<ShapeError>({"stack: shapes ", parts[0].shape(), " and ", part.shape(), " are not the same"});
    }
    for (auto& part : parts) part.widen(part.ndim() + 1, checked_axis(name, axis, part.ndim() + 1));
    return joined(name, parts, axis);
  }
};

enum class Stacking : std::uint8_t { horizontal, vertical, deep, columns };

template <Stacking Way>
struct StackAlong {
  static constexpr const char* names[] = {"hstack", "vstack", "dstack", "column_stack"};
  static constexpr const char* name = names[static_cast<int>(Way)];

  template <class T>
  static NDArray<T> run(JoinParts<T>& parts) {
    for (auto& part : parts) {
      part.widen(Way == Stacking::horizontal ? 1 : 2, Way == Stacking::columns ? -1 : 0);
      if (Way == Stacking::deep) part.widen(3, -1);
    }
    const bool first = Way == Stacking::vertical || (!parts.empty() && parts[0].ndim() == 1);
    return joined(name, parts, Way == Stacking::deep ? 2 : first ? 0 : 1);
  }
};

template <class Method>
using JoinFunction = ListFunction<Method, JoinPart>;

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// `concatenate(list, axis = 0)`. The axis `nd::_` is NumPy's None: each array is flattened first.
inline constexpr detail::JoinFunction<detail::Concatenate> concatenate;
inline constexpr detail::JoinFunction<detail::Concatenate> concat;
/// `stack(list, axis = 0)`.
inline constexpr detail::JoinFunction<detail::StackOnNewAxis> stack;
inline constexpr detail::JoinFunction<detail::StackAlong<detail::Stacking::horizontal>> hstack;
inline constexpr detail::JoinFunction<detail::StackAlong<detail::Stacking::vertical>> vstack;
inline constexpr detail::JoinFunction<detail::StackAlong<detail::Stacking::deep>> dstack;
inline constexpr detail::JoinFunction<detail::StackAlong<detail::Stacking::columns>> column_stack;

}  // namespace NDARRAY_TARGET
}  // namespace nd

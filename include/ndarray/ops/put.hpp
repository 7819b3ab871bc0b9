// Writing elements by position or by condition. Nothing is written unless every index is right.
#pragma once

#include <ndarray/ops/repeat.hpp>
#include <ndarray/ops/strides.hpp>
#include <ndarray/ops/take.hpp>

#include <cstdint>
#include <utility>

namespace nd {

struct FillDiagonalOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// In a tall matrix, starts again below each square and one row more.
  bool wrap = false;
};

namespace detail::inline NDARRAY_TARGET {

template <class X>
using ValuesFor = Values<ElementOf<X>>;

/// Gives the chosen elements the values in turn, starting again when they run out.
template <class T>
void write_in_turn(const char* function, const Selected<T>& chosen, const Values<T>& values) {
  if (values.size() == 0) return;
  const Shape& shape = chosen.selection.shape;
  if (values.size() == 1) return chosen.scatter(function, values.view());
  if (values.size() < checked_size(function, shape)) return chosen.scatter(function, nd::resize(values.view(), shape));
  const View<const T> all = packed(values.view());
  chosen.scatter(function, restride(all, Layout(shape, Order::C)));
}

template <Stored X, ArrayLike Mask>
View<const Deferred<bool, X>> mask_for(const char* function, const X& target, Mask&& mask) {
  if (mask.size() != target.size())
    fail<ShapeError>({function, ": shapes ", target.shape(), " and ", mask.shape(), " differ in size"});
  const auto truths = packed_as<bool>(std::forward<Mask>(mask));
  return restride(truths, Layout(target.shape(), Order::C));
}

/// The mask and the source broadcast to the target. Other threads may be using the elements that the mask leaves out.
template <class T, class Truth>
void write_where(const Operand& target, View<const Truth> mask, View<const T> source) {
  if (target.layout->size() == 0) return;
  const auto apart = [&](auto& input) {
    if (const Operand own = operand_of(input); needs_temporary(target, &own, 1)) input = nd::eval(input);
    return operand_of(input);
  };
  const Operand operands[]{apart(mask), apart(source), target};
  ArrayEx::copy_where<T>(operands);
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

template <class Truth>
struct CopyToOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  detail::Values<Truth> where = detail::Values<Truth>();
};

/// `target.assign(source)`.
template <detail::Writable X, class Source>
void copyto(X&& target, Source&& source) {
  detail::assign<ElementOf<X>>("copyto", detail::operand_of(target), std::forward<Source>(source));
}

/// The same where a mask, which broadcasts to the target, is true. The other elements are not touched.
template <detail::Writable X>
void copyto(X&& target, const detail::ValuesFor<X>& source, const CopyToOptions<detail::Deferred<bool, X>>& options) {
  if (!options.where.given()) return nd::copyto(target, source.view());
  detail::check_broadcasts_to("copyto", source.shape(), target.shape(), true);
  detail::check_broadcasts_to("copyto", options.where.shape(), target.shape(), false);
  detail::write_where(detail::operand_of(target), options.where.view(), source.view());
}

/// Writes at positions in C order. The values repeat as needed.
template <detail::Writable X>
void put(X&& target, const detail::Integers& indices, const detail::ValuesFor<X>& values,
         const IndexModeOptions& options = {}) {
  detail::write_in_turn("put", detail::select_flat("put", target, indices, options.mode), values);
}

template <detail::Writable X>
void put_along_axis(X&& target, const detail::Integers& indices, const detail::ValuesFor<X>& values, Int axis) {
  detail::select_in_step("put_along_axis", target, indices, axis).scatter("put_along_axis", values.view());
}

/// The elements at which the mask is nonzero take the first values, which repeat as needed.
template <detail::Writable X, ArrayLike Mask>
void place(X&& target, Mask&& mask, const detail::ValuesFor<X>& values) {
  auto chosen = target(detail::mask_for("place", target, std::forward<Mask>(mask)));
  if (values.size() == 0 && chosen.size() > 0) detail::fail<ValueError>({"place: there are no values to write"});
  detail::write_in_turn("place", chosen.node, values);
}

/// The elements at which the mask is nonzero take the values at their own positions, which repeat as needed.
template <detail::Writable X, ArrayLike Mask>
void putmask(X&& target, Mask&& mask, const detail::ValuesFor<X>& values) {
  const auto chosen = detail::mask_for("putmask", target, std::forward<Mask>(mask));
  if (values.size() == 0) return;
  const bool fits = values.size() == 1 || values.shape() == target.shape();
  detail::write_where(detail::operand_of(target), chosen,
                      fits ? values.view() : detail::reading(nd::resize(values.view(), target.shape())));
}

/// Writes where all the indices are equal. The values repeat as needed.
template <detail::Writable X>
void fill_diagonal(X&& target, const detail::ValuesFor<X>& values, const FillDiagonalOptions& options = {}) {
  using namespace detail;
  const Shape& shape = target.shape();
  require_rank("fill_diagonal", shape, 2);
  std::int64_t stride = 0;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (shape.size() > 2 && shape[axis] != shape[0])
      fail<ShapeError>({"fill_diagonal: shape ", shape, " has more than two axes, and they differ in length"});
    stride += layout_of(target).stride(axis);
  }
  if (target.size() == 0) return;
  const std::int64_t count =
      options.wrap && shape.size() == 2 ? divide_up(target.size(), shape[1] + 1) : lesser(shape[0], shape[1]);
  auto offsets = new_array<Deferred<std::int64_t, X>>("fill_diagonal", count);
  for (std::int64_t i = 0; i < count; ++i)
    offsets.data()[i] = i < shape[1] ? i * stride : layout_of(target).offset_of(i * (shape[1] + 1));
  write_in_turn<ElementOf<X>>("fill_diagonal", {make_selection(window_of(target), all_axes, 0, std::move(offsets))},
                              values);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

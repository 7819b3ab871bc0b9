// Selection: the elements that masks and index arrays choose, by NumPy's rules. Every index is checked here.
#pragma once

#include <ndarray/array/assign.hpp>
#include <ndarray/array/index.hpp>
#include <ndarray/core/axes.hpp>
#include <ndarray/core/vector.hpp>
#include <ndarray/engine/gather.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// The axes `before`, then those of the offsets, then `after`.
struct Selection {
  Window source;  // After the basic indices.
  Layout before;
  Layout after;
  Shape shape;
  std::int64_t count = 0;
  Hold chosen;          // The offsets, or else a mask of the source's shape.
  bool masked = false;  // A mask reads faster than its offsets.
};

/// The offsets in `layout` at which a contiguous mask of its shape is true.
template <class I = std::int64_t>
NDArray<I> offsets_where(const bool* mask, const Layout& layout) {
  auto offsets = Access::make<NDArray<I>>("index", Shape(ArrayEx::count(mask, layout.size())), Order::C);
  if (layout.regular() || offsets.size() == 0) {
    ArrayEx::positions(mask, layout.size(), I{layout.size() > 1 ? layout.offset_of(1) : 0}, offsets.data(),
                       offsets.size());
  } else {
    const Scratch all(layout.size() * 8);
    list_offsets(layout, all.data<I>());
    ArrayEx::compress(mask, layout.size(), all.data<I>(), offsets.data(), offsets.size());
  }
  return offsets;
}

/// The offsets of `indices` along an axis. The axis is named only in the error.
template <class I>
NDArray<I> offsets_at(const char* function, const Values<I>& indices, int axis, std::int64_t extent,
                      std::int64_t stride, IndexMode mode = IndexMode::raise, bool from_end = true) {
  auto offsets = Access::make<NDArray<I>>(function, indices.shape(), Order::C);
  const bool direct = indices.layout().contiguous();
  if (!direct) copy_operand<I>(operand_of(offsets), operand_of(indices.view()));
  if (indices_to_offsets(direct ? indices.data() : offsets.data(), indices.size(), extent, stride, mode, from_end,
                         offsets.data()))
    return offsets;
  I wrong = 0;
  for (std::int64_t i = indices.size(); i-- > 0;) {
    const I index = indices.data()[indices.layout().offset_of(i)];
    if (index >= extent || index < (from_end ? -extent : 0)) wrong = index;
  }
  fail<IndexError>({function, ": ", wrong, " is out of bounds for axis ", axis, " with size ", extent});
}

/// Puts `offsets` in place of the `replaced` axes of `layout`, ahead of axis `place`.
template <class I>
Selection make_selection(Window source, AxisSet replaced, int place, NDArray<I> offsets) {
  Selection selection{std::move(source), {}, {}, {}, offsets.size(), {}, false};
  const Layout& layout = selection.source.layout;
  for (int axis = 0; axis < layout.rank(); ++axis) {
    if (!contains(replaced, axis))
      (axis < place ? selection.before : selection.after).append(layout.extent(axis), layout.stride(axis));
  }
  selection.shape = selection.before.shape();
  for (const std::int64_t extent : offsets.shape()) selection.shape.push_back(extent);
  for (const std::int64_t extent : selection.after.shape()) selection.shape.push_back(extent);
  checked_size("index", selection.shape);
  selection.chosen = Access::release(offsets);
  return selection;
}

/// The offsets of an array index in the axes that it stands for. Indices that choose nothing need not be in bounds.
template <class I>
NDArray<I> offsets_of(const Index& index, const Layout& axes, int first_axis, bool unused) {
  const Values<Deferred<bool, I>>& mask = index.mask();
  if (!mask.given()) {
    if (unused && index.positions().ndim() > 0)
      return Access::make<NDArray<I>>("index", index.positions().shape(), Order::C, true);
    return offsets_at<I>("index", index.positions(), first_axis, axes.extent(0), axes.stride(0));
  }
  for (int axis = 0; axis < axes.rank(); ++axis) {
    if (mask.shape()[axis] == axes.extent(axis) || mask.shape()[axis] == 0) continue;
    fail<IndexError>({"index: a mask of shape ", mask.shape(), " does not match the extents ", axes.shape(),
                      " from axis ", first_axis});
  }
  return mask.size() > 0 ? offsets_where<I>(packed(mask.view()).data(), axes) : NDArray<I>();
}

struct AddOffsets : Operation {
  static constexpr const char* name = "index";
  template <class V>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    return a + b;
  }
};

/// Applies the basic indices as a view, and adds up the offsets of the others. Integers count as arrays when it comes
/// to placing the new axes: where the arrays were if they are neighbours, and otherwise first.
template <class I = std::int64_t>
NDARRAY_NOINLINE Selection select_elements(Window source, std::int64_t itemsize, const Index* begin, const Index* end) {
  Vector<Deferred<ViewIndex, I>> basic;
  basic.reserve(8);
  int unindexed = source.layout.rank();
  bool none = false;
  for (const Index* index = begin; index != end; ++index) {
    unindexed -= index->axes();
    basic.insert(basic.end(), static_cast<std::size_t>(index->mask().given() ? index->axes() : 1), index->basic());
    const Values<Deferred<bool, I>>& mask = index->mask();
    none = none || (index->positions().given() && index->positions().size() == 0) ||
           (mask.given() && end - begin > 1 && ArrayEx::count(packed(mask.view()).data(), mask.size()) == 0);
  }
  Layout layout;
  source.data = static_cast<char*>(source.data) +
                itemsize * apply_indices(source.layout, basic.data(), basic.data() + basic.size(), layout);

  NDArray<I> offsets;
  AxisSet replaced = 0;
  int arrays = 0;
  int place = -1;
  const Index* previous = nullptr;
  int source_axis = 0;
  int axis = 0;
  for (const Index* index = begin; index != end; ++index) {
    const ViewIndex::Kind kind = index->basic().kind;
    const int used = kind == ViewIndex::Kind::rest ? unindexed : index->axes();
    if (!index->is_basic() || kind == ViewIndex::Kind::integer) {
      place = previous == nullptr ? axis : previous + 1 == index ? place : 0;
      previous = index;
    }
    if (!index->is_basic()) {
      Layout part;
      for (int i = axis; i < axis + used; ++i) {
        part.append(layout.extent(i), layout.stride(i));
        replaced |= AxisSet{1} << static_cast<unsigned>(i);
      }
      NDArray<I> own = offsets_of<I>(*index, part, source_axis, none);
      offsets = arrays++ == 0 ? std::move(own)
                              : evaluate<I>(make_expression<I, I>(AddOffsets(), std::move(offsets), std::move(own)));
    }
    source_axis += used;
    axis += kind == ViewIndex::Kind::new_axis ? 1 : kind == ViewIndex::Kind::integer ? 0 : used;
  }
  if (arrays == 0) offsets = Access::make<NDArray<I>>("index", Shape(), Order::C, true);
  source.layout = std::move(layout);
  return make_selection(std::move(source), replaced, place, std::move(offsets));
}

}  // namespace nd::detail::inline NDARRAY_TARGET

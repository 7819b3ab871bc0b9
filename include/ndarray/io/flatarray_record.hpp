// ND4J's shape record: the rank, the extents, the strides, flags, an element-wise stride and an order letter.
#pragma once

#include <ndarray/core/layout.hpp>
#include <ndarray/core/shape.hpp>
#include <ndarray/io/elements.hpp>
#include <ndarray/io/flatarray_table.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace nd::detail {

struct FlatRecord {
  Layout layout;  ///< It has neither gaps nor overlaps.
  std::int64_t flags;
};

/// Whether the strides are those of C order, with the axes in any order. The shape has passed stored_count.
inline bool is_dense(const Shape& shape, const Shape& strides, std::int64_t size) {
  for (std::int64_t step = 1; step < size;) {
    int axis = 0;
    while (axis < shape.size() && (shape[axis] == 1 || strides[axis] != step)) ++axis;
    if (axis == shape.size()) return false;
    step *= shape[axis];
  }
  return true;
}

/// As in ND4J's readers, the strides place the elements. The letter is 'a' after some permutations.
NDARRAY_NOINLINE inline FlatRecord read_flat_record(const FileContext& file, const FlatArray& table) {
  const auto* record = table.shape();
  if (record == nullptr || record->size() == 0) file.fail({"it has no shape record"});
  const std::int64_t length = record->size();
  const auto at = [&](std::int64_t index) { return little_endian_at(record->Data(), index); };
  const std::int64_t rank = at(0);
  const std::int64_t letter = at(length - 1);
  // Later versions of ND4J give rank 0 an unused extent and stride.
  const bool fits = rank >= 0 && rank < length && (length == 2 * rank + 4 || (rank == 0 && length == 6));
  if (!fits || (letter != 'c' && letter != 'f' && letter != 'a')) {
    file.fail({"its shape, ", length, " values from ", rank, " to ", letter,
               ", is no ND4J shape record, which has 2 * rank + 4 from the rank to an order letter"});
  }
  if (rank > max_rank) file.fail({"its shape has more than ", max_rank, " axes"});

  Shape shape;
  Shape strides;
  for (int axis = 0; axis < rank; ++axis) {
    shape.push_back(at(1 + axis));
    strides.push_back(at(1 + rank + axis));
    if (shape[axis] < 0) file.fail({"corrupt: axis ", axis, " has the extent ", shape[axis]});
  }
  const std::int64_t flags = at(length - 3);
  const bool empty = (flags & flat_empty) != 0;
  if (empty && rank == 0) shape.push_back(0);
  const std::int64_t size = stored_count(file, shape, 8);
  if (size == 0) return {Layout(shape, Order::C), flags};
  if (empty) file.fail({"corrupt: it is flagged as empty, but its shape is ", shape});
  if (!is_dense(shape, strides, size)) {
    file.fail({"corrupt: the strides ", strides, " leave gaps or overlaps in the shape ", shape});
  }
  Layout layout;
  for (int axis = 0; axis < rank; ++axis) layout.append(shape[axis], shape[axis] == 1 ? 1 : strides[axis]);
  return {layout, flags};
}

/// In C order. As in ND4J, an empty array has strides of 0.
NDARRAY_NOINLINE inline std::vector<std::int64_t> flat_record(const Shape& shape, std::int64_t type_flags) {
  const Layout layout(shape, Order::C);
  const bool empty = layout.size() == 0;
  std::vector<std::int64_t> record;
  record.reserve(2 * static_cast<std::size_t>(shape.size()) + 4);
  record.push_back(shape.size());
  for (const std::int64_t extent : shape) record.push_back(extent);
  for (const std::int64_t stride : layout.strides()) record.push_back(empty ? 0 : stride);
  for (const std::int64_t last : {type_flags | (empty ? flat_empty : 0), std::int64_t{1}, std::int64_t{'c'}}) {
    record.push_back(last);
  }
  return record;
}

}  // namespace nd::detail

// Basic indices (integers, slices, newaxis and ellipsis), and what they do to a layout.
#pragma once

#include <ndarray/core/error.hpp>
#include <ndarray/core/layout.hpp>

#include <concepts>
#include <cstdint>

namespace nd {

struct Whole {};
struct NewAxis {};
struct Ellipsis {};

/// Python's `:` as an index, and an omitted bound in a slice.
inline constexpr Whole _{};
inline constexpr NewAxis newaxis{};
inline constexpr Ellipsis ellipsis{};

/// Python's `slice`: `slice(1, _, 2)` is `1::2`, and `slice(3)` is `:3`.
struct slice {  // NOLINT(readability-identifier-naming): Python's name.
  struct Bound {
    constexpr Bound(Whole /*omitted*/) {}
    template <Integer I>
    constexpr Bound(I bound) : value(detail::to_index(bound)), given(true) {
      if constexpr (std::is_unsigned_v<I> && sizeof(I) == 8) {
        if (bound != static_cast<I>(value)) {
          detail::fail<IndexError>(
              {"slice: ", bound, " is a negated unsigned number: convert it to a signed type first"});
        }
      }
    }
    std::int64_t value = 0;
    bool given = false;
  };

  constexpr explicit slice(Bound to) : stop(to) {}
  constexpr slice(Bound from, Bound to, Bound by = _) : start(from), stop(to), step(by) {}

  Bound start = _;
  Bound stop;
  Bound step = _;
};

template <class I>
concept BasicIndex = Integer<I> || std::same_as<I, slice> || std::same_as<I, Whole> || std::same_as<I, NewAxis> ||
                     std::same_as<I, Ellipsis>;

/// One basic index. `x(list)`, for a `std::vector<nd::ViewIndex>`, is the view `x(list[0], list[1], ...)`.
struct ViewIndex {
  enum class Kind : std::uint8_t { integer, range, new_axis, rest };
  template <Integer I>
  constexpr ViewIndex(I position) : kind(Kind::integer), range(detail::to_index(position), _) {}
  constexpr ViewIndex(slice bounds) : kind(Kind::range), range(bounds) {}
  constexpr ViewIndex(Whole /*index*/) : kind(Kind::range) {}
  constexpr ViewIndex(NewAxis /*index*/) : kind(Kind::new_axis) {}
  constexpr ViewIndex(Ellipsis /*index*/) : kind(Kind::rest) {}
  Kind kind;
  slice range{_};
};

namespace detail {

[[noreturn]] NDARRAY_COLD inline void fail_index(std::int64_t index, int axis, std::int64_t extent) {
  fail<IndexError>({"index: ", index, " is out of bounds for axis ", axis, " with size ", extent});
}

[[noreturn]] NDARRAY_COLD inline void fail_index_count(const Shape& shape, int count) {
  fail<IndexError>({"index: an array of shape ", shape, " has ", shape.size(), " axes, but ", count, " were indexed",
                    count < shape.size() ? "; for a sub-array add nd::_, as in m(1, _)" : ""});
}

NDARRAY_INLINE std::int64_t index_offset(const Layout& layout, int axis, std::int64_t index) {
  const std::int64_t extent = layout.extent(axis);
  const std::int64_t position = index < 0 ? index + extent : index;
  if (static_cast<std::uint64_t>(position) >= static_cast<std::uint64_t>(extent)) fail_index(index, axis, extent);
  return position * layout.stride(axis);
}

/// The offset of one element, checked.
template <Integer... I>
NDARRAY_INLINE std::int64_t element_offset(const Layout& layout, I... indices) {
  if (layout.rank() != sizeof...(I)) fail_index_count(layout.shape(), sizeof...(I));
  [[maybe_unused]] int axis = 0;
  std::int64_t offset = 0;
  ((offset += index_offset(layout, axis++, to_index(indices))), ...);
  return offset;
}

inline std::int64_t element_offset(const Layout& layout, const Shape& indices) {
  if (layout.rank() != indices.size()) fail_index_count(layout.shape(), indices.size());
  std::int64_t offset = 0;
  for (int axis = 0; axis < layout.rank(); ++axis) offset += index_offset(layout, axis, indices.data()[axis]);
  return offset;
}

/// Appends the sliced axis to `result`, and returns the offset of its first element.
inline std::int64_t append_slice(Layout& result, const slice& range, std::int64_t extent, std::int64_t stride) {
  const std::int64_t step = range.step.given ? range.step.value : 1;
  if (step == 0) fail<ValueError>({"index: a slice's step cannot be zero"});
  const std::int64_t low = step > 0 ? 0 : -1;
  const std::int64_t high = extent + low;
  const auto clamp = [&](slice::Bound bound, std::int64_t omitted) {
    const std::int64_t position = bound.value < 0 ? bound.value + extent : bound.value;
    return !bound.given ? omitted : position < low ? low : position > high ? high : position;
  };
  const std::int64_t start = clamp(range.start, step > 0 ? low : high);
  const std::int64_t distance = clamp(range.stop, step > 0 ? high : low) - start;
  std::int64_t count = 0;
  if (step > 0 ? distance > 0 : distance < 0)
    count = step == 1 ? distance : (distance - (step > 0 ? 1 : -1)) / step + 1;
  result.append(count, count > 1 ? stride * step : stride);
  return count > 0 ? start * stride : 0;
}

/// Builds in `result` the layout that the indices select, and returns the offset of its first element.
NDARRAY_NOINLINE inline std::int64_t apply_indices(const Layout& layout, const ViewIndex* begin, const ViewIndex* end,
                                                   Layout& result) {
  int indexed = 0;
  int ellipses = 0;
  for (const ViewIndex* index = begin; index != end; ++index) {
    indexed += index->kind <= ViewIndex::Kind::range ? 1 : 0;
    ellipses += index->kind == ViewIndex::Kind::rest ? 1 : 0;
  }
  if (indexed > layout.rank()) fail_index_count(layout.shape(), indexed);
  if (ellipses > 1) fail<IndexError>({"index: there are ", ellipses, " ellipses, and at most one is allowed"});

  int axis = 0;
  std::int64_t offset = 0;
  const auto keep_until = [&](int stop) {
    for (; axis < stop; ++axis) result.append(layout.extent(axis), layout.stride(axis));
  };
  for (const ViewIndex* index = begin; index != end; ++index) {
    if (index->kind == ViewIndex::Kind::integer) {
      offset += index_offset(layout, axis++, index->range.start.value);
    } else if (index->kind == ViewIndex::Kind::range) {
      offset += append_slice(result, index->range, layout.extent(axis), layout.stride(axis));
      ++axis;
    } else if (index->kind == ViewIndex::Kind::new_axis) {
      result.append(1, 0);
    } else {
      keep_until(axis + layout.rank() - indexed);
    }
  }
  keep_until(layout.rank());
  return result.size() > 0 ? offset : 0;
}

}  // namespace detail
}  // namespace nd

// Seeded views of one shape in many layouts, for sweeps against the reference engine.
#pragma once

#include <ndarray/ndarray.hpp>

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

using Random = std::mt19937_64;

inline std::int64_t draw(Random& random, std::int64_t low, std::int64_t high) {
  return low + static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(high - low + 1));
}

/// Extents on both sides of the register, row, chunk and tile sizes.
inline nd::Shape draw_shape(Random& random, std::int64_t max_size) {
  static constexpr std::int64_t extents[] = {1,   1,   2,   2,   3,   3,   4,    5,    7,    8,    9,
                                             15,  16,  17,  31,  32,  33,  47,   48,   63,   64,   65,
                                             127, 128, 129, 255, 257, 513, 1025, 2049, 4099, 17001};
  for (;;) {
    nd::Shape shape;
    std::int64_t size = 1;
    for (std::int64_t rank = draw(random, 0, 4); rank > 0 && size <= max_size; --rank) {
      shape.push_back(extents[draw(random, 0, std::ssize(extents) - 1)]);
      size *= shape[-1];
    }
    if (size <= max_size) return shape;
  }
}

/// Where a view lies in a flat buffer.
struct Placement {
  nd::detail::Layout layout;
  std::int64_t offset;
  std::int64_t buffer_size;
};

/// Any axis order, with steps, reversals, padding and misalignment. Its last element ends the buffer half the time, so
/// that a sanitizer sees any read past it.
inline Placement draw_placement(Random& random, const nd::Shape& shape, bool may_broadcast) {
  const bool plain = draw(random, 0, 2) == 0;
  std::vector<int> order;
  for (int axis = shape.size() - 1; axis >= 0; --axis) order.push_back(axis);
  if (!plain && draw(random, 0, 1) == 0) std::shuffle(order.begin(), order.end(), random);
  nd::Shape extents = shape;
  nd::Shape strides = shape;
  std::int64_t offset = draw(random, 0, 1) * draw(random, 0, 17);
  std::int64_t span = 1;
  const std::int64_t margin = offset;
  for (const int axis : order) {
    if (may_broadcast && draw(random, 0, 5) == 0) extents[axis] = 1;
    const std::int64_t step = !plain && span < 64 && draw(random, 0, 3) == 0 ? draw(random, 2, 9) : 1;
    strides[axis] = span * step + (!plain && span > 1 && draw(random, 0, 3) == 0 ? draw(random, 1, 3) : 0);
    const std::int64_t reach = strides[axis] * (extents[axis] - 1);
    span += reach;
    if (!plain && draw(random, 0, 4) == 0) {
      offset += reach;
      strides[axis] *= -1;
    }
  }
  Placement placement{{}, offset, margin + span + draw(random, 0, 1) * 70};
  for (int axis = 0; axis < shape.size(); ++axis) placement.layout.append(extents[axis], strides[axis]);
  return placement;
}

template <class T>
nd::View<T> place(nd::NDArray<T>& buffer, const Placement& placement) {
  return nd::detail::restride(buffer, placement.layout, placement.offset);
}

/// Small whole numbers, so that sums are exact in any order.
template <class T>
nd::NDArray<T> draw_values(Random& random, std::int64_t count) {
  auto values = nd::empty<T>(count);
  std::uint64_t state = random();
  const auto next = [&] {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<int>((state >> 40U) % 31) - 15;
  };
  for (T *value = values.data(), *end = value + count; value != end; ++value) {
    if constexpr (nd::Complex<T>) {
      *value = T(static_cast<typename T::value_type>(next()), static_cast<typename T::value_type>(next()));
    } else {
      *value = std::same_as<T, bool> ? T(next() > 0) : static_cast<T>(next());
    }
  }
  return values;
}

template <class T>
nd::View<T> draw_view(Random& random, const nd::Shape& shape, bool may_broadcast = true) {
  const Placement placement = draw_placement(random, shape, may_broadcast);
  auto buffer = draw_values<T>(random, placement.buffer_size);
  return place(buffer, placement);
}

template <class X>
std::string describe(const X& x) {
  return nd::detail::join({x.shape(), " by ", x.strides(), "; "});
}

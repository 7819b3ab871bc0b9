// What the reduction loop needs of an engine.
#pragma once

#include <ndarray/loop/copy.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// The partial results of neighbouring outputs, as parallel arrays. Plane 0 ends as the result. Planes are padded, so a
/// reducer may read and write whole registers.
struct States {
  char* data;
  std::int64_t plane_bytes;

  template <class T>
  [[nodiscard]] T* plane(int number) const {
    return reinterpret_cast<T*>(data + number * plane_bytes);
  }
};

/// What the loop knows of a reduction.
struct Reducer {
  using Start = void (*)(const Grid& tile, std::int64_t rows, std::int64_t columns, States states);
  Start along;   // A state for each row.
  Start across;  // A state for each column. The tile has at most max_rows_across rows.
  // Appends `right`, which covers `right_count` elements, to `left`.
  void (*merge)(States left, States right, std::int64_t outputs, std::int64_t left_count, std::int64_t right_count);
  int planes;                     // At most 3.
  int plane_itemsize;             // The largest.
  bool ordered;                   // It must meet the elements in C order.
  std::int64_t direct_tile_size;  // For `along`, when a tile needs no buffer.
  std::int64_t max_columns;       // For `along`.
};

/// The same first step, straight from the inputs of one expression, or null. For `across`, an input's column stride
/// may also be zero.
struct FusedReducer {
  using Start = void (*)(const void* formula, const Grid* inputs, std::int64_t rows, std::int64_t columns,
                         States states);
  Start along;
  Start across;
};

inline constexpr std::int64_t max_rows_across = 128;

}  // namespace nd::detail::inline NDARRAY_TARGET

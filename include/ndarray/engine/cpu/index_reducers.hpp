// The SIMD form of the reductions that give a count or a position.
#pragma once

#include <ndarray/engine/cpu/reducers.hpp>

#include <bit>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// Counts in byte lanes, which a tile is too small to overflow, and widens once.
template <std::same_as<bool> T>
struct Reduce<CountTrue, T> {
  using Byte = Unsigned<sizeof(T)>;
  using Wide = std::make_signed_t<Unsigned<8 * sizeof(T)>>;

  /// Adds up each group of eight byte lanes.
  NDARRAY_INLINE static Batch<Wide> widen(const Batch<Byte>& bytes) {
    auto words = xsimd::bitwise_cast<std::make_unsigned_t<Wide>>(bytes);
    const decltype(words) even_bytes(0x00FF00FF00FF00FFU);
    words = (words & even_bytes) + ((words >> 8) & even_bytes);
    words += words >> 16;
    return xsimd::bitwise_cast<Wide>((words + (words >> 32)) & decltype(words)(0xFFFFU));
  }

  static void along(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<Byte> read{tile};
    const std::int64_t whole = (columns - 1) / lanes<Byte>;
    fold_row_registers<Total>(rows, states.plane<Wide>(0), [&](std::int64_t row) NDARRAY_INLINE_LAMBDA {
      Batch<Wide> total = widen(read(row, Part{whole * lanes<Byte>, columns - whole * lanes<Byte>}));
      for (std::int64_t start = 0; start < whole; start += 252) {
        total += widen(fold_registers<Total, Byte>(
            start, lesser(start + 252, whole),
            [&](std::int64_t i) NDARRAY_INLINE_LAMBDA { return read(row, Full{i * lanes<Byte>}); }));
      }
      return total;
    });
  }

  static void across(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    Reduce<Fold<Total>, Byte>::across(tile, rows, columns, {states.plane<char>(1), 0});
    for (std::int64_t start = 0; start < columns; start += 64) {
      Byte counts[64];
      std::memcpy(counts, states.plane<Byte>(1) + start, sizeof counts);
      for (int i = 0; i < 64; ++i) states.plane<Wide>(0)[start + i] = counts[i];
    }
  }

  static constexpr Reducer reducer{along, across, Reduce<Fold<Total>, Wide>::merge, 2, 8, false, true};
};

/// A state holds the position, counted from the state's first element, and the value there.
template <class Op, class T>
  requires(!Complex<T>)
struct Reduce<Position<Op>, T> {
  using V = Batch<T>;

  static void along(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<T> read{tile};
    Reduce<Fold<Op>, T>::along(tile, rows, columns, {states.plane<char>(1), 0});
    for (std::int64_t row = 0; row < rows; ++row) {
      const V best(states.plane<T>(1)[row]);
      const auto matches = [&](auto at) NDARRAY_INLINE_LAMBDA {
        const V values = read(row, at);
        return (values == best || lane::is_nan(values)).mask();
      };
      // The best value is in the row, so a real lane matches before any padding does.
      std::int64_t start = 0;
      while (start + lanes<T> < columns && matches(Full{start}) == 0) start += lanes<T>;
      states.plane<std::int64_t>(0)[row] =
          start + std::countr_zero(matches(Part{start, lesser(lanes<T>, columns - start)}));
    }
  }

  static void across(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    using Row = std::make_signed_t<Unsigned<sizeof(T)>>;
    const TileReader<T> read{tile};
    for_each_register<lanes<T>>(columns, [&](auto at) NDARRAY_INLINE_LAMBDA {
      V best = read(0, at);
      Batch<Row> best_row(Row{0});
      for (std::int64_t row = 1; row < rows; ++row) {
        const V values = read(row, at);
        const auto better = Position<Op>::displaces(values, best);
        best = lane::select(better, values, best);
        best_row = lane::select(better, Batch<Row>(static_cast<Row>(row)), best_row);
      }
      store(states.plane<T>(1), Full{at.start}, best);
      Row found[V::size];
      best_row.store_unaligned(found);
      for (int i = 0; i < lanes<T>; ++i)
        states.plane<std::int64_t>(0)[at.start + i] = static_cast<std::make_unsigned_t<Row>>(found[i]);
    });
  }

  static void merge(States left, States right, std::int64_t outputs, std::int64_t left_count, std::int64_t /*right*/) {
    for (Full at{0}; at.start < outputs; at.start += lanes<T>) {
      const V later = load(right.plane<T>(1), at);
      const V best = load(left.plane<T>(1), at);
      const auto better = Position<Op>::displaces(later, best);
      store(left.plane<T>(1), at, lane::select(better, later, best));
      for (std::uint64_t bits = better.mask(); bits != 0; bits &= bits - 1) {
        const std::int64_t i = at.start + std::countr_zero(bits);
        if (i < outputs) left.plane<std::int64_t>(0)[i] = right.plane<std::int64_t>(0)[i] + left_count;
      }
    }
  }

  static constexpr Reducer reducer{along, across, merge, 2, 8, true, false};
};

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

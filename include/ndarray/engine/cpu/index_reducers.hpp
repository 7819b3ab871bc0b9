// The SIMD form of the reductions that give a count or a position.
#pragma once

#include <ndarray/engine/cpu/reducers.hpp>

#include <bit>
#include <cstdint>
#include <cstring>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// Counts in byte lanes, which a tile is too small to overflow, and widens once.
template <std::same_as<bool> T>
struct Reduce<CountTrue, T> {
  using Byte = Unsigned<sizeof(T)>;
  using Wide = std::make_signed_t<Unsigned<8 * sizeof(T)>>;

  /// Adds up each group of eight byte lanes.
  NDARRAY_STEP static Batch<Wide> widen(const Batch<Byte>& bytes) {
    auto words = xsimd::bitwise_cast<std::make_unsigned_t<Wide>>(bytes);
    const decltype(words) even_bytes(0x00FF00FF00FF00FFU);
    words = (words & even_bytes) + ((words >> 8) & even_bytes);
    words += words >> 16;
    return xsimd::bitwise_cast<Wide>((words + (words >> 32)) & decltype(words)(0xFFFFU));
  }

  NDARRAY_KERNEL static void along(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<Byte> read{tile};
    const std::int64_t whole = (columns - 1) / lanes<Byte>;
    fold_row_registers<Total>(rows, states.plane<Wide>(0), [&](std::int64_t row) NDARRAY_LAMBDA {
      Batch<Wide> total = widen(read(row, Part{whole * lanes<Byte>, columns - whole * lanes<Byte>}));
      for (std::int64_t start = 0; start < whole; start += 252) {
        total +=
            widen(fold_registers<Total, Byte>(start, lesser(start + 252, whole), [&](std::int64_t i) NDARRAY_LAMBDA {
              return read(row, Full{i * lanes<Byte>});
            }));
      }
      return total;
    });
  }

  NDARRAY_KERNEL static void across(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    Reduce<Fold<Total>, Byte>::across(tile, rows, columns, {states.plane<char>(1), 0});
    for (std::int64_t start = 0; start < columns; start += 64) {
      Byte counts[64];
      std::memcpy(counts, states.plane<Byte>(1) + start, sizeof counts);
      for (int i = 0; i < 64; ++i) states.plane<Wide>(0)[start + i] = counts[i];
    }
  }

  static constexpr Reducer reducer{along, across, Reduce<Fold<Total>, Wide>::merge, 2, 8, false, 1 << 17, 1 << 17};
};

/// A state holds the position, counted from the state's first element, and the value there.
template <class Op, class T>
  requires(!Complex<T>)
struct Reduce<Position<Op>, T> {
  using V = Batch<T>;

  using Tally = Unsigned<sizeof(T)>;

  /// The best value that each lane has met, and the number of the register in which it first did.
  struct Leaders {
    V values;
    Batch<Tally> numbers;
  };

  /// NaN is only noticed here, through a sum, so that the loop can use the processor's own minimum or maximum.
  NDARRAY_STEP static bool scan(const T* row, std::int64_t columns, Leaders& result) {
    Leaders leaders{identity<Op, T>(), Batch<Tally>(Tally{0})};
    Batch<Tally> number(Tally{0});
    V sum(T{0});
    for_each_register<lanes<T>>(columns, [&](auto at) NDARRAY_LAMBDA {
      V values = load(row, at);
      if constexpr (Floating<T>) sum += values;
      if constexpr (std::same_as<decltype(at), Part>)
        values = lane::select(first_lanes<T>(at.count), values, leaders.values);
      leaders.numbers = lane::select(Op::prefers(values, leaders.values), number, leaders.numbers);
      leaders.values = Op::of_numbers(leaders.values, values);
      number += Batch<Tally>(Tally{1});
    });
    result = leaders;
    return Floating<T> && xsimd::any(lane::is_nan(sum));
  }

  NDARRAY_KERNEL static void along(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<T> read{tile};
    T* best = states.plane<T>(1);
    for (std::int64_t first = 0; first < rows; first += fold_group) {
      Leaders leaders[fold_group];
      bool suspect[fold_group];
      const std::int64_t count = lesser(fold_group, rows - first);
      fold_row_registers<Op>(count, best + first, [&](std::int64_t i) NDARRAY_LAMBDA {
        suspect[i] = scan(read.row(first + i), columns, leaders[i]);
        return leaders[i].values;
      });
      for (std::int64_t i = 0, row = first; i < count; ++i, ++row) {
        std::int64_t position = suspect[i] ? first_nan(read.row(row), columns) : columns;
        if (position < columns) {
          std::memcpy(best + row, read.row(row) + position, sizeof(T));
        } else {
          position = earliest(leaders[i], best[row]);
        }
        states.plane<std::int64_t>(0)[row] = position;
      }
    }
  }

  NDARRAY_STEP static std::int64_t earliest(const Leaders& leaders, T best) {
    Tally numbers[V::size];
    leaders.numbers.store_unaligned(numbers);
    std::int64_t position = max_bytes;
    for (std::uint64_t tied = (leaders.values == V(best)).mask(); tied != 0; tied &= tied - 1) {
      const int i = std::countr_zero(tied);
      position = lesser(position, static_cast<std::int64_t>(numbers[i]) * lanes<T> + i);
    }
    return position;
  }

  static std::int64_t first_nan(const T* row, std::int64_t columns) {
    for (std::int64_t start = 0; start < columns; start += lanes<T>) {
      const std::uint64_t found = lane::is_nan(load(row, Part{start, lesser(lanes<T>, columns - start)})).mask();
      if (found != 0) return start + std::countr_zero(found);
    }
    return columns;
  }

  NDARRAY_KERNEL static void across(const Grid& tile, std::int64_t rows, std::int64_t columns, States states) {
    const TileReader<T> read{tile};
    for_each_register<lanes<T>>(columns, [&](auto at) NDARRAY_LAMBDA {
      V best = read(0, at);
      Batch<Tally> best_row(Tally{0});
      for (std::int64_t row = 1; row < rows; ++row) {
        const V values = read(row, at);
        const auto better = Position<Op>::displaces(values, best);
        best = lane::select(better, values, best);
        best_row = lane::select(better, Batch<Tally>(static_cast<Tally>(row)), best_row);
      }
      store(states.plane<T>(1), Full{at.start}, best);
      Tally found[V::size];
      best_row.store_unaligned(found);
      for (int i = 0; i < lanes<T>; ++i)
        states.plane<std::int64_t>(0)[at.start + i] = static_cast<std::int64_t>(found[i]);
    });
  }

  NDARRAY_KERNEL static void merge(States left, States right, std::int64_t outputs, std::int64_t left_count,
                                   std::int64_t /*right*/) {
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

  static constexpr Reducer reducer{along, across, merge,   2,
                                   8,     true,   1 << 17, sizeof(T) == 1 ? 256 * lanes<T> : 1 << 17};
};

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

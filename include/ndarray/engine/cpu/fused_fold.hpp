// Folds that compute a formula's values in registers and never store them. They are compiled for each expression, so
// only cheap formulas of one lane width get them: for the others, the trip through a buffer costs little.
#pragma once

#include <ndarray/engine/cpu/fold.hpp>
#include <ndarray/engine/cpu/kernel.hpp>
#include <ndarray/engine/reduction_kinds.hpp>
#include <ndarray/loop/reduce.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// One loop with no buffers computes it all.
template <class F, class T = typename F::value_type>
concept FitsRegisters = lane::Reals<T> && !F::any_hoistable && Fusion<F>::loop_width == sizeof(T) &&
                        Fusion<F>::argument_bytes(sizeof(T)) == 0;

template <class Kind, class F>
struct Fused {
  static constexpr FusedReducer reducer{};
};

template <class Op, IsCall F>
  requires FitsRegisters<F>
struct Fused<Fold<Op>, F> {
  using T = typename F::value_type;
  using Word = Unsigned<sizeof(T)>;
  static constexpr std::size_t inputs = F::inputs;

  NDARRAY_STEP static auto values_at(const F& formula, const Stream* streams) {
    Chunk chunk{streams, 0, 0, nullptr};
    return call_source<Fusion<F>::loop_width, 0>(formula, chunk);
  }

  NDARRAY_KERNEL static void along(const void* erased, const Grid* tiles, std::int64_t rows, std::int64_t columns,
                                   States states) {
    fold_row_registers<Op>(rows, states.plane<T>(0), [&](std::int64_t row) NDARRAY_LAMBDA {
      Stream streams[inputs];
      unroll<inputs>([&](auto i) NDARRAY_LAMBDA { streams[i] = {tiles[i].at(row, 0), every_element}; });
      return fold_row<Op, T>(columns, values_at(*static_cast<const F*>(erased), streams));
    });
  }

  /// Folds down the rows of Width registers. They share the test for whether an input is broadcast along the row.
  template <std::size_t Width, class At>
  NDARRAY_STEP static void fold_strip(const F& formula, const Grid* tiles, std::int64_t rows, At at, T* out) {
    Batch<T> totals[Width];
    unroll<Width>([&](auto k) NDARRAY_LAMBDA { totals[k] = identity<Op, T>(); });
    for (std::int64_t row = 0; row < rows; ++row) {
      Batch<Word> held[inputs][Width];
      unroll<inputs>([&](auto i) NDARRAY_LAMBDA {
        const auto* source = reinterpret_cast<const Word*>(tiles[i].at(row, 0));
        if (tiles[i].column_stride == 0) {
          Word word;
          std::memcpy(&word, source, sizeof word);
          unroll<Width>([&](auto k) NDARRAY_LAMBDA { held[i][k] = Batch<Word>(word); });
        } else {
          unroll<Width>([&](auto k) NDARRAY_LAMBDA { held[i][k] = load(source + k * lanes<T>, at); });
        }
      });
      unroll<Width>([&](auto k) NDARRAY_LAMBDA {
        Stream streams[inputs];
        unroll<inputs>(
            [&](auto i) NDARRAY_LAMBDA { streams[i] = {reinterpret_cast<const char*>(&held[i][k]), every_element}; });
        totals[k] = Op()(totals[k], values_at(formula, streams)(Full{0}));
      });
    }
    unroll<Width>([&](auto k) NDARRAY_LAMBDA { store(out + k * lanes<T>, Full{at.start}, totals[k]); });
  }

  NDARRAY_KERNEL static void across(const void* erased, const Grid* tiles, std::int64_t rows, std::int64_t columns,
                                    States states) {
    const F formula = *static_cast<const F*>(erased);
    Grid local[inputs];
    unroll<inputs>([&](auto i) NDARRAY_LAMBDA { local[i] = tiles[i]; });
    constexpr std::int64_t strip = 4 * lanes<T>;
    std::int64_t start = 0;
    for (; start + strip <= columns; start += strip)
      fold_strip<4>(formula, local, rows, Full{start}, states.plane<T>(0));
    for (; start < columns; start += lanes<T>) {
      fold_strip<1>(formula, local, rows, Part{start, lesser(lanes<T>, columns - start)}, states.plane<T>(0));
    }
  }

  /// `across` needs each input to fill a register. Truth values do not, even among bytes.
  static constexpr FusedReducer reducer = [] {
    if constexpr (Fusion<F>::input_sizes == sizeof(T) && sizeof(T) > 1) return FusedReducer{along, across};
    return FusedReducer{along, nullptr};
  }();
};

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

// Folding the rows or the columns of a tile in registers. `read(row, at)` gives a Full or a Part of a register.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/lanes.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

template <class Op, class T>
NDARRAY_STEP Batch<T> identity() {
  return Batch<T>(Op::template identity<T>());
}

/// Folds `read(begin)` to `read(end - 1)` in four independent chains.
template <class Op, class T, class Read>
NDARRAY_STEP Batch<T> fold_registers(std::int64_t begin, std::int64_t end, const Read& read) {
  const Op op;
  Batch<T> a = identity<Op, T>();
  Batch<T> b = a;
  Batch<T> c = a;
  Batch<T> d = a;
  for (; begin + 4 <= end; begin += 4) {
    a = op(a, read(begin));
    b = op(b, read(begin + 1));
    c = op(c, read(begin + 2));
    d = op(d, read(begin + 3));
  }
  for (; begin < end; ++begin) d = op(d, read(begin));
  return op(op(a, b), op(c, d));
}

/// The even or the odd lanes of `a` and then of `b`.
template <std::size_t Odd, class T, std::size_t... I>
NDARRAY_STEP Batch<T> alternate_lanes(const Batch<T>& a, const Batch<T>& b, std::index_sequence<I...> all) {
  if constexpr (Complex<T>) {
    return {alternate_lanes<Odd>(a.real(), b.real(), all), alternate_lanes<Odd>(a.imag(), b.imag(), all)};
  } else {
    using Index = Unsigned<sizeof(T)>;
    return xsimd::shuffle(a, b, xsimd::batch_constant<Index, Arch, static_cast<Index>(2 * I + Odd)...>());
  }
}

/// Combines each lane with its neighbour, which halves the length of every row that the two registers hold.
template <class Op, class T>
NDARRAY_STEP Batch<T> halve(const Batch<T>& a, const Batch<T>& b) {
  constexpr auto all = std::make_index_sequence<Batch<T>::size>();
  return Op()(alternate_lanes<0>(a, b, all), alternate_lanes<1>(a, b, all));
}

/// Folds rows of `length` lanes, a power of two, that lie end to end in `count` registers. One more is writable.
template <class Op, class T>
NDARRAY_KERNEL void fold_lanes(Batch<T>* registers, std::int64_t count, std::int64_t length, T* out) {
  for (; length > 1; length /= 2) {
    registers[count] = identity<Op, T>();
    count = (count + 1) / 2;
    for (std::int64_t i = 0; i < count; ++i) registers[i] = halve<Op>(registers[2 * i], registers[2 * i + 1]);
  }
  for (std::int64_t i = 0; i < count; ++i) store(out, Full{i * lanes<T>}, Op()(identity<Op, T>(), registers[i]));
}

inline constexpr std::int64_t fold_group = 64;

/// Folds the register that `row_register(row)` gives, for each row.
template <class Op, class T, class RowRegister>
NDARRAY_STEP void fold_row_registers(std::int64_t rows, T* out, const RowRegister& row_register) {
  Batch<T> registers[fold_group + 1];
  for (std::int64_t first = 0; first < rows; first += fold_group) {
    const std::int64_t count = lesser(fold_group, rows - first);
    for (std::int64_t row = 0; row < count; ++row) registers[row] = row_register(first + row);
    fold_lanes<Op>(registers, count, lanes<T>, out + first);
  }
}

/// Folds a row into one register. It reads in address order, which is what the processor prefetches best.
template <class Op, class T, class Read>
NDARRAY_STEP Batch<T> fold_row(std::int64_t columns, const Read& read) {
  const std::int64_t whole = (columns - 1) / lanes<T>;
  // Blocks merge like the digits of a binary counter, which is pairwise summation.
  Batch<T> pending[24];
  int depth = 0;
  for (std::int64_t start = 0; start < whole; start += fold_group) {
    Batch<T> block = fold_registers<Op, T>(start, lesser(start + fold_group, whole),
                                           [&](std::int64_t i) NDARRAY_LAMBDA { return read(Full{i * lanes<T>}); });
    for (std::int64_t carry = start / fold_group; carry % 2 != 0; carry /= 2) block = Op()(pending[--depth], block);
    pending[depth++] = block;
  }
  const Part last{whole * lanes<T>, columns - whole * lanes<T>};
  Batch<T> total = lane::select(first_lanes<Real<T>>(last.count), read(last), identity<Op, T>());
  while (depth > 0) total = Op()(pending[--depth], total);
  return total;
}

template <class Op, class T, class Read>
NDARRAY_STEP void fold_rows(std::int64_t rows, std::int64_t columns, T* out, const Read& read) {
  fold_row_registers<Op>(rows, out, [&](std::int64_t row) NDARRAY_LAMBDA {
    return fold_row<Op, T>(columns, [&](auto at) NDARRAY_LAMBDA { return read(row, at); });
  });
}

/// The same for rows that lie end to end and whose length is a power of two, from 2 to 2 * fold_group.
template <class Op, class T>
NDARRAY_KERNEL void fold_packed_rows(const T* values, std::int64_t rows, std::int64_t columns, T* out) {
  constexpr std::int64_t pair = 2 * lanes<T>;
  Batch<T> registers[fold_group + 1];
  for (std::int64_t left = rows * columns; left > 0; left -= fold_group * pair) {
    std::int64_t count = lesser(fold_group, left / pair);
    for (std::int64_t i = 0; i < count; ++i) {
      registers[i] = halve<Op>(load(values, Full{i * pair}), load(values, Full{i * pair + lanes<T>}));
    }
    if (const std::int64_t rest = left - count * pair; count < fold_group && rest > 0) {
      const Batch<T> low = load(values, Part{count * pair, lesser(rest, lanes<T>)});
      const Batch<T> high = rest > lanes<T> ? load(values, Part{count * pair + lanes<T>, rest - lanes<T>}) : low;
      registers[count++] = halve<Op>(low, high);
    }
    fold_lanes<Op>(registers, count, columns / 2, out);
    if (left <= fold_group * pair) break;
    values += fold_group * pair;
    out += fold_group * pair / columns;
  }
}

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

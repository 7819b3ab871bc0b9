// The cpu engine's sort of complex numbers: an argsort of the real parts, and of the imaginary parts where those tie.
// Rows that are short or hold NaN go to the reference engine.
#pragma once

#include <ndarray/engine/cpu/argsort.hpp>
#include <ndarray/engine/reference/sort.hpp>

#include <algorithm>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

template <Complex T>
bool sorts_by_parts(const Rows<T>& rows) {
  return rows.length > 32 && std::none_of(rows[0], rows[rows.count], [](const T& x) { return holds_nan(x); });
}

/// Calls `use(row, order, spare)` with the stable order of each row, and room for a row. Each thread copies `use`.
template <Complex T, class Use>
void for_each_order(const Rows<T>& rows, bool descending, const Use& model) {
  const std::int64_t length = rows.length;
  share_rows(rows, Ranks(), [&](std::int64_t first_row, std::int64_t end_row, int threads) {
    const RowArgsort<Real<T>> sorter{descending, threads};
    const Scratch scratch(length * std::int64_t{sizeof(std::int64_t) + sizeof(T)});
    auto* order = scratch.data<std::int64_t>();
    auto* real = reinterpret_cast<Real<T>*>(order + length);
    auto* imag = real + length;
    Use use = model;
    for (std::int64_t row = first_row; row < end_row; ++row) {
      for (std::int64_t i = 0; i < length; ++i) {
        real[i] = rows[row][i].real();
        imag[i] = rows[row][i].imag();
      }
      sorter.run(real, length, order, Ranks());
      for (std::int64_t begin = 0, end = 1; begin < length; begin = end++) {
        while (end < length && real[order[end]] == real[order[begin]]) ++end;
        if (end - begin > 1) sorter.refine(imag, end - begin, order + begin, Ranks(), -1);
      }
      use(row, order, reinterpret_cast<T*>(real));
    }
  });
}

}  // namespace cpu

template <Complex T>
void argsort_on(CpuEngine /*engine*/, const Rows<T>& rows, std::int64_t* out, const Ranks& ranks, bool descending) {
  if (!cpu::sorts_by_parts(rows)) return argsort_on(ReferenceEngine(), rows, out, ranks, descending);
  cpu::for_each_order(rows, descending, [&](std::int64_t row, const std::int64_t* order, T* /*spare*/) {
    std::copy_n(order, rows.length, out + row * rows.length);
  });
}

template <Complex T>
void sort_on(CpuEngine /*engine*/, const Rows<T>& rows, T* out, const Ranks& ranks, const SortOptions& options) {
  if (!cpu::sorts_by_parts(rows)) return sort_on(ReferenceEngine(), rows, out, ranks, options);
  cpu::for_each_order(rows, options.descending, [&](std::int64_t row, const std::int64_t* order, T* spare) {
    std::transform(order, order + rows.length, spare, [values = rows[row]](std::int64_t i) { return values[i]; });
    std::copy_n(spare, rows.length, out + row * rows.length);
  });
}

template <Complex T, class Reader>
void read_ranks_on(CpuEngine /*engine*/, const Rows<T>& rows, const Reader& model) {
  if (!cpu::sorts_by_parts(rows)) return read_ranks_on(ReferenceEngine(), rows, model);
  cpu::for_each_order(rows, false,
                      [&, reader = model](std::int64_t row, const std::int64_t* order, T* /*spare*/) mutable {
                        reader.ranks(rows.length);
                        reader.read(row, [&](std::int64_t rank) { return rows[row][order[rank]]; });
                      });
}

}  // namespace nd::detail::inline NDARRAY_TARGET

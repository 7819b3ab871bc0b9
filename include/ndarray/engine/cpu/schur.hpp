// Francis's double-shift iteration, which makes a Hessenberg matrix triangular but for blocks of two rows.
#pragma once

#include <ndarray/engine/cpu/bulges.hpp>
#include <ndarray/engine/cpu/chase.hpp>
#include <ndarray/engine/scaling.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

using Z = std::complex<double>;

/// For a number that is real if T is.
template <class T>
T as_element(const Z& x) {
  if constexpr (Complex<T>) {
    return x;
  } else {
    return x.real();
  }
}

/// The eigenvalues of [[a, b], [c, d]], where c is not zero. The first has the eigenvector (lead, c). Of two real ones
/// the second is nearer to d, and of a conjugate pair it is below the real axis.
struct TwoValues {
  template <class T>
  TwoValues(T a, T b, T c, T d) {
    const double size = weight(a - d) + weight(b) + weight(c);
    const double unit = size > 0x1p-200 ? 1 : 0x1p-500;
    const T half = (a - d) / (2 * unit);
    const T product = (b / unit) * (c / unit);
    const T square = half * half + product;
    if (!Complex<T> && std::real(square) < 0) {
      lead = Z(std::real(half), std::sqrt(-std::real(square))) * unit;
      second = std::conj(first = d + lead);
    } else {
      const T root = std::sqrt(square);
      const T sum = std::real(conjugate(half) * root) < 0 ? half - root : half + root;
      lead = sum * unit;
      first = d + lead;
      second = sum == T{} ? d : d - product / sum * unit;
    }
  }

  Z first;
  Z second;
  Z lead;
};

/// One step on the rows from `low` to `high`.
template <class T>
NDARRAY_KERNEL void francis_step(const Matrix<T> h, BulgeQueue<T>& queue, std::int64_t low, std::int64_t high, Z shift,
                                 Z other) {
  const double size = weight(h(low, low) - other) + weight(h(low + 1, low));
  const T below = h(low + 1, low) / size;
  T x[3] = {below * h(low, low + 1) + as_element<T>((h(low, low) - shift) * ((h(low, low) - other) / size)),
            below * as_element<T>(h(low, low) - shift + (h(low + 1, low + 1) - other)), below * h(low + 2, low + 1)};
  const auto chase = [&]<int Size>(std::int64_t k) NDARRAY_LAMBDA {
    T* source = k == low ? x : &h(k, k - 1);
    const Bulge<T> bulge(source[0], source[1], Size == 3 ? source[Size - 1] : T{});
    source[0] = bulge.head;
    source[1] = source[Size - 1] = T{};
    bulge.template on_rows<Size>(h, k, k, high + 1);
    bulge.template on_columns<Size>(&h(low, k), h.column_stride, lesser(k + 3, high) + 1 - low);
    queue.push(bulge, k, Size);
  };
  for (std::int64_t k = low; k + 1 < high; ++k) chase.template operator()<3>(k);
  chase.template operator()<2>(high - 1);
}

/// Whether the element left of the diagonal in `row` can be dropped. The tests of Ahues and Tisseur keep small
/// eigenvalues accurate, and give way to one of backward error alone when the iteration stalls.
template <class T>
bool splits(const Matrix<T>& h, std::int64_t row, std::int64_t steps, double size) {
  const double link = weight(h(row, row - 1));
  if (link <= 0x1p-900 || (steps > 20 && link <= epsilon * size)) return true;
  const double near = weight(h(row - 1, row - 1)) + weight(h(row, row));
  if (near == 0)
    return link <=
           epsilon * ((row > 1 ? weight(h(row - 1, row - 2)) : 0) + (row + 1 < h.rows ? weight(h(row + 1, row)) : 0));
  return link <= epsilon * near &&
         (steps > 3 ||
          link * weight(h(row - 1, row)) <= epsilon * weight(h(row, row)) * weight(h(row - 1, row - 1) - h(row, row)));
}

/// Leaves the blocks on the diagonal right, and nothing above them. Multiplies `z`, which may have no rows, by the same
/// transformations. Returns false if it does not converge.
template <class T>
bool make_schur(const Matrix<T>& h, const Matrix<T>& z) {
  const double size = dense::largest_part(h);
  BulgeQueue<T> queue(z);
  for (std::int64_t high = h.rows - 1, steps = 0; high > 0;) {
    std::int64_t low = high;
    while (low > 0 && !splits(h, low, steps, size)) --low;
    if (low > 0) h(low, low - 1) = T{};
    if (high - low < 2) {
      high = low - 1, steps = 0;
      continue;
    }
    if (++steps > 30 * larger(h.rows, 10)) return false;
    TwoValues shifts(h(high - 1, high - 1), h(high - 1, high), h(high, high - 1), h(high, high));
    if (steps % 10 == 0) {  // An arbitrary shift breaks a cycle.
      const std::int64_t row = steps % 20 == 0 ? high : low + 2;
      const double reach = weight(h(row, row - 1)) + weight(h(row - 1, row - 2));
      const T centre = h(steps % 20 == 0 ? high : low, steps % 20 == 0 ? high : low) + 0.75 * reach;
      shifts = TwoValues(centre, T{-0.4375 * reach}, T{reach}, centre);
    }
    francis_step(h, queue, low, high, !Complex<T> && shifts.first.imag() == 0 ? shifts.second : shifts.first,
                 shifts.second);
  }
  queue.flush();
  return true;
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

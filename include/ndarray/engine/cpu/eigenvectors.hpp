// Eigenvalues and eigenvectors of a general matrix, from its Schur form.
#pragma once

#include <ndarray/engine/balance.hpp>
#include <ndarray/engine/cpu/condense.hpp>
#include <ndarray/engine/cpu/schur.hpp>
#include <ndarray/engine/problems.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

/// Solves (h - value) x = 0 upwards, in `parts_of_x`, given its rows from `first` to `last` in `x`. A block of two rows
/// is eliminated with pivoting, and a pivot that vanishes is replaced by a tiny one.
template <class T, class X>
void substitute(const Matrix<T>& h, X value, X* x, std::int64_t first, std::int64_t last, const Matrix<T>& parts_of_x) {
  const double least = std::max(epsilon * weight(value), 0x1p-500);
  const auto guarded = [&](const X& pivot) { return weight(pivot) < least ? X{least} : pivot; };
  // For a real matrix, a complex vector is kept as two real columns, so that the real kernel serves.
  constexpr bool apart = !std::is_same_v<T, X>;
  const auto get = [&](std::int64_t i) {
    if constexpr (apart) {
      return X(parts_of_x(i, 0), parts_of_x(i, 1));
    } else {
      return parts_of_x(i, 0);
    }
  };
  for (std::int64_t top = first, bottom = last;;) {
    for (std::int64_t i = top; i <= bottom; ++i) {
      const X known = x[i - top];
      if constexpr (apart) {
        add_multiple(&parts_of_x(0, 0), -(parts_of_x(i, 0) = known.real()), &h(0, i), top);
        add_multiple(&parts_of_x(0, 1), -(parts_of_x(i, 1) = known.imag()), &h(0, i), top);
      } else {
        add_multiple(&parts_of_x(0, 0), -(parts_of_x(i, 0) = known), &h(0, i), top);
      }
    }
    if (top == 0) return;
    bottom = top - 1;
    top = bottom > 0 && h(bottom, bottom - 1) != T{} ? bottom - 1 : bottom;
    if (top == bottom) {
      x[0] = get(top) / guarded(h(top, top) - value);
      x[1] = X{};
    } else {
      X rows[2][3] = {{h(top, top) - value, h(top, bottom), get(top)},
                      {h(bottom, top), h(bottom, bottom) - value, get(bottom)}};
      const auto heavier = [&](int i) { return std::max(weight(rows[i][0]), weight(rows[i][1])); };
      if (heavier(1) > heavier(0)) std::swap(rows[0], rows[1]);
      const int p = weight(rows[0][1]) > weight(rows[0][0]) ? 1 : 0;
      const X pivot = guarded(rows[0][p]);
      const X factor = rows[1][p] / pivot;
      x[1 - p] = (rows[1][2] - factor * rows[0][2]) / guarded(rows[1][1 - p] - factor * rows[0][1 - p]);
      x[p] = (rows[0][2] - rows[0][1 - p] * x[1 - p]) / pivot;
    }
    if (const double size = weight(x[0]) + weight(x[1]); size > 0x1p200) {
      dense::scale(parts_of_x, 1 / size);
      x[0] /= size, x[1] /= size;
    }
  }
}

/// The eigenvectors of the Schur form, packed as LAPACK does. `x` starts as zeros, and `leads` are those of TwoValues.
template <class T>
void schur_vectors(const Matrix<T>& h, const Z* values, const Z* leads, const Matrix<T>& x) {
  for (std::int64_t j = 0; j < h.rows; ++j) {
    if (j + 1 == h.rows || h(j + 1, j) == T{}) {
      T known[2] = {T{1}, T{}};
      substitute(h, h(j, j), known, j, j, x.block(0, j, j + 1, 1));
      continue;
    }
    const Z lead = leads[j];
    const auto solve = [&](auto value, auto upper, T lower, const Matrix<T>& out) {
      const double size = weight(upper) + weight(lower);
      decltype(value) known[2] = {upper / size, lower / size};
      substitute(h, value, known, j, j + 1, out);
    };
    if (!Complex<T> && lead.imag() != 0) {
      solve(values[j], lead, h(j + 1, j), x.block(0, j, j + 2, 2));
    } else {
      // The second vector is (b, -lead), unless the block is defective and has only the first.
      const bool defective = lead == Z{} && h(j, j + 1) == T{};
      solve(as_element<T>(values[j]), as_element<T>(lead), h(j + 1, j), x.block(0, j, j + 2, 1));
      solve(as_element<T>(values[j + 1]), h(j, j + 1), defective ? T{1} : -as_element<T>(lead),
            x.block(0, j + 1, j + 2, 1));
    }
    ++j;
  }
}

template <class T>
bool decompose(const GeneralEigen<T>& problem, std::int64_t index) {
  const std::int64_t n = problem.a.first.rows;
  const Workspace<T> h(n, n);
  dense::copy<T>(h, problem.a[index]);
  const dense::Balanced balanced(static_cast<const Matrix<T>&>(h));
  const Buffer<T> tau(n);
  const Workspace<T> z(wanted(problem.vectors) ? n : 0, n);
  const Workspace<T> a(z.rows, n);
  dense::copy<T>(a, h);
  make_hessenberg<T>(h, tau.data());
  dense::set_identity<T>(z);
  if (z.rows > 1) apply_reflectors(corner<T>(z, 1, 1), Times::q_on_identity, corner<T>(h, 1, 0), tau.data());
  dense::clear_below_diagonal(corner<T>(h, 1, 0));
  if (!make_schur<T>(h, z)) return false;
  const Buffer<Z> leads(n);
  Z* values = problem.values + index * n;
  for (std::int64_t j = 0; j < n; ++j) {
    values[j] = h(j, j);
    if (j == 0 || h(j, j - 1) == T{}) continue;
    const TwoValues pair(h(j - 1, j - 1), h(j - 1, j), h(j, j - 1), h(j, j));
    values[j - 1] = pair.first, values[j] = pair.second, leads[j - 1] = pair.lead;
  }
  if (z.rows > 0) {
    const Workspace<T> x(n, n);
    // Two products give the rest of the Schur form more cheaply than the iteration would.
    update<T>(x, Update::assign, a, z);
    update<T>(a, Update::assign, adjoint<T>(z), x);
    for (std::int64_t j = 1; j < n; ++j) std::copy_n(&a(0, j), h(j, j - 1) == T{} ? j : j - 1, &h(0, j));
    dense::fill<T>(x, T{});
    schur_vectors<T>(h, values, leads.data(), x);
    update<T>(h, Update::assign, z, x);
    balanced.restore<T>(problem.vectors[index], h, values);
  }
  for (std::int64_t j = 0; j < n; ++j) values[j] *= balanced.unit;
  return true;
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

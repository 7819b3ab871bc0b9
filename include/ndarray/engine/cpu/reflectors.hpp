// Householder's reflectors I - tau v v^H, in LAPACK's form: v starts with an implied one, and lies below the diagonal.
#pragma once

#include <ndarray/engine/cpu/update.hpp>
#include <ndarray/engine/problems.hpp>
#include <ndarray/engine/scaling.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

/// Makes the reflector whose adjoint leaves only a real first element of x. It stores both in x, and returns tau.
template <class T>
T make_reflector(T* x, std::int64_t count) {
  const T head = *x;
  double tail = std::real(dot(x + 1, x + 1, count - 1));
  double unit = 1;
  if (!(tail > 0x1p-600 && tail + std::norm(head) < 0x1p600)) {
    if (std::imag(head) == 0 && std::all_of(x + 1, x + count, [](const T& value) { return value == T{}; })) return T{};
    unit = dense::moderate(column(x, count));
    tail = std::real(dot(x + 1, x + 1, count - 1));
  }
  const double beta = -std::copysign(std::sqrt(std::norm(*x) + tail), std::real(*x));
  const T gap = *x - beta;
  multiply_by(x + 1, conjugate(gap) / std::norm(gap), count - 1);
  *x = beta * unit;
  return gap / -beta;
}

/// Multiplies `c` by the reflector whose stored part is at `v`.
template <class T>
void reflect(const Matrix<T>& c, const T* v, T tau) {
  if (tau == T{} || c.columns == 0) return;
  const Buffer<T> dots(c.columns);
  dot_columns(dots.data(), corner(c, 1, 0), v);
  for (std::int64_t j = 0; j < c.columns; ++j) {
    const T factor = -tau * (conjugate(dots[j]) + c(0, j));
    c(0, j) += factor;
    add_multiple(&c(0, j) + 1, factor, v, c.rows - 1);
  }
}

/// Multiplies `c` by the product of a panel of reflectors, which is I - V S V^H with S triangular, or by its adjoint.
template <class T>
void reflect(const Matrix<T>& c, const Matrix<T>& panel, const T* tau, bool adjoined) {
  const std::int64_t count = panel.columns;
  if (c.columns <= 8 || count < 4 || c.rows * c.columns < 1024) {
    for (std::int64_t step = 0; step < count; ++step) {
      const std::int64_t k = adjoined ? step : count - 1 - step;
      reflect(corner(c, k, 0), &panel(k, k) + 1, adjoined ? conjugate(tau[k]) : tau[k]);
    }
    return;
  }
  const Workspace<T> v(panel.rows, count);
  dense::copy<T>(v, panel);
  for (std::int64_t j = 0; j < count; ++j) *std::fill_n(&v(0, j), j, T{}) = T{1};
  const Workspace<T> angles(count, count);
  const Workspace<T> s(count, count);
  update<T>(angles, Update::assign, adjoint<T>(v), v);
  dense::fill<T>(s, T{});
  for (std::int64_t j = 0; j < count; ++j) {
    add_columns(&s(0, j), s.block(0, 0, j, j), &angles(0, j));
    multiply_by(&s(0, j), -tau[j], j);
    s(j, j) = tau[j];
  }
  const Workspace<T> dots(count, c.columns);
  const Workspace<T> factors(count, c.columns);
  update<T>(dots, Update::assign, adjoint<T>(v), c);
  update<T>(factors, Update::assign, adjoined ? adjoint<T>(s) : Factor<T>(s), dots);
  update(c, Update::subtract, v, factors);
}

/// How many of `count` reflectors are applied at once.
constexpr std::int64_t panel_width(std::int64_t count) { return count > 400 ? 64 : count > 96 ? 32 : 8; }

/// Leaves R and the reflectors in `a`.
template <class T>
void factor_qr(const Matrix<T>& a, T* tau) {
  const std::int64_t count = lesser(a.rows, a.columns);
  const std::int64_t step = a.columns <= 8 ? 1 : panel_width(count);
  for (std::int64_t k = 0; k < count; k += step) {
    const Matrix<T> panel = a.block(k, k, a.rows - k, lesser(step, count - k));
    if (step == 1) {
      tau[k] = make_reflector(panel.data, panel.rows);
    } else {
      factor_qr(panel, tau + k);
    }
    reflect(corner(a, k, k + panel.columns), panel, tau + k, true);
  }
}

enum class Times : std::uint8_t { q, q_adjoint, q_on_identity };

/// Multiplies `c` by the product Q of all the reflectors.
template <class T>
void apply_reflectors(const Matrix<T>& c, Times times, const Matrix<T>& reflectors, const T* tau) {
  const std::int64_t count = lesser(reflectors.rows, reflectors.columns);
  const std::int64_t step = larger(panel_width(count), 16);
  const std::int64_t panels = divide_up(count, step);
  for (std::int64_t i = 0; i < panels; ++i) {
    const std::int64_t k = (times == Times::q_adjoint ? i : panels - 1 - i) * step;
    reflect(corner(c, k, times == Times::q_on_identity ? k : 0),
            reflectors.block(k, k, c.rows - k, lesser(step, count - k)), tau + k, times == Times::q_adjoint);
  }
}

template <class T>
bool decompose(const Qr<T>& problem, std::int64_t index) {
  const Workspace<T> a(problem.a.first.rows, problem.a.first.columns);
  const std::int64_t count = lesser(a.rows, a.columns);
  const Buffer<T> tau(count);
  dense::copy<T>(a, problem.a[index]);
  factor_qr<T>(a, tau.data());
  dense::store_r(problem, index, a, tau.data());
  if (wanted(problem.q)) {
    const Workspace<T> q(a.rows, problem.q.first.columns);
    dense::set_identity<T>(q);
    apply_reflectors<T>(q, Times::q_on_identity, a, tau.data());
    dense::copy(problem.q[index], q);
  }
  return true;
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

// Divide and conquer, after Cuppen, Gu and Eisenstat, for the vectors of tridiagonal and bidiagonal matrices. The
// vectors start as the identity, and the values come out in no order.
#pragma once

#include <ndarray/engine/cpu/chase.hpp>
#include <ndarray/engine/cpu/secular.hpp>
#include <ndarray/engine/cpu/update.hpp>
#include <ndarray/engine/scaling.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace nd::detail::inline NDARRAY_TARGET {
namespace blocked {

NDARRAY_NOINLINE inline void order_by_value(std::int64_t* order, const double* values, std::int64_t count) {
  std::iota(order, order + count, 0);
  std::sort(order, order + count,
            [&](std::int64_t i, std::int64_t j) { return values[i] < values[j] || (values[i] == values[j] && i < j); });
}

/// Joins two solved halves, whose vectors lie in the rows above and below `split`. With no `u` the whole is
/// diag(d) + z z^T. With it, the whole is diag(d) with z in row `split - 1`, where d is zero.
template <class R>
class Merge {
 public:
  Merge(R* d, R* z, const Matrix<R>& u, const Matrix<R>& v, std::int64_t split)
      : d_(d), z_(z), u_(u), v_(v), n_(v.columns), split_(split), singular_(u.rows > 0), order_(n_), halves_(n_) {}

  void run() {
    const R length = std::sqrt(dot(z_, z_, n_));
    const R size = std::max(dense::largest_part(column(d_, n_)), singular_ ? length : length * length);
    if (size < 0x1p-400) return;
    // An even power of two, so that z scales exactly too.
    const R root = std::ldexp(1.0, std::ilogb(size) / 2);
    const R unit = root * root;
    const R z_unit = singular_ ? unit : root;
    divide_by(d_, unit, n_);
    divide_by(z_, z_unit, n_);
    const std::int64_t count = deflate(2 * epsilon * size / unit, singular_ ? 1 : length / z_unit);
    if (count > 0) solve(count);
    multiply_by(d_, unit, n_);
  }

 private:
  enum Halves : std::uint8_t { settled = 0, top = 1, bottom = 2, both = 3 };

  /// Settles the columns that z hardly touches, and one of each two with nearly equal d. Lists the others in order.
  std::int64_t deflate(R tolerance, R z_weight) {
    const std::int64_t special = singular_ ? split_ - 1 : -1;
    for (std::int64_t j = 0; j < n_; ++j) halves_[j] = j == special ? both : j < split_ ? top : bottom;
    if (singular_) d_[special] = -1;
    order_by_value(order_.data(), d_, n_);
    std::int64_t count = 0;
    for (std::int64_t i = 0; i < n_; ++i) {
      const std::int64_t j = order_[i];
      if (j == special) {
        if (std::abs(z_[j]) < tolerance) z_[j] = tolerance;
      } else if (std::abs(z_[j]) * z_weight <= tolerance) {
        halves_[j] = settled;
        continue;
      } else if (count > 0 && d_[j] - d_[order_[count - 1]] <= tolerance) {
        const std::int64_t previous = order_[--count];
        const Givens turn(z_[j], z_[previous]);
        z_[j] = turn.length;
        turn.apply(u_, j, previous);
        turn.apply(v_, j, previous);
        halves_[j] = halves_[j] == halves_[previous] ? halves_[j] : both;
        halves_[previous] = settled;
      }
      order_[count++] = j;
    }
    if (singular_) d_[special] = 0;
    if (singular_ && count > 1) d_[order_[1]] = std::max(d_[order_[1]], tolerance / 2);
    return count;
  }

  void solve(std::int64_t count) {
    const Workspace<R> lists(n_, 4);
    R* sorted_d = &lists(0, 0);
    R* sorted_z = &lists(0, 1);
    for (std::int64_t i = 0; i < count; ++i) sorted_d[i] = d_[order_[i]], sorted_z[i] = z_[order_[i]];
    const Secular secular(sorted_d, sorted_z, count, singular_);
    for (std::int64_t i = 0; i < count; ++i) z_[order_[i]] = sorted_z[i];

    // In this order, the products can skip the zeros of each half.
    R* d = &lists(0, 2);
    R* z = &lists(0, 3);
    std::int64_t next = 0;
    std::int64_t special = 0;
    for (const Halves halves : {top, both, bottom, settled}) {
      starts_[halves] = next;
      for (std::int64_t j = 0; j < n_; ++j) {
        if (halves_[j] != halves) continue;
        if (j == split_ - 1) special = next;
        d[next] = d_[j], z[next] = z_[j], order_[next++] = j;
      }
    }
    const Workspace<R> right(count, count);
    const Workspace<R> left(count, singular_ ? count : 0);
    const auto normalise = [&](R* x) { multiply_by(x, 1 / std::sqrt(dot(x, x, count)), count); };
    for (std::int64_t j = 0; j < count; ++j) {
      secular.vector(j, d, z, &right(0, j));
      if (singular_) {
        for_each_line<R>(count,
                         [&](auto at) NDARRAY_LAMBDA { store(&left(0, j), at, load(d, at) * load(&right(0, j), at)); });
        left(special, j) = -1;
        normalise(&left(0, j));
      }
      normalise(&right(0, j));
    }
    for (std::int64_t j = 0; j < n_; ++j) d_[j] = j < count ? secular.value(j) : d[j];
    combine(v_, right);
    if (singular_) combine(u_, left);
  }

  void combine(const Matrix<R>& vectors, const Matrix<R>& factors) const {
    const std::int64_t count = factors.rows;
    const Workspace<R> old(vectors.rows, n_);
    for (std::int64_t j = 0; j < n_; ++j) std::copy_n(&vectors(0, order_[j]), old.rows, &old(0, j));
    for (std::int64_t j = count; j < n_; ++j) std::copy_n(&old(0, j), old.rows, &vectors(0, j));
    const auto half = [&](std::int64_t row, std::int64_t height, std::int64_t first, std::int64_t last) {
      update(vectors.block(row, 0, height, count), Update::assign,
             corner<R>(old, row, first).block(0, 0, height, last - first), corner(factors, first, 0));
    };
    half(0, split_, 0, starts_[bottom]);
    half(split_, old.rows - split_, starts_[both], count);
  }

  R* d_;
  R* z_;
  Matrix<R> u_;
  Matrix<R> v_;
  std::int64_t n_;
  std::int64_t split_;
  bool singular_;
  Buffer<std::int64_t> order_;
  Buffer<Halves> halves_;
  std::int64_t starts_[4]{};
};

/// Blocks up to this size are left to the QR iteration.
inline constexpr std::int64_t undivided = 24;

template <class R>
bool conquer_tridiagonal(const Band& band, const Matrix<R>& v) {
  const std::int64_t n = band.n;
  if (n <= undivided) return chase_tridiagonal(band, v);
  const std::int64_t split = n / 2;
  const R link = band.e[split - 1];
  band.d[split - 1] -= std::abs(link);
  band.d[split] -= std::abs(link);
  if (!conquer_tridiagonal(band.part(0, split), v.block(0, 0, split, split))) return false;
  if (!conquer_tridiagonal(band.part(split, n - split), corner(v, split, split))) return false;
  const Buffer<R> z(n);
  const R root = std::sqrt(std::abs(link));
  for (std::int64_t j = 0; j < n; ++j)
    z[j] = j < split ? root * v(split - 1, j) : std::copysign(root, link) * v(split, j);
  Merge<R>(band.d, z.data(), {}, v, split).run();
  return true;
}

/// If `v` is larger than `u`, the matrix has one more column than rows, and the last of `v` becomes its null vector.
template <class R>
bool conquer_bidiagonal(const Band& band, const Matrix<R>& u, const Matrix<R>& v) {
  const std::int64_t n = band.n;
  if (n <= undivided) {
    if (v.columns > n) clear_column(band, 0, n, v);
    return chase_bidiagonal(band, u, v);
  }
  const std::int64_t row = n / 2;
  const std::int64_t split = row + 1;
  if (!conquer_bidiagonal(band.part(0, row), u.block(0, 0, row, row), v.block(0, 0, split, split))) return false;
  if (!conquer_bidiagonal(band.part(split, n - split), corner(u, split, split), corner(v, split, split))) return false;
  const Buffer<R> z(v.columns);
  for (std::int64_t j = 0; j < v.columns; ++j) z[j] = j < split ? band.d[row] * v(row, j) : band.e[row] * v(split, j);
  band.d[row] = 0;
  if (v.columns > n) {
    const Givens turn(z[row], z[n]);
    z[row] = turn.length;
    turn.apply(v, row, n);
  }
  Merge<R>(band.d, z.data(), u, leading_columns(v, n), split).run();
  return true;
}

}  // namespace blocked
}  // namespace nd::detail::inline NDARRAY_TARGET

// One long complex transform of smooth length, as those of the columns and then the rows of a matrix. They fill the
// lanes, fit the cache, and are shared among threads.
#pragma once

#include <ndarray/engine/cpu/fft_passes.hpp>
#include <ndarray/engine/cpu/fft_staging.hpp>
#include <ndarray/loop/threads.hpp>

#include <complex>
#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier {

/// Two arrays of points for a transform of some length, with the spare room that staging needs.
template <class T>
class PointBuffers {
 public:
  explicit PointBuffers(std::int64_t length)
      : each_(length + lanes<T> + 1), scratch_(2 * each_ * static_cast<std::int64_t>(sizeof(Point<T>))) {}

  [[nodiscard]] Point<T>* in() const { return scratch_.data<Point<T>>(); }
  [[nodiscard]] Point<T>* out() const { return in() + each_; }

 private:
  std::int64_t each_;
  Scratch scratch_;
};

/// The factor of n that leaves the fewest lanes empty and the matrix nearest to square.
inline std::int64_t split_factor(std::int64_t n, std::int64_t width) {
  const auto cost = [&](std::int64_t factor) {
    return divide_up(factor, width) * divide_up(n / factor, width) * width + factor + n / factor;
  };
  std::int64_t best = 1;
  for (std::int64_t factor = 2; factor * factor <= n; ++factor) {
    if (n % factor == 0 && cost(factor) <= cost(best)) best = factor;
  }
  return best;
}

template <class T>
class SplitPlan {
  using C = std::complex<T>;
  static constexpr std::int64_t side = lanes<T>;

 public:
  NDARRAY_NOINLINE explicit SplitPlan(std::int64_t n)
      : height_(split_factor(n, side)),
        width_(n / height_),
        down_(height_),
        across_(width_),
        by_group_(divide_up(width_, side) * height_),
        by_lane_(height_) {
    const Roots<T> root(n);
    for (std::int64_t k = 0; k < height_; ++k) {
      for (std::int64_t j = 0; j < width_; j += side) by_group_[j / side * height_ + k] = root(j * k);
      C values[Batch<T>::size];
      for (std::int64_t lane = 0; lane < side; ++lane) values[lane] = root(lane * k % n);
      by_lane_[k] = load_point(values, side);
    }
  }

  [[nodiscard]] std::int64_t length() const { return height_ * width_; }
  [[nodiscard]] std::size_t bytes() const {
    return down_.bytes() + across_.bytes() + by_group_.bytes() + by_lane_.bytes();
  }

  /// The output may be the input.
  NDARRAY_NOINLINE void operator()(const C* in, C* out, bool inverse, T scale, int threads) const {
    const Scratch scratch(divide_up(height_, side) * pitch() * static_cast<std::int64_t>(sizeof(Point<T>)));
    auto* const middle = scratch.data<Point<T>>();
    parallel_for(divide_up(width_, side), threads, [&](std::int64_t begin, std::int64_t end) {
      const PointBuffers<T> buffers(height_);
      for (std::int64_t j = begin * side; j < end * side; j += side) {
        gather<C>({in + j, lesser(side, width_ - j), height_, 1, width_}, registers_of(buffers.in()));
        down_(buffers.in(), buffers.out(), inverse);
        turn_columns(buffers.out(), j, inverse, middle);
      }
    });
    parallel_for(divide_up(height_, side), threads, [&](std::int64_t begin, std::int64_t end) {
      const PointBuffers<T> buffers(width_);
      for (std::int64_t k = begin * side; k < end * side; k += side) {
        across_(middle + k / side * pitch(), buffers.out(), inverse);
        scatter<C>({out + k, lesser(side, height_ - k), width_, 1, height_}, registers_of(buffers.out()), scale);
      }
    });
  }

 private:
  /// Between the two halves, each `side` rows are an array of this many points.
  [[nodiscard]] std::int64_t pitch() const { return divide_up(width_, side) * side + 1; }

  /// Multiplies term k of each column j by root j k, and moves the rows into lanes.
  NDARRAY_KERNEL void turn_columns(Point<T>* terms, std::int64_t column, bool inverse, Point<T>* middle) const {
    const C* const group = &by_group_[column / side * height_];
    const Point<T>* const lane = by_lane_.data();
    const std::int64_t height = height_;
    const std::int64_t squares = divide_up(height, side);
    const Batch<T> sign(inverse ? T{-1} : T{1});
    for (std::int64_t k = 1; k < height; ++k) {
      const Point<T> root = broadcast(group[k]) * lane[k];
      terms[k] = terms[k] * Point<T>{root.re, root.im * sign};
    }
    for (std::int64_t k = height; k < squares * side; ++k) terms[k] = terms[0];
    for (const std::int64_t part : {std::int64_t{0}, side}) {
      transpose_squares<T>({reinterpret_cast<T*>(middle + column) + part, 2 * side, 2 * side * pitch()},
                           {reinterpret_cast<const T*>(terms) + part, 2 * side, 2 * side * side}, squares, 1);
    }
  }

  std::int64_t height_;
  std::int64_t width_;
  LanePlan<T> down_;
  LanePlan<T> across_;
  // Root j k is the product of one for the first column of j's group, and one for its lane.
  PlanTable<C> by_group_;
  PlanTable<Point<T>> by_lane_;
};

}  // namespace nd::detail::inline NDARRAY_TARGET::cpu::fourier

// The product of a chain of matrices, in the cheapest order.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/linalg/matmul.hpp>

#include <cstddef>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

template <class T>
class Chain {
 public:
  explicit Chain(const Views<T>& factors) : factors_(factors), count_(factors.size()) {
    if (count_ < 2) fail<ValueError>({"multi_dot: the list needs at least two arrays"});
    Vector<double> sides;
    for (std::size_t i = 0; i < count_; ++i) {
      const Shape& shape = factors[i].shape();
      require_rank("multi_dot", shape, i == 0 || i + 1 == count_ ? 1 : 2, 2);
      if (i > 0 && shape[0] != factors[i - 1].shape()[-1]) {
        fail<ShapeError>({"multi_dot: shapes ", factors[i - 1].shape(), " and ", shape, " do not align"});
      }
      sides.push_back(i == 0 && shape.size() == 1 ? 1 : static_cast<double>(shape[0]));
    }
    sides.push_back(factors.back().ndim() == 1 ? 1 : static_cast<double>(factors.back().shape()[1]));
    runs_.resize(count_ * count_);
    for (std::size_t last = 1; last < count_; ++last) {
      for (std::size_t first = last; first-- > 0;) {
        for (std::size_t split = first; split < last; ++split) {
          const double cost =
              run(first, split).cost + run(split + 1, last).cost + sides[first] * sides[split + 1] * sides[last + 1];
          if (split == first || cost < run(first, last).cost) run(first, last) = {cost, split};
        }
      }
    }
  }

  NDArray<T> product(std::size_t first, std::size_t last) {
    const std::size_t split = run(first, last).split;
    const View<const T> a = first == split ? factors_[first] : View<const T>(product(first, split));
    const View<const T> b = split + 1 == last ? factors_[last] : View<const T>(product(split + 1, last));
    return nd::matmul(a, b);
  }

 private:
  /// The cheapest way to multiply some neighbours: those up to `split`, the others, and then the two products.
  struct Run {
    double cost = 0;
    std::size_t split = 0;
  };

  Run& run(std::size_t first, std::size_t last) { return runs_[first * count_ + last]; }

  const Views<T>& factors_;
  std::size_t count_;
  Vector<Run> runs_;
};

struct MultiDot {
  static constexpr const char* name = "multi_dot";
  template <Number T>
  static NDArray<T> run(const Views<T>& factors) {
    return Chain<T>(factors).product(0, factors.size() - 1);
  }
  template <Number T, class Target>
  static View<Target> run(const Views<T>& factors, const Out<Target>& out) {
    return deliver(name, run(factors), out);
  }
};

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// `multi_dot({a, b, c})`. The first and the last may be vectors.
inline constexpr detail::ListFunction<detail::MultiDot> multi_dot;

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

// Linear systems and inverses.
#pragma once

#include <ndarray/linalg/working.hpp>
#include <ndarray/ops/creation.hpp>

#include <cstdint>
#include <utility>

namespace nd {

namespace linalg {

struct TensorinvOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// How many leading axes stand for the rows.
  Int ind = 2;
};

}  // namespace linalg

namespace detail::inline NDARRAY_TARGET {

/// A singular matrix throws, or gives NaN.
enum class IfSingular : std::uint8_t { raise, nan };

template <class T>
NDArray<T> solved(const char* function, const View<const T>& a, const View<const T>& b,
                  IfSingular rule = IfSingular::raise) {
  StackShape shape = square_stack(function, a.shape());
  require_rank(function, b.shape(), 1);
  const bool vector = b.ndim() == 1;
  if (b.shape()[vector ? 0 : -2] != shape.rows) {
    fail<ShapeError>({function, ": shapes ", a.shape(), " and ", b.shape(), " differ in their numbers of rows"});
  }
  if (!vector && !broadcast_with(shape.batch, leading_axes(function, b.shape()))) {
    fail<ShapeError>({function, ": the leading axes of shapes ", a.shape(), " and ", b.shape(), " do not broadcast"});
  }
  const std::int64_t n = shape.rows;
  const std::int64_t count = vector ? 1 : b.shape()[-1];
  auto x = shape.each<T>(function, vector ? Shape(n) : Shape{n, count});
  if (x.size() == 0) return x;
  const Solve<T> problem{
      stack_of(a, shape.batch),
      vector ? Stack<const T>{{b.data(), n, 1, layout_of(b).stride(0), 1}, batch_layout(layout_of(b), 1, shape.batch)}
             : stack_of(b, shape.batch),
      {row_major(x.data(), n, count), batch_layout(layout_of(x), vector ? 1 : 2, shape.batch)},
  };
  if (!ArrayEx::decompose(problem) && rule == IfSingular::raise)
    fail<LinAlgError>({function, ": the matrix is singular"});
  return x;
}

template <class T>
NDArray<T> inverted(const char* function, const View<const T>& a, IfSingular rule = IfSingular::raise) {
  const std::int64_t n = square_stack(function, a.shape()).rows;
  if (a.size() == 0) return new_array<T>(function, a.shape());
  // The rows of the identity are windows on one vector.
  auto line = nd::zeros<T>(2 * n - 1);
  line.data()[n - 1] = T{1};
  Layout windows;
  windows.append(n, -1);
  windows.append(n, 1);
  return solved<T>(function, a, restride(std::as_const(line), std::move(windows), n - 1), rule);
}

/// The extents from `first` to `last`.
inline Shape extents_of(const Shape& shape, std::int64_t first, std::int64_t last) {
  Shape part;
  for (std::int64_t axis = first; axis < lesser(last, shape.size()); ++axis) part.push_back(shape[axis]);
  return part;
}

/// The square matrix whose rows are the first `count` axes.
template <class T>
View<const T> as_square(const char* function, const View<const T>& a, std::int64_t count) {
  const std::int64_t n = checked_size(function, extents_of(a.shape(), count, a.ndim()));
  if (checked_size(function, extents_of(a.shape(), 0, count)) != n) {
    fail<LinAlgError>(
        {function, ": the first ", count, " axes of shape ", a.shape(), " must have as many elements as the rest"});
  }
  return nd::reshape(a, {n, n});
}

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// The x for which `matmul(a, x)` is b. Only a `b` with one axis is a vector.
template <detail::Decomposable A, detail::Decomposable B, class T = detail::Decomposed<A, B>>
[[nodiscard]] NDArray<T> solve(A&& a, B&& b) {
  using namespace detail;
  return narrowed<T>(solved("solve", widened<T>(std::forward<A>(a)), widened<T>(std::forward<B>(b))));
}

template <detail::Decomposable A, Number S>
[[nodiscard]] auto solve(A&& a, detail::List<S> b) {
  return linalg::solve(std::forward<A>(a), nd::array<detail::DefaultType<S>>(b));
}

template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<T> inv(A&& a) {
  using namespace detail;
  return narrowed<T>(inverted("inv", widened<T>(std::forward<A>(a))));
}

/// The x for which `tensordot(a, x, x.ndim())` is b, once `axes` of `a` have been moved to its end.
template <detail::Decomposable A, detail::Decomposable B, AxisList X = Axes, class T = detail::Decomposed<A, B>>
[[nodiscard]] NDArray<T> tensorsolve(A&& a, B&& b, const X& axes = {}) {
  using namespace detail;
  auto tensor = widened<T>(std::forward<A>(a));
  const Shape moved = axis_list(axes);
  const AxisSet set = checked_axes("tensorsolve", moved, tensor.ndim());
  tensor = nd::transpose(tensor, followed_by(other_axes(tensor.ndim(), set), moved));
  const auto right = widened<T>(std::forward<B>(b));
  const auto x = solved("tensorsolve", as_square("tensorsolve", tensor, right.ndim()), flattened(right));
  return evaluate<T>(nd::reshape(x, extents_of(tensor.shape(), right.ndim(), max_rank)));
}

/// The inverse under `tensordot(inverse, a, ind)`.
template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<T> tensorinv(A&& a, const TensorinvOptions& options = {}) {
  using namespace detail;
  if (options.ind < 1) fail<ValueError>({"tensorinv: ind ", options.ind.value, " must be positive"});
  const auto tensor = widened<T>(std::forward<A>(a));
  const auto inverse = inverted("tensorinv", as_square("tensorinv", tensor, options.ind));
  return evaluate<T>(nd::reshape(inverse, followed_by(extents_of(tensor.shape(), options.ind, max_rank),
                                                      extents_of(tensor.shape(), 0, options.ind))));
}

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

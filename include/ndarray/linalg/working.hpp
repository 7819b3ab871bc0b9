// What the decompositions share: their types, their checks, and their operands as the engines take them.
#pragma once

#include <ndarray/engine/decompose.hpp>
#include <ndarray/engine/dense.hpp>
#include <ndarray/linalg/stacks.hpp>
#include <ndarray/ops/lists.hpp>
#include <ndarray/ops/parts.hpp>

#include <cmath>
#include <complex>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd::detail {

template <class X>
concept Decomposable = ArrayLike<X> && Number<ElementOf<X>>;

/// The type of the results: integers count as double.
template <class A, class B = A>
using Decomposed = Promote<Quotient<ElementOf<A>>, Quotient<ElementOf<B>>>;

/// As in NumPy, single precision is computed in double and rounded at the end.
template <class T>
using Working = Promote<T, double>;

/// A keyword that changes the type of the result, and so must be given as this very constant.
template <bool Value>
struct Literally {
  consteval Literally(bool value) {
    if (value != Value) leave_this_keyword_out_to_get_its_default();
  }
  static void leave_this_keyword_out_to_get_its_default() {}
};

inline namespace NDARRAY_TARGET {

template <class T, class X>
View<const Working<T>> widened(X&& x) {
  static_assert(!Half<T>, "as in NumPy, 16-bit floats have no decompositions: convert them with astype<float>");
  return view_as<Working<T>>(std::forward<X>(x));
}

template <class T, class W>
NDArray<T> narrowed(NDArray<W>&& x) {
  if constexpr (std::same_as<T, W>) {
    return std::move(x);
  } else {
    return evaluate<T>(x);
  }
}

/// The shape of a stack of matrices, in its parts.
struct StackShape {
  NDARRAY_NOINLINE StackShape(const char* function, const Shape& shape) {
    if (shape.size() < 2) fail<LinAlgError>({function, ": shape ", shape, " must have at least 2 axes"});
    batch = leading_axes(function, shape);
    rows = shape[-2];
    columns = shape[-1];
  }

  template <class T>
  [[nodiscard]] NDArray<T> each(const char* function, const Shape& shape) const {
    return new_array<T>(function, followed_by(batch, shape));
  }

  Shape batch;
  std::int64_t rows;
  std::int64_t columns;
};

NDARRAY_NOINLINE inline StackShape square_stack(const char* function, const Shape& shape) {
  StackShape parts(function, shape);
  if (parts.rows != parts.columns)
    fail<LinAlgError>({function, ": the last two axes of shape ", shape, " must be equal"});
  return parts;
}

template <class T>
void set_identities(NDArray<T>& x, const Shape& batch) {
  const Stack<T> stack = stack_of(x, batch);
  for (std::int64_t index = 0; x.size() > 0 && index < stack.size(); ++index) dense::set_identity(stack[index]);
}

/// `x` is the start of `count` doubles.
NDARRAY_KERNEL inline bool all_finite(const double* x, std::int64_t count) {
  Batch<double> zeros(0.0);
  for_each_register<lanes<double>>(count, [&](auto at) NDARRAY_LAMBDA { zeros |= xsimd::abs(load(x, at) * 0.0); });
  return xsimd::all(zeros == Batch<double>(0.0));
}

template <class T>
bool all_finite(const View<const T>& x) {
  const View<const T> elements = layout_of(x).contiguous() || layout_of(x).transposed().contiguous() ? x : packed(x);
  return all_finite(reinterpret_cast<const double*>(elements.data()), x.size() * (Complex<T> ? 2 : 1));
}

template <class T>
bool is_finite(const T& x) {
  return std::isfinite(std::real(x)) && std::isfinite(std::imag(x));
}

template <class T>
void require_finite(const char* function, const View<const T>& x) {
  if (!all_finite(x)) fail<LinAlgError>({function, ": the matrix must have no infinity or NaN"});
}

/// For a decomposition that can fail only by not converging.
template <class Problem>
void converge(const char* function, const Problem& problem) {
  if (!ArrayEx::decompose(problem)) fail<LinAlgError>({function, ": the iteration did not converge"});
}

}  // namespace NDARRAY_TARGET
}  // namespace nd::detail

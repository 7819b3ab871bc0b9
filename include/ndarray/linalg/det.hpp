// Determinants.
#pragma once

#include <ndarray/linalg/working.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <numbers>
#include <utility>

namespace nd {

namespace linalg {

template <class T>
struct SlogdetResult {
  NDArray<T> sign;
  NDArray<detail::Real<T>> logabsdet;
};

}  // namespace linalg

namespace detail::inline NDARRAY_TARGET {

/// A product as `fraction` times two to the `exponent`, so that it never overflows on the way.
template <class T>
struct LongProduct {
  LongProduct(const T* factors, std::int64_t count) {
    for (std::int64_t i = 0; i < count; ++i) {
      if (factors[i] == T{}) {
        fraction = T{};
        return;
      }
      fraction = moderated(lane::multiply(fraction, moderated(factors[i])));
    }
  }

  static T shifted(const T& x, std::int64_t places) {
    const auto by = static_cast<int>(std::clamp<std::int64_t>(places, -4000, 4000));
    if constexpr (Complex<T>) {
      return {std::ldexp(x.real(), by), std::ldexp(x.imag(), by)};
    } else {
      return std::ldexp(x, by);
    }
  }

  T moderated(const T& x) {
    const double size = std::max(std::abs(std::real(x)), std::abs(std::imag(x)));
    if ((size > 0x1p-250 && size < 0x1p250) || size == 0 || !is_finite(x)) return x;
    exponent += std::ilogb(size);
    return shifted(x, -std::ilogb(size));
  }

  T fraction{1};
  std::int64_t exponent = 0;
};

/// Calls `take(index, product)` with the determinant of each matrix.
template <class T, class Take>
void for_each_determinant(const char* function, const View<const T>& a, const StackShape& shape, const Take& take) {
  auto pivots = shape.each<T>(function, shape.rows);
  const Stack<const T> stack = stack_of(a, shape.batch);
  if (a.size() > 0) converge(function, Pivots<T>{stack, pivots.data()});
  const T* factors = pivots.data();
  for (std::int64_t index = 0; index < stack.size(); ++index)
    take(index, LongProduct(factors + index * shape.rows, shape.rows));
}

}  // namespace detail::inline NDARRAY_TARGET

namespace linalg::inline NDARRAY_TARGET {

/// For one matrix the result has no axes: `det(a).item()` is the number.
template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<T> det(A&& a) {
  using namespace detail;
  const StackShape shape = square_stack("det", a.shape());
  auto result = shape.each<Working<T>>("det", {});
  for_each_determinant(
      "det", widened<T>(std::forward<A>(a)), shape, [out = result.data()](std::int64_t index, const auto& product) {
        out[index] = product.exponent == 0 ? product.fraction : product.shifted(product.fraction, product.exponent);
      });
  return narrowed<T>(std::move(result));
}

/// The determinant as `sign * exp(logabsdet)`. A singular matrix gives zero and minus infinity.
template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] SlogdetResult<T> slogdet(A&& a) {
  using namespace detail;
  using W = Working<T>;
  const StackShape shape = square_stack("slogdet", a.shape());
  SlogdetResult<T> result{shape.each<T>("slogdet", {}), shape.each<Real<T>>("slogdet", {})};
  for_each_determinant(
      "slogdet", widened<T>(std::forward<A>(a)), shape, [&](std::int64_t index, const LongProduct<W>& product) {
        const double size = std::abs(product.fraction);
        W sign{};
        if constexpr (Complex<T>) {
          if (size != 0) sign = product.fraction / size;
        } else {
          if (size != 0) sign = product.fraction < 0 ? -1 : 1;
        }
        result.sign.data()[index] = static_cast<T>(sign);
        result.logabsdet.data()[index] =
            static_cast<Real<T>>(std::log(size) + static_cast<double>(product.exponent) * std::numbers::ln2);
      });
  return result;
}

}  // namespace linalg::inline NDARRAY_TARGET
}  // namespace nd

// Whole powers of matrices.
#pragma once

#include <ndarray/linalg/matmul.hpp>
#include <ndarray/linalg/solve.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

namespace nd::linalg::inline NDARRAY_TARGET {

/// By repeated squaring. The result has the type of `a`, so only a floating matrix can have a negative power.
template <detail::Decomposable A, class T = ElementOf<A>>
[[nodiscard]] NDArray<T> matrix_power(A&& a, Int n) {
  using namespace detail;
  const StackShape shape = square_stack("matrix_power", a.shape());
  NDArray<T> result;
  if (n == 0) {
    result = new_array<T>("matrix_power", a.shape());
    set_identities(result, shape.batch);
    return result;
  }
  View<const T> square = reading(std::forward<A>(a));
  if (n < 0) {
    if constexpr (std::integral<T> || Half<T>) {
      fail<ValueError>({"matrix_power: the power ", n.value, " of a matrix of ", dtype_name(dtype_of<T>),
                        " needs astype<double>() first"});
    } else {
      square = narrowed<T>(inverted("matrix_power", widened<T>(square)));
    }
  }
  auto bits = n < 0 ? 0 - static_cast<std::uint64_t>(n.value) : static_cast<std::uint64_t>(n.value);
  if (bits == 1) return evaluate<T>(square);
  const auto times = [&](const View<const T>& left) { result = nd::matmul(left, square); };
  for (; bits % 2 == 0; bits /= 2) times(square), square = result;
  for (View<const T> product = square; (bits /= 2) > 0;) {
    square = nd::matmul(square, square);
    if (bits % 2 == 1) times(product), product = result;
  }
  return result;
}

}  // namespace nd::linalg::inline NDARRAY_TARGET

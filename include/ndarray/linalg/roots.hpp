// The roots of a polynomial, as the eigenvalues of its companion matrix.
#pragma once

#include <ndarray/linalg/eig.hpp>
#include <ndarray/ops/creation.hpp>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace nd::inline NDARRAY_TARGET {

/// The highest power comes first. The roots are in no set order, and of a complex type even if they are all real.
template <detail::Decomposable P, class T = detail::Decomposed<P>, class Z = detail::Complexified<T>>
[[nodiscard]] NDArray<Z> roots(P&& p) {
  using namespace detail;
  using W = Working<T>;
  require_rank("roots", p.shape(), 0, 1);
  const View<const W> coefficients = packed_as<W>(std::forward<P>(p));
  const W* end = coefficients.data() + coefficients.size();
  const W* first = std::find_if(coefficients.data(), end, [](const W& x) { return x != W{}; });
  if (first == end) return {};
  auto result = nd::zeros<Z>(end - first - 1);
  while (end[-1] == W{}) --end;
  const std::int64_t n = end - first - 1;
  auto companion = nd::zeros<W>({n, n});
  for (std::int64_t j = 0; j < n; ++j) {
    companion.data()[j] = -first[j + 1] / *first;
    if (j > 0) companion.data()[j * n + j - 1] = W{1};
  }
  const auto values = general_eigen<W>("roots", companion, false).eigenvalues;
  std::transform(values.data(), values.data() + n, result.data(),
                 [](const auto& value) { return static_cast<Z>(value); });
  return result;
}

template <Number C>
[[nodiscard]] auto roots(std::initializer_list<C> p) {
  return nd::roots(nd::array<detail::DefaultType<C>>(p));
}

}  // namespace nd::inline NDARRAY_TARGET

// Arrays as text, character for character as NumPy prints them.
#pragma once

#include <ndarray/array/evaluate.hpp>
#include <ndarray/ops/print_elements.hpp>
#include <ndarray/ops/print_options.hpp>

#include <ostream>
#include <string>
#include <utility>

namespace nd::inline NDARRAY_TARGET {

/// Writes what NumPy's `print(x)` does, less the newline. The stream's flags and locale are neither read nor changed.
template <ArrayLike X>
std::ostream& operator<<(std::ostream& stream, X&& x) {
  const auto view = detail::as_view(std::forward<X>(x));
  detail::print(stream, view.data(), detail::layout_of(view));
  return stream;
}

/// The text of `x`. Keywords that are left out follow `set_printoptions`.
template <ArrayLike X>
[[nodiscard]] std::string array2string(X&& x, const Array2StringOptions& options = {}) {
  const auto view = detail::as_view(std::forward<X>(x));
  return detail::to_text(view.data(), detail::layout_of(view), options);
}

}  // namespace nd::inline NDARRAY_TARGET

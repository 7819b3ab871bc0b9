// Questions about an array's element type, shape and layout.
#pragma once

#include <ndarray/array/view.hpp>
#include <ndarray/ops/workspace.hpp>

#include <cstdint>
#include <string>

namespace nd {

/// The kinds of `np.isdtype`, and strings.
enum class DTypeKind : std::uint8_t {
  bool_,
  signed_integer,
  unsigned_integer,
  integral,
  real_floating,
  complex_floating,
  numeric,
  string
};  // NOLINT(readability-identifier-naming)

template <ArrayLike X>
[[nodiscard]] constexpr DType dtype(const X& /*x*/) {
  return detail::dtype_of_element<ElementOf<X>>();
}

[[nodiscard]] constexpr bool isdtype(DType type, DTypeKind kind) {
  using enum detail::Kind;
  const detail::Kind own = detail::kind(type);
  const bool answers[] = {own == boolean,
                          own == integer,
                          own == natural,
                          own == integer || own == natural,
                          own == floating,
                          own == complex,
                          own != boolean && own != other,
                          own == other};
  return answers[static_cast<int>(kind)];
}

/// As NumPy's `flags`. Only an NDArray owns its data.
struct Flags {
  bool c_contiguous;
  bool f_contiguous;
  bool owndata;
  bool writeable;
};

template <class X>
  requires detail::Stored<X>
[[nodiscard]] Flags flags(X&& x) {
  const detail::Layout& layout = detail::layout_of(x);
  return {layout.contiguous(), layout.transposed().contiguous(), detail::Owner<X>, detail::Writable<X>};
}

/// The one step, in elements, that walks the whole array in C order or else in F order; 0 if there is none.
template <detail::Stored X>
[[nodiscard]] std::int64_t element_stride(const X& x) {
  for (const detail::Layout& layout : {detail::layout_of(x), detail::layout_of(x).transposed()}) {
    if (layout.regular() || layout.contiguous()) return layout.contiguous() ? 1 : layout.offset_of(1);
  }
  return 0;
}

/// How many axes at the front have length 1.
template <ArrayLike X>
[[nodiscard]] int leading_ones(const X& x) {
  const Shape& shape = x.shape();
  int count = 0;
  while (count < shape.size() && shape[count] == 1) ++count;
  return count;
}

/// How many axes at the back have length 1.
template <ArrayLike X>
[[nodiscard]] int trailing_ones(const X& x) {
  const Shape& shape = x.shape();
  int count = 0;
  while (count < shape.size() && shape[-1 - count] == 1) ++count;
  return count;
}

/// Shape (n,) or (1, n), where n > 1.
template <ArrayLike X>
[[nodiscard]] bool is_row_vector(const X& x) {
  return x.size() > 1 && x.ndim() <= 2 && x.shape()[-1] == x.size();
}

/// Shape (n, 1), where n > 1.
template <ArrayLike X>
[[nodiscard]] bool is_column_vector(const X& x) {
  return x.size() > 1 && x.ndim() == 2 && x.shape()[1] == 1;
}

/// One axis, or a row or a column.
template <ArrayLike X>
[[nodiscard]] bool is_vector(const X& x) {
  return x.ndim() == 1 || is_row_vector(x) || is_column_vector(x);
}

template <ArrayLike X>
[[nodiscard]] bool is_square(const X& x) {
  return x.ndim() == 2 && x.shape()[0] == x.shape()[1];
}

/// One line for a log or a debugger, such as "float32 view, shape (3, 2), strides (1, 3), F order, read-only".
template <class X>
  requires detail::Stored<X>
[[nodiscard]] std::string describe(X&& x) {
  const Flags own = nd::flags(x);
  const char* type = "object";
  if constexpr (FileElement<ElementOf<X>>) type = dtype_name(nd::dtype(x));
  return detail::join({type, own.owndata ? " array" : " view", ", shape ", x.shape(), ", strides ", x.strides(),
                       own.c_contiguous   ? ", C order"
                       : own.f_contiguous ? ", F order"
                                          : ", not contiguous",
                       own.writeable ? "" : ", read-only",
                       !is_attached(x)  ? ""
                       : is_in_scope(x) ? ", in a workspace"
                                        : ", pinned in a workspace"});
}

}  // namespace nd

// Running sums and products.
#pragma once

#include <ndarray/engine/scan.hpp>
#include <ndarray/ops/parts.hpp>
#include <ndarray/ops/sum.hpp>

#include <concepts>
#include <utility>

namespace nd {

struct CumulativeOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// Starts with the result for no elements, 0 or 1.
  bool include_initial = false;
};

namespace detail::inline NDARRAY_TARGET {

inline ScanShape scan_shape(const Shape& shape, int axis, bool last_only) {
  ScanShape scan{1, shape[axis], 1, last_only};
  for (int i = 0; i < shape.size(); ++i) {
    if (i != axis) (i < axis ? scan.outer : scan.inner) *= shape[i];
  }
  return scan;
}

/// The running results of Op in type T, along an axis or, for `_`, over all the elements.
template <class T, class Op, ArrayLike X, class Axis>
NDArray<T> scanned(const char* function, X&& x, Axis axis, const Destination* destination = nullptr) {
  constexpr bool flat = std::same_as<Axis, Whole>;
  const Shape shape = flat ? Shape(x.size()) : Shape(x.shape());
  int own = 0;
  if constexpr (!flat) own = checked_axis(function, axis, shape.size());
  auto result = result_in<T>(destination, function, shape);
  if (result.size() == 0) return result;
  const T* from = nullptr;
  ScanShape rows = scan_shape(shape, own, false);
  if constexpr (Stored<X> && std::same_as<ElementOf<X>, T>) {
    // A scan reads each element before it writes that place, but no other overlap is safe.
    const Operand input = operand_of(x);
    const bool apart = destination == nullptr || !destination->overlaps(&input, 1);
    if (layout_of(x).contiguous() ? apart || x.data() == result.data()
                                  : apart && layout_of(x).regular() && rows.inner == 1) {
      from = x.data();
      rows.step = layout_of(x).offset_of(1);
    }
  }
  if (from == nullptr) {
    from = result.data();
    const Layout unflattened(x.shape(), Order::C);
    assign_node(function, make_operand(from, unflattened), node_in<T>(std::forward<X>(x)), false);
  }
  ArrayEx::scan(Op(), from, result.data(), rows);
  return result;
}

template <class DType, class Op, ArrayLike X, class Axis>
auto cumulative(const char* function, X&& x, Axis axis, bool include_initial = false,
                const Destination* destination = nullptr) {
  using T = Chosen<DType, Widened<ElementOf<X>>>;
  auto totals = scanned<T, Op>(function, std::forward<X>(x), axis, include_initial ? nullptr : destination);
  if (!include_initial) return totals;
  int own = 0;
  if constexpr (!std::same_as<Axis, Whole>) own = checked_axis(function, axis, totals.ndim());
  auto result = new_array<T>(function, with_extent(totals.shape(), own, totals.shape()[own] + 1));
  along(result, own, slice(1)).fill(Op::template identity<T>());
  copy_into(along(result, own, slice(1, _)), totals);
  return result;
}

template <class DType, class Op, ArrayLike X, class Axis, class T>
View<T> cumulative(const char* function, X&& x, Axis axis, bool include_initial, const Out<T>& out) {
  const Destination destination(out);
  return deliver(function, cumulative<DType, Op>(function, std::forward<X>(x), axis, include_initial, &destination),
                 out);
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

// With no axis, the first two run over all the elements, and the other two take only a vector.
#define NDARRAY_CUMULATIVE(flat_name, name, Op)                                                                       \
  template <class DType = Inferred, ArrayLike X>                                                                      \
  [[nodiscard]] auto flat_name(X&& x) {                                                                               \
    return detail::cumulative<DType, detail::Op>(#flat_name, std::forward<X>(x), _);                                  \
  }                                                                                                                   \
  template <class DType = Inferred, ArrayLike X>                                                                      \
  [[nodiscard]] auto flat_name(X&& x, Int axis) {                                                                     \
    return detail::cumulative<DType, detail::Op>(#flat_name, std::forward<X>(x), axis);                               \
  }                                                                                                                   \
  template <class DType = Inferred, ArrayLike X>                                                                      \
  [[nodiscard]] auto name(X&& x, const CumulativeOptions& options = {}) {                                             \
    detail::require_rank(#name, x.shape(), 0, 1);                                                                     \
    return detail::cumulative<DType, detail::Op>(#name, std::forward<X>(x), _, options.include_initial);              \
  }                                                                                                                   \
  template <class DType = Inferred, ArrayLike X, Integer I>                                                           \
  [[nodiscard]] auto name(X&& x, I axis, const CumulativeOptions& options = {}) {                                     \
    return detail::cumulative<DType, detail::Op>(#name, std::forward<X>(x), Int(axis), options.include_initial);      \
  }                                                                                                                   \
  template <class DType = Inferred, ArrayLike X, class T>                                                             \
  View<T> flat_name(X&& x, const Out<T>& out) {                                                                       \
    return detail::cumulative<DType, detail::Op>(#flat_name, std::forward<X>(x), _, false, out);                      \
  }                                                                                                                   \
  template <class DType = Inferred, ArrayLike X, class T>                                                             \
  View<T> flat_name(X&& x, Int axis, const Out<T>& out) {                                                             \
    return detail::cumulative<DType, detail::Op>(#flat_name, std::forward<X>(x), axis, false, out);                   \
  }                                                                                                                   \
  template <class DType = Inferred, ArrayLike X, Integer I, class T>                                                  \
  View<T> name(X&& x, I axis, const CumulativeOptions& options, const Out<T>& out) {                                  \
    return detail::cumulative<DType, detail::Op>(#name, std::forward<X>(x), Int(axis), options.include_initial, out); \
  }                                                                                                                   \
  template <class DType = Inferred, ArrayLike X, Integer I, class T>                                                  \
  View<T> name(X&& x, I axis, const Out<T>& out) {                                                                    \
    return name<DType>(std::forward<X>(x), axis, CumulativeOptions(), out);                                           \
  }                                                                                                                   \
  template <class DType = Inferred, ArrayLike X, class T>                                                             \
  View<T> name(X&& x, const CumulativeOptions& options, const Out<T>& out) {                                          \
    return detail::deliver(#name, name<DType>(std::forward<X>(x), options), out);                                     \
  }                                                                                                                   \
  template <class DType = Inferred, ArrayLike X, class T>                                                             \
  View<T> name(X&& x, const Out<T>& out) {                                                                            \
    return name<DType>(std::forward<X>(x), CumulativeOptions(), out);                                                 \
  }

NDARRAY_CUMULATIVE(cumsum, cumulative_sum, Add)
NDARRAY_CUMULATIVE(cumprod, cumulative_prod, Multiply)

#undef NDARRAY_CUMULATIVE

}  // namespace NDARRAY_TARGET
}  // namespace nd

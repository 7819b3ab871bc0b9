#include <ndarray/linalg.hpp>

#include "array_api/kinds.hpp"

ORACLE_TOPIC(api_products) {
  BINARY(matmul, numeric);
  BINARY(outer, numeric);
  bind("cross", numeric, []<class T>(In<T> a, In<T> b, int axis) { return nd::cross(a, b, axis); });
  bind("vecdot", numeric, []<class T>(In<T> a, In<T> b, int axis) { return nd::vecdot(a, b, axis); });
  bind("tensordot", numeric, []<class T>(In<T> a, In<T> b, int count) { return nd::tensordot(a, b, count); });
  bind("tensordot/axes", numeric, []<class T>(In<T> a, In<T> b, const Shape& a_axes, const Shape& b_axes) {
    return nd::tensordot(a, b, a_axes, b_axes);
  });
  bind("diagonal", every,
       []<class T>(In<T> a, int64_t offset) { return nd::diagonal(a, {.offset = offset, .axis1 = -2, .axis2 = -1}); });
  bind("trace", numeric,
       []<class T>(In<T> a, int64_t offset) { return nd::trace(a, {.offset = offset, .axis1 = -2, .axis2 = -1}); });
  bind("trace/dtype", numeric,
       []<class T>(In<T> a, int64_t offset) { return nd::trace<T>(a, {.offset = offset, .axis1 = -2, .axis2 = -1}); });
  bind("vector_norm", floating, []<class T>(In<T> a, Maybe<Shape> axes, bool keep, double ord) {
    const nd::linalg::VectorNormOptions options{.keepdims = keep, .ord = ord};
    return axes ? nd::linalg::vector_norm(a, *axes, options) : nd::linalg::vector_norm(a, options);
  });
}

// error: a span of a temporary view could dangle
#include <ndarray/ndarray.hpp>

double use() {
#ifdef MISUSE
  const auto fast = nd::arange(6.).reshape(2, 3).span<2>();
#else
  const auto view = nd::arange(6.).reshape(2, 3);
  const auto fast = view.span<2>();
#endif
  return fast(1, 1);
}

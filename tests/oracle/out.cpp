#include <ndarray/linalg.hpp>

#include "oracle/bind.hpp"

#define REDUCTION(name)                                                      \
  #name, []<class T>(In<T> a, const Shape& axes, bool keep, Out<T> target) { \
    nd::name(a, axes, {.keepdims = keep}, nd::out(target));                  \
  }
#define PRODUCT(name) #name, []<class T>(In<T> a, In<T> b, Out<T> target) { nd::name(a, b, nd::out(target)); }

ORACLE_TOPIC(out) {
  bind<int64_t, double>(REDUCTION(sum));
  bind<double>(REDUCTION(mean));
  bind<double>(REDUCTION(std));
  bind<double>(REDUCTION(max));
  bind<int64_t>(REDUCTION(ptp));
  bind<int64_t>(REDUCTION(count_nonzero));
  bind<double>(REDUCTION(norm1));
  bind<int64_t, double>("cumsum",
                        []<class T>(In<T> a, int axis, Out<T> target) { nd::cumsum(a, axis, nd::out(target)); });
  bind<double>("cumsum/flat", []<class T>(In<T> a, Out<T> target) { nd::cumsum(a, nd::out(target)); });
  bind<int16_t, double>(PRODUCT(matmul));
  bind<double>(PRODUCT(dot));
  bind<double>(PRODUCT(outer));
}

#include "oracle/bind.hpp"

ORACLE_TOPIC(shape) {
  bind<double>("transpose", []<class T>(In<T> a, Shape axes) { return nd::transpose(a, axes); });
  bind<double>("swapaxes", []<class T>(In<T> a, int first, int second) { return nd::swapaxes(a, first, second); });
  bind<uint8_t, float>("ravel", []<class T>(In<T> a, nd::Order order) { return nd::ravel(a, {.order = order}); });
}

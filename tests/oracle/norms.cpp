#include <ndarray/linalg/norm.hpp>

#include "oracle/bind.hpp"

namespace la = nd::linalg;

ORACLE_TOPIC(norms) {
  bind<int32_t, float, complex128>("norm", []<class T>(In<T> a) { return la::norm(a); });
  bind<double>("norm/axes", []<class T>(In<T> a, const Shape& axes) { return la::norm(a, axes); });
  bind<double>("norm/ord", []<class T>(In<T> a, double ord) { return la::norm(a, {.ord = ord}); });
  bind<double>("norm/keepdims", []<class T>(In<T> a) { return la::norm(a, {.keepdims = true}); });
  bind<double>("norm/all", []<class T>(In<T> a, double ord, const Shape& axes, bool keep) {
    return la::norm(a, axes, {.ord = ord, .keepdims = keep});
  });
  bind<double>("matrix_norm", []<class T>(In<T> a) { return la::matrix_norm(a); });
  bind<int32_t, double>("matrix_norm/named", []<class T>(In<T> a, const std::string& ord, bool keep) {
    return la::matrix_norm(a, {.keepdims = keep, .ord = ord});
  });
  bind<double>("vector_norm", []<class T>(In<T> a, double ord) { return la::vector_norm(a, {.ord = ord}); });
  bind<int32_t, complex64>("vector_norm/axes", []<class T>(In<T> a, const Shape& axes, bool keep, double ord) {
    return la::vector_norm(a, axes, {.keepdims = keep, .ord = ord});
  });
}

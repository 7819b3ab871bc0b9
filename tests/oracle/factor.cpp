#include <ndarray/linalg/decompositions.hpp>

#include "oracle/bind.hpp"

namespace la = nd::linalg;

ORACLE_TOPIC(factor) {
  bind<float, double, complex128>("solve", []<class T>(In<T> a, In<T> b) { return la::solve(a, b); });
  bind<complex64>("solve/mixed", []<class T>(In<int8_t> a, In<T> b) { return la::solve(a, b); });
  bind<int64_t, double, complex64, complex128>("inv", []<class T>(In<T> a) { return la::inv(a); });
  bind<int64_t, double, complex128>("det", []<class T>(In<T> a) { return la::det(a); });
  bind<float, double, complex128>("slogdet", []<class T>(In<T> a) { return fields<2>(la::slogdet(a)); });
  bind<float, double, complex128>("cholesky",
                                  []<class T>(In<T> a, bool upper) { return la::cholesky(a, {.upper = upper}); });
  bind<float, double, complex128>("qr", []<class T>(In<T> a, bool complete) {
    return fields<2>(la::qr(a, {.mode = complete ? la::QRMode::complete : la::QRMode::reduced}));
  });
  bind<double>("qr/degenerate", []<class T>(In<T> a) { return fields<2>(la::qr(a)); });
  bind<double>("qr/r", []<class T>(In<T> a) { return la::qr(a, {.mode = la::QRMode::r}); });
  bind<double, complex128>("qr/raw", []<class T>(In<T> a) { return fields<2>(la::qr(a, {.mode = la::QRMode::raw})); });
  bind<double>("tensorinv", []<class T>(In<T> a, int ind) { return la::tensorinv(a, {.ind = ind}); });
  bind<double>("tensorsolve", []<class T>(In<T> a, In<T> b, const Shape& axes) { return la::tensorsolve(a, b, axes); });
  bind<int64_t, double>("matrix_power", []<class T>(In<T> a, int n) { return la::matrix_power(a, n); });
}

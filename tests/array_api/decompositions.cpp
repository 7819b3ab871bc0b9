#include <ndarray/linalg.hpp>

#include "array_api/kinds.hpp"

ORACLE_TOPIC(api_decompositions) {
  namespace linalg = nd::linalg;
  using Tolerance = Maybe<nd::View<const double>>;
  bind("cholesky", floating, []<class T>(In<T> a, bool upper) { return linalg::cholesky(a, {.upper = upper}); });
  bind("det", floating, []<class T>(In<T> a) { return linalg::det(a); });
  bind("slogdet", floating, []<class T>(In<T> a) { return fields<2>(linalg::slogdet(a)); });
  bind("eig", floating, []<class T>(In<T> a) { return fields<2>(linalg::eig(a)); });
  bind("eigvals", floating, []<class T>(In<T> a) { return linalg::eigvals(a); });
  bind("eigh", floating, []<class T>(In<T> a) { return fields<2>(linalg::eigh(a)); });
  bind("eigvalsh", floating, []<class T>(In<T> a) { return linalg::eigvalsh(a); });
  bind("inv", floating, []<class T>(In<T> a) { return linalg::inv(a); });
  bind("solve", floating, []<class T>(In<T> a, In<T> b) { return linalg::solve(a, b); });
  bind("matrix_power", floating, []<class T>(In<T> a, int64_t n) { return linalg::matrix_power(a, n); });
  bind("matrix_rank", floating, []<class T>(In<T> a, Tolerance rtol) {
    return rtol ? linalg::matrix_rank(a, {.rtol = *rtol}) : linalg::matrix_rank(a);
  });
  bind("matrix_norm", floating,
       []<class T>(In<T> a, bool keep, double ord) { return linalg::matrix_norm(a, {.keepdims = keep, .ord = ord}); });
  bind("matrix_norm/named", floating, []<class T>(In<T> a, bool keep, const nanobind::str& ord) {
    return linalg::matrix_norm(a, {.keepdims = keep, .ord = ord.c_str()});
  });
  bind("pinv", floating,
       []<class T>(In<T> a, Tolerance rtol) { return rtol ? linalg::pinv(a, {.rtol = *rtol}) : linalg::pinv(a); });
  bind("qr", floating,
       []<class T>(In<T> a, linalg::QRMode::Both mode) { return fields<2>(linalg::qr(a, {.mode = mode})); });
  bind("svd", floating, []<class T>(In<T> a, bool full) { return fields<3>(linalg::svd(a, {.full_matrices = full})); });
  bind("svdvals", floating, []<class T>(In<T> a) { return linalg::svdvals(a); });
}

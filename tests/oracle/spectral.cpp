#include <ndarray/linalg/decompositions.hpp>

#include "oracle/bind.hpp"

namespace la = nd::linalg;

ORACLE_TOPIC(spectral) {
  bind<float, double, complex128>(
      "eigh", []<class T>(In<T> a, bool upper) { return fields<2>(la::eigh(a, {.UPLO = upper ? 'U' : 'L'})); });
  bind<double, complex128>("eigvalsh",
                           []<class T>(In<T> a, bool upper) { return la::eigvalsh(a, {.UPLO = upper ? 'U' : 'L'}); });
  bind<float, double, complex128>("eig", []<class T>(In<T> a) { return fields<2>(la::eig(a)); });
  bind<int64_t, double, complex64>("eigvals", []<class T>(In<T> a) { return la::eigvals(a); });
  bind<float, double, complex128>(
      "svd", []<class T>(In<T> a, bool full) { return fields<3>(la::svd(a, {.full_matrices = full})); });
  bind<double, complex128>("svd/hermitian",
                           []<class T>(In<T> a) { return fields<3>(la::svd(a, {.hermitian = true})); });
  bind<double>("svd/values", []<class T>(In<T> a, bool hermitian) {
    return la::svd(a, {.compute_uv = false, .hermitian = hermitian});
  });
  bind<int64_t, double, complex64>("svdvals", []<class T>(In<T> a) { return la::svdvals(a); });
  bind<float, double, complex128>("lstsq", []<class T>(In<T> a, In<T> b, const std::optional<double>& rcond) {
    return fields<4>(rcond ? la::lstsq(a, b, {.rcond = *rcond}) : la::lstsq(a, b));
  });
  bind<int64_t, float, double>("matrix_rank", []<class T>(In<T> a) { return la::matrix_rank(a); });
  bind<double>("matrix_rank/tolerance", []<class T>(In<T> a, In<double> tolerance, bool relative, bool hermitian) {
    return relative ? la::matrix_rank(a, {.hermitian = hermitian, .rtol = tolerance})
                    : la::matrix_rank(a, {.tol = tolerance, .hermitian = hermitian});
  });
  bind<float, double>("pinv", []<class T>(In<T> a) { return la::pinv(a); });
  bind<double, complex128>("pinv/cutoff", []<class T>(In<T> a, In<double> rcond, bool hermitian) {
    return la::pinv(a, {.rcond = rcond, .hermitian = hermitian});
  });
  bind<float, double, complex128>("cond", []<class T>(In<T> a) { return la::cond(a); });
  bind<double>("cond/p", []<class T>(In<T> a, double p) { return la::cond(a, {.p = p}); });
  bind<double>("cond/named", []<class T>(In<T> a, bool nuclear) {
    return nuclear ? la::cond(a, {.p = "nuc"}) : la::cond(a, {.p = "fro"});
  });
  bind<float, double, complex128>("polyfit",
                                  []<class T>(In<T> x, In<T> y, int degree) { return nd::polyfit(x, y, degree); });
  bind<double>("polyfit/full", []<class T>(In<T> x, In<T> y, int degree, In<double> w, double rcond) {
    auto [p, residuals, rank, values, used] = nd::polyfit(x, y, degree, {.rcond = rcond, .full = true, .w = w});
    return std::tuple(std::move(p), std::move(residuals), rank, std::move(values), used);
  });
  bind<double>("polyfit/cov", []<class T>(In<T> x, In<T> y, int degree, bool scaled) {
    return fields<2>(scaled ? nd::polyfit(x, y, degree, {.cov = true})
                            : nd::polyfit(x, y, degree, {.cov = nd::PolyfitCov::unscaled}));
  });
  bind<int64_t, float, double, complex128>("roots", []<class T>(In<T> p) { return nd::roots(p); });
}

// error: the second argument of norm is an axis
#include <ndarray/linalg/norm.hpp>
#include <ndarray/ndarray.hpp>

nd::NDArray<double> use(nd::NDArray<double>& a) {
#ifdef MISUSE
  return nd::linalg::norm(a, nd::inf);
#else
  return nd::linalg::norm(a, 0, {.ord = nd::inf});
#endif
}

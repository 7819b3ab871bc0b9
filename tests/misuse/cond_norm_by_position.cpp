// error: the norm of cond is a keyword
#include <ndarray/linalg.hpp>

auto use(const nd::NDArray<double>& a) {
#ifdef MISUSE
  return nd::linalg::cond(a, 1);
#else
  return nd::linalg::cond(a);
#endif
}

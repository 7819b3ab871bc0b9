// error: nd::maximum compares
#include <ndarray/ndarray.hpp>

nd::NDArray<double> use(nd::NDArray<double>& a) {
#ifdef MISUSE
  return nd::max(a, 0.5);
#else
  return nd::maximum(a, 0.5);
#endif
}

// error: factory
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  a = nd::NDArray<double>(3);
#else
  a = nd::zeros(3);
#endif
}

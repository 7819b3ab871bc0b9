// error: fraction
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  a = nd::NDArray<int>{2.5};
#else
  a = nd::NDArray<int>{2};
#endif
}

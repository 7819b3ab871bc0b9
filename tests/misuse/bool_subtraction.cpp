// error: does not define
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  a = (a > 0) - (a > 1);
#else
  a = (a > 0) ^ (a > 1);
#endif
}

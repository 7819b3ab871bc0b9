// error: does not define
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  a = a & a;
#else
  a = a * a;
#endif
}

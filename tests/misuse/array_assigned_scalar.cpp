// error: fill
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  a = 3;
#else
  a.fill(3);
#endif
}

// error: an index is
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  a(0.5) = 1;
#else
  a(0) = 1;
#endif
}

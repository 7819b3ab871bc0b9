// error: read-only
#include <ndarray/ndarray.hpp>

void use(const nd::NDArray<double>& a, nd::NDArray<double>& b) {
#ifdef MISUSE
  a(b > 1) = 0;
#else
  b(a > 1) = 0;
#endif
}

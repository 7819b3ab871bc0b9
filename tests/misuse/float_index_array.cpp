// error: an index is
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  a(a) = 0;
#else
  a(a.astype<int>()) = 0;
#endif
}

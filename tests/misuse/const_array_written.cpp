// error: read-only
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  const nd::NDArray c = a;
#ifdef MISUSE
  c(nd::_) = a;
#else
  a(nd::_) = c;
#endif
}

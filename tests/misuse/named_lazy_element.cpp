// error: a named lazy value.*nd::NDArray t.*nd::eval.*nd::lazy
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto t = a + a;
#ifdef MISUSE
  a(0) = t(1);
#else
  a(0) = nd::lazy(t)(1);
#endif
}

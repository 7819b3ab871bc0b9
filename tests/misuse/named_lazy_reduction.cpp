// error: a named lazy value.*nd::NDArray t.*nd::eval.*nd::lazy
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto t = a + a;
#ifdef MISUSE
  a(0) = nd::sum(t);
#else
  a(0) = nd::sum(nd::lazy(t));
#endif
}

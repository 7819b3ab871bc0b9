// error: a named lazy value.*nd::NDArray t.*nd::eval.*nd::lazy
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto t = a + a;
#ifdef MISUSE
  t += 1;
#else
  a += nd::lazy(t);
#endif
}

// error: a named lazy value
#include <ndarray/ndarray.hpp>

nd::NDArray<double> use(nd::NDArray<double>& a) {
  auto t = a + a;
  a += 1;
#ifdef MISUSE
  return t;
#else
  return nd::lazy(t);
#endif
}

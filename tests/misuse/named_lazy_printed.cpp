// error: a named lazy value.*nd::NDArray t.*nd::eval.*nd::lazy
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto t = a + a;
#ifdef MISUSE
  a(0) = nd::array2string(t).empty() ? 0 : 1;
#else
  a(0) = nd::array2string(nd::lazy(t)).empty() ? 0 : 1;
#endif
}

// error: a named lazy value.*nd::NDArray t.*nd::eval.*nd::lazy
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto t = a + a;
#ifdef MISUSE
  const auto r = nd::eval(t);
#else
  const auto r = nd::eval(nd::lazy(t));
#endif
}

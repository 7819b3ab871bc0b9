// error: a named lazy value.*nd::NDArray t.*nd::eval.*nd::lazy
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto t = a + a;
#ifdef MISUSE
  for (const double x : t) a(0) += x;
#else
  for (const double x : nd::eval(nd::lazy(t))) a(0) += x;
#endif
}

// error: one element of each
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  const auto f = nd::vectorize([](double x) { return x; });
#ifdef MISUSE
  a = f(a, a);
#else
  a = f(a);
#endif
}

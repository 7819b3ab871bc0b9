// error: named lazy value
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto large = a(a > 1);
#ifdef MISUSE
  a = nd::eval(large);
#else
  a = nd::lazy(large);
#endif
}

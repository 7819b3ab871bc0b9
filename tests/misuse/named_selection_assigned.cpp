// error: named lazy value
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto large = a(a > 1);
#ifdef MISUSE
  large = 0;
#else
  nd::lazy(large) = 0;
#endif
}

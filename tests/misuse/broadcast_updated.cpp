// error: read-only
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  nd::broadcast_to(a, {2, 2}) += 1;
#else
  nd::eval(nd::broadcast_to(a, {2, 2})) += 1;
#endif
}

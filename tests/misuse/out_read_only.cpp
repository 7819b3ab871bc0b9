// error: can be written
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  static_cast<void>(nd::out(nd::broadcast_to(a, {2})));
#else
  static_cast<void>(nd::out(a));
#endif
}

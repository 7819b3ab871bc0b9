// error: assign.*rebind
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto v = a(nd::_);
#ifdef MISUSE
  v = a * 2;
#else
  v.assign(a * 2);
#endif
}

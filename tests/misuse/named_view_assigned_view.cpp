// error: assign.*rebind
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto v = a(nd::_);
#ifdef MISUSE
  v = a(nd::slice(1));
#else
  v.rebind(a(nd::slice(1)));
#endif
}

// error: nd::any.*nd::all
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  if (a == a) a(0) = 1;
#else
  if (nd::all(a == a)) a(0) = 1;
#endif
}

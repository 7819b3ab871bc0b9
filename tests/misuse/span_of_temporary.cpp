// error: dangle
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  a(0) = nd::zeros(1).span<1>()(0);
#else
  a(0) = a.span<1>()(1);
#endif
}

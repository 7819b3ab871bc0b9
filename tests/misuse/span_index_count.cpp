// error: one index for each axis
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
#ifdef MISUSE
  a.span<1>()(0, 0) = 1;
#else
  a.span<1>()(0) = 1;
#endif
}

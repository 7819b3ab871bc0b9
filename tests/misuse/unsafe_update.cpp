// error: same_kind.*astype
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  nd::NDArray<int> i{1, 2};
#ifdef MISUSE
  i /= 2;
#else
  a /= i;
#endif
}

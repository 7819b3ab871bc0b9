// error: same_kind.*astype
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  nd::NDArray<int> i{1, 2};
#ifdef MISUSE
  i.assign(a);
#else
  i.assign(a.astype<int>());
#endif
}

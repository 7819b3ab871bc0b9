// error: scalar
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  nd::NDArray<int> i{1, 2};
#ifdef MISUSE
  i(nd::_) = 2.5;
#else
  i(nd::_) = 2;
#endif
}

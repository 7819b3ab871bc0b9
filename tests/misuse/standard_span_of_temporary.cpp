// error: would dangle
#include <ndarray/ndarray.hpp>

auto use(nd::NDArray<double>& a) {
#ifdef MISUSE
  return nd::to_span(nd::copy(a));
#else
  return nd::to_span(a);
#endif
}

// error: same_kind
#include <ndarray/ndarray.hpp>

void use(nd::NDArray<double>& a) {
  auto counts = nd::zeros<long>({2});
#ifdef MISUSE
  nd::sum(a, 1, nd::out(counts));
#else
  nd::argmax(a, 1, nd::out(counts));
#endif
}

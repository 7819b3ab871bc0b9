// error: copy it with nd::array
#include <ndarray/eigen.hpp>

auto use(Eigen::VectorXi& v) {
#ifdef MISUSE
  return nd::borrow(v + v);
#else
  return nd::array(v + v);
#endif
}

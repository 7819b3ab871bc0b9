// error: give it a name first
#include <ndarray/eigen.hpp>

auto use(Eigen::MatrixXi& m) {
#ifdef MISUSE
  return nd::borrow(Eigen::MatrixXi(m).row(0));
#else
  return nd::borrow(m);
#endif
}

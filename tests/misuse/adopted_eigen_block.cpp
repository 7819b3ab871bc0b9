// error: owns its elements
#include <ndarray/eigen.hpp>

auto use(Eigen::MatrixXi& m) {
#ifdef MISUSE
  return nd::adopt(m.row(0));
#else
  return nd::adopt(Eigen::MatrixXi(m));
#endif
}

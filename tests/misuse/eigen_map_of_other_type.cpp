// error: nd::astype
#include <ndarray/eigen.hpp>

auto use(nd::NDArray<float>& a) {
#ifdef MISUSE
  return nd::to_eigen<Eigen::VectorXd>(a);
#else
  return nd::to_eigen<Eigen::VectorXf>(a);
#endif
}

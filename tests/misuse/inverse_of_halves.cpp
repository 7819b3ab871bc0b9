// error: 16-bit floats have no decompositions
#include <ndarray/half.hpp>
#include <ndarray/linalg.hpp>

auto use(const nd::NDArray<nd::float16>& a) {
#ifdef MISUSE
  return nd::linalg::inv(a);
#else
  return nd::linalg::inv(nd::astype<float>(a));
#endif
}

// error: hand a container over with nd::adopt
#include <ndarray/ndarray.hpp>

#include <vector>

auto use() {
#ifdef MISUSE
  return nd::borrow(std::vector<int>(3));
#else
  return nd::adopt(std::vector<int>(3));
#endif
}

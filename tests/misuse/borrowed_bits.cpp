// error: copy them with nd::array
#include <ndarray/ndarray.hpp>

#include <vector>

auto use(std::vector<bool>& bits) {
#ifdef MISUSE
  return nd::borrow(bits);
#else
  return nd::array(bits);
#endif
}

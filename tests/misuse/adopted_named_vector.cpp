// error: with std::move
#include <ndarray/ndarray.hpp>

#include <utility>
#include <vector>

auto use(std::vector<int>& values) {
#ifdef MISUSE
  return nd::adopt(values);
#else
  return nd::adopt(std::move(values));
#endif
}

// error: does not own its elements
#include <ndarray/ndarray.hpp>

#include <span>

auto use(std::span<int> values) {
#ifdef MISUSE
  return nd::adopt(values.first(2));
#else
  return nd::borrow(values);
#endif
}

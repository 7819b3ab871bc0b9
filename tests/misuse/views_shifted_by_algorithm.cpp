// error: assign.*rebind
#include <ndarray/ndarray.hpp>

#include <vector>

void use(nd::NDArray<double>& a) {
  std::vector<nd::View<double>> views(2, a(nd::_));
#ifdef MISUSE
  views.erase(views.begin());
#else
  views.pop_back();
#endif
}

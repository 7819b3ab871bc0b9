// error: shuffle writes to an array or a view
#include <ndarray/random.hpp>

void use(nd::random::Generator& rng, nd::NDArray<double>& a) {
#ifdef MISUSE
  rng.shuffle(std::as_const(a));
#else
  rng.shuffle(a);
#endif
}

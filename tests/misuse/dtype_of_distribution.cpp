// error: this method has no dtype
#include <ndarray/random.hpp>

auto use(nd::random::Generator& rng) {
#ifdef MISUSE
  return rng.poisson<int>(2.9, {5});
#else
  return rng.poisson(2.9, {5});
#endif
}

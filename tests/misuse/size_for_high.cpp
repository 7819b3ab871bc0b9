// error: a size comes after both bounds
#include <ndarray/random.hpp>

auto use(nd::random::Generator& rng) {
#ifdef MISUSE
  return rng.integers(10, {5});
#else
  return rng.integers(0, 10, {5});
#endif
}

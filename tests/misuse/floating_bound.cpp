// error: the bounds of integers are integers
#include <ndarray/random.hpp>

auto use(nd::random::Generator& rng) {
#ifdef MISUSE
  return rng.integers(0, 1e6, {5});
#else
  return rng.integers(0, 1'000'000, {5});
#endif
}

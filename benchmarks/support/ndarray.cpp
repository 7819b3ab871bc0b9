// Starts the thread pool before anything is measured, even on one core: a program that has had a second thread pays
// for atomic reference counts and locks in the allocator, and the small rows must show that.
#include "support/ndarray.hpp"

#include <sched.h>

#include <algorithm>
#include <stdexcept>

namespace {

int allowed_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) throw std::runtime_error("cannot read the CPU affinity");
  return CPU_COUNT(&cores);
}

void start_pool() {
  const int cores = allowed_cores();
  nd::set_num_threads(std::max(cores, 2));
  const Floats large = nd::zeros<float>({1 << 22});
  benchmark::DoNotOptimize(nd::sum(nd::exp(large)));
  nd::set_num_threads(cores);
}

[[maybe_unused]] const bool added = (bench::set_up() = start_pool, true);

}  // namespace

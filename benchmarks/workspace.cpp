// A loop of small arrays, with and without a workspace: Runge-Kutta steps of x' = x (1 - x), seven arrays a step.
#include <benchmark/benchmark.h>
#include <ndarray/ndarray.hpp>

namespace {

using Floats = nd::NDArray<float>;

Floats slope(const Floats& x) { return x * (1 - x); }

void step(Floats& x) {
  constexpr float h = 1e-7F;
  const Floats k1 = slope(x);
  const Floats k2 = slope(x + h / 2 * k1);
  const Floats k3 = slope(x + h / 2 * k2);
  const Floats k4 = slope(x + h * k3);
  x += h / 6 * (k1 + 2 * (k2 + k3) + k4);
}

void without_workspace(benchmark::State& state) {
  Floats x = nd::linspace<float>(0.1, 0.9, state.range());
  while (state.KeepRunning()) step(x);
}

void scope_for_each_step(benchmark::State& state) {
  Floats x = nd::linspace<float>(0.1, 0.9, state.range());
  nd::Workspace workspace;
  while (state.KeepRunning()) {
    const nd::WorkspaceScope scope(workspace);
    step(x);
  }
}

}  // namespace

BENCHMARK(without_workspace)->Arg(16)->Arg(256)->Arg(2000)->Arg(20000);
BENCHMARK(scope_for_each_step)->Arg(16)->Arg(256)->Arg(2000)->Arg(20000);
BENCHMARK_MAIN();

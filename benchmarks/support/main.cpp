// time_<contestant> [--benchmark_...] RESULT_FOLDER ROW_FOLDER...
// Saves the result of each row that the contestant has a workload for, then times it.
#include <iostream>

#include "support/workload.hpp"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc < 3) {
    std::cerr << "usage: " << argv[0] << " [--benchmark_...] RESULT_FOLDER ROW_FOLDER...\n";
    return 2;
  }

  bench::set_up()();
  for (int i = 2; i < argc; ++i) {
    const auto job = bench::load_job(argv[i]);
    if (!job) continue;
    const std::string row = bench::Path(argv[i]).filename().string();
    job->save_result(bench::Path(argv[1]) / (row + ".npy"));
    // harness/python_peer.py times in the same way.
    benchmark::RegisterBenchmark(row.c_str(), job->time)
        ->MinTime(0.03)
        ->Repetitions(7)
        ->ReportAggregatesOnly()
        ->UseRealTime()
        ->Unit(benchmark::kMicrosecond);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}

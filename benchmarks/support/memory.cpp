// measure_memory ROW_FOLDER
// Prints the bytes by which one call of a row's workload raises the peak resident memory, its result included.
#include <malloc.h>

#include <cstdint>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>

#include "support/ndarray.hpp"

namespace {

std::int64_t status_bytes(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field)) return std::stoll(line.substr(field.size())) * 1024;
  }
  throw std::runtime_error("/proc/self/status has no " + field);
}

void reset_peak() {
  if (!(std::ofstream("/proc/self/clear_refs") << 5 << std::flush)) {
    throw std::runtime_error("cannot reset the peak resident memory");
  }
}

/// Leaves out file pages: they are the program's code, read in as it first runs.
std::int64_t peak() { return status_bytes("VmHWM:") - status_bytes("RssFile:"); }

}  // namespace

int main(int argc, char** argv) {
  bench::set_up()();
  const auto job = argc == 2 ? bench::load_job(argv[1]) : std::nullopt;
  if (!job) {
    std::cerr << "usage: " << argv[0] << " ROW_FOLDER\n";
    return 2;
  }

  // Memory that is resident but free would hide a temporary.
  nd::release_memory();
  malloc_trim(0);
  reset_peak();
  const std::int64_t before = peak();
  job->while_holding_result([before] { std::cout << peak() - before << '\n'; });
}

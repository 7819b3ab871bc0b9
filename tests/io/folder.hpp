// For tests that write files.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <iterator>

#include <sys/resource.h>

#include "support.hpp"

namespace io_test {

namespace fs = std::filesystem;

/// A temporary folder that holds one file, "old".
struct Folder {
  Folder() {
    std::string name = (fs::temp_directory_path() / "ndarray-XXXXXX").string();
    REQUIRE(mkdtemp(name.data()) != nullptr);
    folder = name;
    old = folder / "old";
    std::ofstream(old) << "previous";
  }
  ~Folder() { fs::remove_all(folder); }
  [[nodiscard]] auto entries() const { return std::distance(fs::directory_iterator(folder), {}); }

  fs::path folder;
  fs::path old;
  nd::NDArray<std::int16_t> cube = nd::load<std::int16_t>(fixture("cube.npy"));
  std::string expected = contents(fixture("cube.npy"));
};

/// While it lives, files cannot grow past 100 bytes, as on a full disk.
struct SizeLimit {
  SizeLimit() {
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{100, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  ~SizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
  }
  rlimit before{};
  void (*handler)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

}  // namespace io_test

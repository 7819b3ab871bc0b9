// The system calls that map files into memory. Where POSIX is absent, they fail.
#pragma once

#include <ndarray/io/system.hpp>

#include <cstddef>
#include <cstdint>

#include <cerrno>
#include <cstdio>

#if defined(__unix__) || defined(__APPLE__)
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace nd::detail::system {

/// The same for every name of a file, as long as its size stays.
struct FileIdentity {
  std::uint64_t device = 0;
  std::uint64_t number = 0;
  std::int64_t size = 0;
  friend bool operator==(const FileIdentity&, const FileIdentity&) = default;
};

enum class Sharing : std::uint8_t { read, write, copy };

#if defined(__unix__) || defined(__APPLE__)

inline FileIdentity identity(std::FILE* file) {
  struct stat status{};
  if (fstat(fileno(file), &status) != 0) return {};
  return {static_cast<std::uint64_t>(status.st_dev), status.st_ino, status.st_size};
}

/// Maps the start of `file`. With `replaced`, the new mapping takes the place of the one at that address.
inline char* map(std::FILE* file, std::int64_t bytes, Sharing sharing, char* replaced = nullptr) {
  const int flags =
      (sharing == Sharing::copy ? MAP_PRIVATE | MAP_NORESERVE : MAP_SHARED) | (replaced != nullptr ? MAP_FIXED : 0);
  void* address = mmap(replaced, static_cast<std::size_t>(bytes),
                       sharing == Sharing::read ? PROT_READ : PROT_READ | PROT_WRITE, flags, fileno(file), 0);
  return address == MAP_FAILED ? nullptr : static_cast<char*>(address);
}

inline void unmap(char* address, std::int64_t bytes) { munmap(address, static_cast<std::size_t>(bytes)); }

/// Waits until the pages of these addresses and those between are on the disk.
inline bool write_back(std::uintptr_t first, std::uintptr_t last) {
  first -= first % static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  return msync(reinterpret_cast<void*>(first), last - first + 1, MS_SYNC) == 0;  // NOLINT(performance-no-int-to-ptr)
}

#else

inline FileIdentity identity(std::FILE* /*file*/) { return {}; }

inline char* map(std::FILE* /*file*/, std::int64_t /*bytes*/, Sharing /*sharing*/, char* /*replaced*/ = nullptr) {
  errno = ENOSYS;
  return nullptr;
}

inline void unmap(char* /*address*/, std::int64_t /*bytes*/) {}

inline bool write_back(std::uintptr_t /*first*/, std::uintptr_t /*last*/) { return true; }

#endif

}  // namespace nd::detail::system

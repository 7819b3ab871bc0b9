// The system call that reads at any position in a file. Failure leaves its cause in errno.
#pragma once

#include <ndarray/io/system.hpp>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>

#if defined(__unix__) || defined(__APPLE__)
#include <unistd.h>
#else
#include <mutex>
#endif

namespace nd::detail::system {

#if defined(__unix__) || defined(__APPLE__)

/// Reads `bytes`, or fewer at the end, and returns how many, or -1. Threads and forked processes may share `file`.
inline std::int64_t read_at(std::FILE* file, std::int64_t offset, char* target, std::int64_t bytes) {
  std::int64_t done = 0;
  while (done < bytes) {
    const ssize_t count = pread(fileno(file), target + done, static_cast<std::size_t>(bytes - done), offset + done);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return -1;
    if (count > 0) done += count;
  }
  return done;
}

#else

inline std::int64_t read_at(std::FILE* file, std::int64_t offset, char* target, std::int64_t bytes) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (!seek(file, offset)) return -1;
  const std::size_t count = std::fread(target, 1, static_cast<std::size_t>(bytes), file);
  return std::ferror(file) != 0 ? -1 : static_cast<std::int64_t>(count);
}

#endif

}  // namespace nd::detail::system

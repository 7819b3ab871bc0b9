// The system calls of file input and output, with a fallback on <filesystem>, which is slow to compile.
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <string>

#if defined(__unix__) || defined(__APPLE__)
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#else
#include <filesystem>
#include <system_error>
#endif

// A function that fails returns false or null, and leaves the cause in errno.
namespace nd::detail::system {

/// Devices, pipes and directories are special.
enum class FileKind : std::uint8_t { missing, regular, special };

#if defined(__unix__) || defined(__APPLE__)

/// Follows symbolic links.
inline FileKind file_kind(const char* path) {
  struct stat status{};
  if (stat(path, &status) != 0) return FileKind::missing;
  return S_ISREG(status.st_mode) ? FileKind::regular : FileKind::special;
}

/// The size of `file`, which was opened from `path`, or -1 if it has none.
inline std::int64_t file_size(std::FILE* file, const char* /*path*/) {
  struct stat status{};
  return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

/// The size of the part of `path` that names its directory, with the last separator.
inline std::size_t directory_size(const std::string& path) { return path.rfind('/') + 1; }

/// Replaces `path` with its target, if it is a symbolic link.
inline bool follow_link(std::string& path) {
  char target[4096];
  const ssize_t size = readlink(path.c_str(), target, sizeof target);
  if (size <= 0) return false;
  path.resize(target[0] == '/' ? 0 : directory_size(path));
  path.append(target, static_cast<std::size_t>(size));
  return true;
}

/// Creates `path`, which must not exist, to take the place of `original`. If that exists it must be writable, and the
/// new file gets its permissions and, where the system allows, its group and owner.
inline std::FILE* create_replacement(const char* path, const char* original) {
  struct stat status{};
  const bool exists = stat(original, &status) == 0;
  if (exists && faccessat(AT_FDCWD, original, W_OK, AT_EACCESS) != 0) return nullptr;
  const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor < 0) return nullptr;
  if (exists) {
    // Failures are ignored: some file systems have neither owners nor permissions.
    [[maybe_unused]] const bool owned = fchown(descriptor, status.st_uid, status.st_gid) == 0 ||
                                        fchown(descriptor, static_cast<uid_t>(-1), status.st_gid) == 0;
    fchmod(descriptor, status.st_mode & 0777U);
  }
  std::FILE* file = fdopen(descriptor, "wb");
  if (file == nullptr) {
    close(descriptor);
    unlink(path);
  }
  return file;
}

/// Sets aside the disk space of the first `bytes`, where the system can, and fails only if there is too little.
/// Without it, ext4 also waits for the disk when the file replaces another.
inline bool reserve([[maybe_unused]] std::FILE* file, [[maybe_unused]] std::int64_t bytes) {
#ifdef FALLOC_FL_KEEP_SIZE
  struct stat status{};
  struct statvfs disk{};
  if (fstat(fileno(file), &status) != 0 || status.st_blocks * 512 >= bytes) return true;
  // fallocate keeps what it has taken when it fails, so it must not be left to find out.
  const auto missing = static_cast<std::uint64_t>(bytes - status.st_blocks * 512);
  if (missing > (1U << 20U) && fstatvfs(fileno(file), &disk) == 0 && disk.f_blocks > 0 &&
      missing / disk.f_frsize > disk.f_bfree) {
    errno = ENOSPC;
    return false;
  }
  if (fallocate(fileno(file), FALLOC_FL_KEEP_SIZE, 0, bytes) != 0) return errno != ENOSPC && errno != EDQUOT;
#endif
  return true;
}

inline bool resize(std::FILE* file, std::int64_t bytes) { return ftruncate(fileno(file), bytes) == 0; }

inline bool seek(std::FILE* file, std::int64_t position) { return fseeko(file, position, SEEK_SET) == 0; }

inline bool replace_file(const char* from, const char* to) { return std::rename(from, to) == 0; }

#else

inline FileKind file_kind(const char* path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (!exists(status)) return FileKind::missing;
  return is_regular_file(status) ? FileKind::regular : FileKind::special;
}

inline std::int64_t file_size(std::FILE* /*file*/, const char* path) {
  std::error_code error;
  return static_cast<std::int64_t>(std::filesystem::file_size(path, error));
}

inline std::size_t directory_size(const std::string& path) { return path.find_last_of("/\\") + 1; }

inline bool follow_link(std::string& path) {
  std::error_code error;
  const auto target = std::filesystem::read_symlink(path, error);
  if (!error) path = (std::filesystem::path(path).parent_path() / target).string();
  return !error;
}

inline std::FILE* create_replacement(const char* path, const char* original) {
  std::error_code error;
  const auto status = std::filesystem::status(original, error);
  if (exists(status)) {
    std::FILE* writable = std::fopen(original, "ab");
    if (writable == nullptr) return nullptr;
    std::fclose(writable);
  }
  std::FILE* file = std::fopen(path, "wbx");
  if (file != nullptr && exists(status)) std::filesystem::permissions(path, status.permissions(), error);
  return file;
}

inline bool reserve(std::FILE* /*file*/, std::int64_t /*bytes*/) { return true; }

inline bool resize(std::FILE* /*file*/, std::int64_t /*bytes*/) {
  errno = ENOSYS;
  return false;
}

inline bool seek(std::FILE* file, std::int64_t position) {
  return position == static_cast<long>(position) && std::fseek(file, static_cast<long>(position), SEEK_SET) == 0;
}

inline bool replace_file(const char* from, const char* to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  errno = error.default_error_condition().value();
  return !error;
}

#endif

}  // namespace nd::detail::system

// The path argument of the file functions, and the form of their errors.
#pragma once

#include <ndarray/core/error.hpp>

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <system_error>

namespace nd {

/// A file's name, from any string or a std::filesystem::path. It spares users the compile time of <filesystem>.
class Path {
 public:
  template <class Text>
    requires std::convertible_to<const Text&, std::string_view>
  Path(const Text& text) : text_(std::string_view(text)) {}
  template <class FilesystemPath>
    requires requires(const FilesystemPath& path) { path.generic_string(); }
  Path(const FilesystemPath& path) : text_(path.string()) {}

  [[nodiscard]] const std::string& string() const { return text_; }

 private:
  std::string text_;
};

namespace detail {

/// Who is reading or writing what. It starts each message: `load: 'digits.npy': ...`.
class FileContext {
 public:
  NDARRAY_NOINLINE explicit FileContext(const char* function) : prefix_(join({function, ": stream: "})) {}
  NDARRAY_NOINLINE FileContext(const char* function, const Path& path)
      : prefix_(join({function, ": '", path.string().c_str(), "': "})) {
    if (path.string().find('\0') != std::string::npos) fail({"the path goes on after a null character"});
  }
  /// For what is neither a file nor a stream, such as a part of one.
  NDARRAY_NOINLINE explicit FileContext(std::initializer_list<Piece> prefix) : prefix_(join(prefix)) {}

  [[nodiscard]] const std::string& prefix() const { return prefix_; }

  [[noreturn]] NDARRAY_COLD void fail(std::initializer_list<Piece> cause) const {
    detail::fail<FileError>({prefix_, join(cause)});
  }

  [[noreturn]] NDARRAY_COLD void fail_with_errno(const char* action, int code) const {
    fail({"cannot ", action, ": ", std::generic_category().message(code)});
  }

 private:
  std::string prefix_;
};

}  // namespace detail
}  // namespace nd

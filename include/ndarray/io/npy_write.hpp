// One array as the bytes of a .npy file, a block at a time.
#pragma once

#include <ndarray/core/layout.hpp>
#include <ndarray/io/any_array.hpp>
#include <ndarray/io/blocks.hpp>
#include <ndarray/io/npy_header.hpp>
#include <ndarray/io/npy_strings.hpp>
#include <ndarray/io/npy_types.hpp>
#include <ndarray/io/sink.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// Construction makes every check. After it, nothing throws.
class NpyBlocks {
 public:
  NDARRAY_NOINLINE NpyBlocks(const FileContext& file, const AnyArray& array) : window_(Access::window(array)) {
    if (array.dtype() == DType::bfloat16) file.fail({"the .npy format has no bfloat16; save it as float"});
    // As in NumPy, the file has Fortran order only if the elements are contiguous in that order and not in C order.
    const bool fortran = !window_.layout.contiguous() && window_.layout.transposed().contiguous();
    if (fortran) window_.layout = window_.layout.transposed();
    StoredType stored{array.dtype()};
    if (kind(stored.type) == Kind::other) {
      stored =
          strings_.emplace(file, static_cast<const std::string*>(window_.data), window_.layout, stored.type).stored();
    } else {
      numbers_.emplace(window_.data, window_.layout, stored.bytes);
    }
    header_ = format_npy_header({npy_descr(stored), fortran ? Order::F : Order::C, array.shape()});
    bytes_ = static_cast<std::int64_t>(header_.size()) + stored_count(file, array.shape(), stored.bytes) * stored.bytes;
  }

  /// The size of the whole file.
  [[nodiscard]] std::int64_t bytes() const { return bytes_; }

  /// The next block, which is valid until the next call, and empty at the end.
  std::string_view next() {
    if (!std::exchange(started_, true)) return header_;
    if (numbers_) return numbers_->next();
    return strings_ ? strings_->next() : std::string_view();
  }

 private:
  Window window_;
  std::optional<ElementBlocks> numbers_;
  std::optional<StringBlocks> strings_;
  std::string header_;
  std::int64_t bytes_ = 0;
  bool started_ = false;
};

NDARRAY_NOINLINE inline void save_npy(Sink& sink, const AnyArray& array) {
  NpyBlocks blocks(sink, array);
  write_blocks(sink, blocks, blocks.bytes());
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// Arrays that are kept compressed in memory: whole with Zstandard, or rounded to float16.
#pragma once

#if !__has_include(<zstd.h>)
#error "ndarray/compressed.hpp needs Zstandard: install zstd, and link the component ndarray::compressed"
#endif

#include <ndarray/half.hpp>
#include <ndarray/io/zstd.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace nd {

struct ZstdOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  int level = 1;  ///< Higher levels are slower and smaller. Negative ones are faster.
};

/// A value that holds the elements of an array in less memory. `decompress` gives them back.
template <Number T>
class CompressedArray {
 public:
  /// Shape (0,), as is one that has been moved from.
  CompressedArray() = default;
  CompressedArray(const CompressedArray&) = default;
  CompressedArray(CompressedArray&& other) noexcept : contents_(std::exchange(other.contents_, {})) {}
  CompressedArray& operator=(CompressedArray other) noexcept {
    std::swap(contents_, other.contents_);
    return *this;
  }
  ~CompressedArray() = default;

  /// Whether the elements were rounded to float16.
  [[nodiscard]] bool lossy() const { return contents_.lossy; }
  [[nodiscard]] Shape shape() const { return contents_.shape; }

  /// The size of the compressed elements.
  [[nodiscard]] std::int64_t nbytes() const {
    std::int64_t total = contents_.halves.nbytes();
    for (const detail::ZstdFrame& frame : contents_.frames) total += std::ssize(frame);
    return total;
  }

  /// A new array in C order.
  template <class = detail::Target>
  [[nodiscard]] NDArray<T> decompress() const {
    if constexpr (Floating<T>) {
      if (lossy()) return contents_.halves;
    }
    auto result = detail::new_array<T>("decompress", contents_.shape);
    detail::decompress_frames<sizeof(detail::Real<T>)>(contents_.frames, reinterpret_cast<char*>(result.data()),
                                                       result.nbytes());
    return result;
  }

 private:
  friend detail::Access;

  struct Contents {
    bool lossy = false;
    Shape shape = 0;
    std::vector<detail::ZstdFrame> frames = {};
    NDArray<float16> halves = {};
  };

  CompressedArray(detail::Access /*key*/, const Shape& shape, std::vector<detail::ZstdFrame>&& frames)
      : contents_{.shape = shape, .frames = std::move(frames)} {}
  CompressedArray(detail::Access /*key*/, NDArray<float16>&& halves)
      : contents_{.lossy = true, .shape = halves.shape(), .halves = std::move(halves)} {}

  Contents contents_;
};

inline namespace NDARRAY_TARGET {

/// Keeps every bit.
template <ArrayLike X>
  requires Number<ElementOf<X>>
[[nodiscard]] CompressedArray<ElementOf<X>> compress_zstd(X&& x, const ZstdOptions& options = {}) {
  using T = ElementOf<X>;
  const View<const T> values = detail::packed(detail::reading(std::forward<X>(x)));
  return detail::Access::make<CompressedArray<T>>(
      values.shape(), detail::compress_frames<sizeof(detail::Real<T>)>(reinterpret_cast<const char*>(values.data()),
                                                                       values.nbytes(), options.level));
}

/// Rounds to the nearest float16. A finite value that would become infinite throws.
template <ArrayLike X>
  requires Floating<ElementOf<X>>
[[nodiscard]] CompressedArray<ElementOf<X>> compress_float16(X&& x) {
  const auto values = detail::reading(std::forward<X>(x));
  constexpr int first_overflow = 65520;
  if (nd::any(nd::isfinite(values) & (nd::abs(values) >= first_overflow))) {
    detail::fail<ValueError>(
        {"compress_float16: a magnitude is ", first_overflow, " or more, which float16 cannot hold"});
  }
  return detail::Access::make<CompressedArray<ElementOf<X>>>(nd::detach(nd::astype<float16>(values)));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// Numbers to Zstandard frames and back, a block to a frame, on all threads.
#pragma once

#include <ndarray/array/assign.hpp>
#include <ndarray/core/memory.hpp>
#include <ndarray/loop/threads.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include <zstd.h>

#include <memory>

namespace nd::detail {

using ZstdFrame = std::vector<char>;

/// A block and its copy fit in the second-level cache.
inline constexpr std::int64_t zstd_block_bytes = std::int64_t{256} << 10;

inline std::size_t zstd_checked(std::size_t result) {
  if (ZSTD_isError(result) != 0) fail<Error>({"zstd: ", ZSTD_getErrorName(result)});
  return result;
}

template <class Context>
auto zstd_owned(Context* context, std::size_t (*release)(Context*)) {
  if (context == nullptr) fail<MemoryError>({"zstd: the system refused memory for a context"});
  return std::unique_ptr<Context, std::size_t (*)(Context*)>(context, release);
}

inline namespace NDARRAY_TARGET {

/// Between numbers and planes, where the first holds the first byte of each number, and so on. The high bytes of
/// neighbours are often alike, and then compress well.
template <std::int64_t Bytes>
void transpose_bytes(const char* from, char* to, std::int64_t bytes, bool to_planes) {
  const Shape shape{Bytes, bytes / Bytes};
  const Layout planes(shape, Order::C);
  const Layout numbers(shape, Order::F);
  copy_operand<std::uint8_t>(make_operand(to, to_planes ? planes : numbers),
                             make_operand(from, to_planes ? numbers : planes));
}

/// Calls `body(index, start, size, planes)` for each block. `start_run` makes a `body` for each run of blocks.
template <class StartRun>
void for_each_zstd_block(std::int64_t bytes, const StartRun& start_run) {
  const std::int64_t blocks = (bytes + zstd_block_bytes - 1) / zstd_block_bytes;
  parallel_for(blocks, threads_for(bytes, 1), [&](std::int64_t first, std::int64_t last) {
    const Scratch planes(lesser(bytes, zstd_block_bytes));
    const auto body = start_run();
    for (std::int64_t i = first; i < last; ++i) {
      body(static_cast<std::size_t>(i), i * zstd_block_bytes, lesser(bytes - i * zstd_block_bytes, zstd_block_bytes),
           planes.data());
    }
  });
}

/// For numbers of `Bytes` bytes.
template <std::int64_t Bytes>
std::vector<ZstdFrame> compress_frames(const char* data, std::int64_t bytes, int level) {
  if (level < ZSTD_minCLevel() || level > ZSTD_maxCLevel()) {
    fail<ValueError>({"compress_zstd: level ", level, " is not from ", ZSTD_minCLevel(), " to ", ZSTD_maxCLevel()});
  }
  std::vector<ZstdFrame> frames(static_cast<std::size_t>((bytes + zstd_block_bytes - 1) / zstd_block_bytes));
  for_each_zstd_block(bytes, [&] {
    return [&, context = zstd_owned(ZSTD_createCCtx(), ZSTD_freeCCtx)](std::size_t index, std::int64_t start,
                                                                       std::int64_t size, char* planes) {
      const std::size_t room = ZSTD_compressBound(static_cast<std::size_t>(size));
      const Scratch frame(static_cast<std::int64_t>(room));
      transpose_bytes<Bytes>(data + start, planes, size, true);
      const std::size_t used = zstd_checked(
          ZSTD_compressCCtx(context.get(), frame.data(), room, planes, static_cast<std::size_t>(size), level));
      frames[index].assign(frame.data(), frame.data() + used);
    };
  });
  return frames;
}

template <std::int64_t Bytes>
void decompress_frames(const std::vector<ZstdFrame>& frames, char* data, std::int64_t bytes) {
  for_each_zstd_block(bytes, [&] {
    return [&, context = zstd_owned(ZSTD_createDCtx(), ZSTD_freeDCtx)](std::size_t index, std::int64_t start,
                                                                       std::int64_t size, char* planes) {
      zstd_checked(ZSTD_decompressDCtx(context.get(), planes, static_cast<std::size_t>(size), frames[index].data(),
                                       frames[index].size()));
      transpose_bytes<Bytes>(planes, data + start, size, false);
    };
  });
}

}  // namespace NDARRAY_TARGET
}  // namespace nd::detail

// Job: what a loop is asked to run, with every type erased.
#pragma once

#include <ndarray/loop/copy.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// A kernel that needs buffers works through its elements in chunks of this many.
inline constexpr std::int64_t chunk_size = 128;

/// An input of a kernel: element i is at index `i & mask`. The mask is all ones, or zero for an input that is constant
/// along the row. Such an input is still one chunk long, so it can be read a register or a chunk at a time.
struct Stream {
  const char* data;
  std::int64_t mask;
};

inline constexpr std::int64_t every_element = -1;

using Kernel = void (*)(const void* formula, const Stream* inputs, char* out, std::int64_t count);

/// What the loops know of an expression's type.
struct Program {
  Kernel kernel;  // Null when the values are those of the only input.
  CopyTile (*copy_routine)(std::int64_t size);
  int inputs;
  int itemsize;  // Of the values.
};

struct Job {
  const Program& program;
  const void* formula;
  const Operand* operands;  // The inputs, then the output.
  int cost;                 // Per element, in the units of work_per_thread. Zero keeps the loop on the calling thread.
  bool reduces;             // Then the values go to a reducer, and not to the output.
};

}  // namespace nd::detail::inline NDARRAY_TARGET

// Where a generator is in its stream.
#pragma once

#include <ndarray/engine/sampling/philox.hpp>

#include <cstdint>

namespace nd::random {

/// All that a generator knows. It is the same on every machine, so it can be saved with a checkpoint.
struct State {
  std::uint64_t key = 0;
  std::uint64_t draws = 0;
  std::uint64_t children = 0;

  friend bool operator==(const State&, const State&) = default;
};

}  // namespace nd::random

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

/// Takes the next draws. Call it after every check, so that a call that throws takes none.
NDARRAY_INLINE Stream next_stream(random::State& state, std::int64_t draws = 1) {
  const Stream stream{state.key, state.draws};
  state.draws += static_cast<std::uint64_t>(draws);
  return stream;
}

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

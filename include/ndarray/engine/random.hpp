// ArrayEx, the seam between meaning and machine: random draws.
#pragma once

#include <ndarray/engine/cpu/random.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/random.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace ArrayEx {

/// Writes elements [begin, end) of a draw. Each depends only on the stream, its index and its own parameters, so any
/// range can be made alone. The output and the parameters, which are valid, start at element `begin`.
template <class Engine = DefaultEngine, class Distribution, class Out, class... T>
void draw(const sampling::Stream& stream, const Distribution& distribution, std::int64_t begin, std::int64_t end,
          Out out, sampling::Parameter<T>... parameters) {
  if (begin < end) draw_on(Engine(), stream, distribution, begin, end, out, parameters...);
}

}  // namespace ArrayEx
}  // namespace nd::detail::inline NDARRAY_TARGET

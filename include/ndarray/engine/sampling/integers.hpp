// Unbiased integers in a range, by Lemire's multiplication (2019). Each takes a 64-bit word, so rejection is rare.
#pragma once

#include <ndarray/engine/sampling/standard.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

NDARRAY_STEP std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
#ifdef __SIZEOF_INT128__
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b >> 64U);
#else
  const std::uint64_t lower = (a >> 32U) * (b & low_half) + (multiply_half(a, b & low_half) >> 32U);
  const std::uint64_t upper = multiply_half(a, b >> 32U) + (lower & low_half);
  return (a >> 32U) * (b >> 32U) + (lower >> 32U) + (upper >> 32U);
#endif
}

/// `word`, or if it would bias the result, the first of the element's own further words that does not.
template <class W>
NDARRAY_NOINLINE W unbiased_word(const Stream& stream, std::int64_t element, W word, W span) {
  const W surplus = (0 - span) % span;
  for (std::int64_t turn = 0; word * span < surplus; ++turn) {
    const Pair<W> block = block_at(stream, position(1, turn, element));
    word = block.first * span < surplus ? block.second : block.first;
  }
  return word;
}

/// Element i of the run, below `span`. A span of zero stands for 2^64.
template <class Run>
NDARRAY_STEP std::uint64_t below(const Run& run, std::int64_t i, std::uint64_t word, std::uint64_t span) {
  if (span == 0) return word;
  if (word * span < span) [[unlikely]]
    word = unbiased_word(run.stream, run.begin + i, word, span);
  return multiply_high(word, span);
}

/// The bounds fit the result, so arithmetic modulo 2^64 is right whatever their signs.
struct Bounded {
  static constexpr int cost = 4;
  bool endpoint;

  template <class Run, class T, class Low, class High>
  void operator()(const Run run, T* out, Parameter<Low> low, Parameter<High> high) const {
    std::uint64_t buffer[Run::capacity];
    const std::uint64_t* words = run.standard(0, Words(), buffer).data;
    const auto fill = [&, extra = std::uint64_t{endpoint}](auto lows, auto highs) {
      for (std::int64_t i = 0; i < run.count; ++i) {
        const auto least = static_cast<std::uint64_t>(lows(i));
        out[i] = static_cast<T>(least + below(run, i, words[i], static_cast<std::uint64_t>(highs(i)) - least + extra));
      }
    };
    if (low.step == 0 && high.step == 0) {
      fill([bound = low[0]](std::int64_t) { return bound; }, [bound = high[0]](std::int64_t) { return bound; });
    } else {
      fill([=](std::int64_t i) { return low[i]; }, [=](std::int64_t i) { return high[i]; });
    }
  }
};

/// Fisher and Yates's shuffle: element i is the place, from i to the end, with which place i is swapped.
struct SwapTargets {
  static constexpr int cost = 4;
  std::int64_t length;

  template <class Run>
  void operator()(const Run run, std::int64_t* out) const {
    std::uint64_t buffer[Run::capacity];
    const std::uint64_t* words = run.standard(0, Words(), buffer).data;
    const auto left = static_cast<std::uint64_t>(length - run.begin);
    for (std::int64_t i = 0; i < run.count; ++i)
      out[i] = run.begin + i + static_cast<std::int64_t>(below(run, i, words[i], left - static_cast<std::uint64_t>(i)));
  }
};

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

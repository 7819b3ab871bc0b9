// Unbiased integers in a range, by Lemire's multiplication (2019).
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

/// Twice as wide as T if it can be, so that few words are rejected.
template <class T>
using WordFor = Unsigned<(sizeof(T) < 4 ? 2 * sizeof(T) : 8)>;

/// The words whose product with the span has a low part below this would bias the result. A span of zero stands for
/// 2^64.
template <class W>
NDARRAY_STEP W surplus(std::uint64_t span) {
  const auto rest = static_cast<W>(0 - span);
  return rest < span || span == 0 ? rest : static_cast<W>(rest % span);
}

/// Calls `put(i, value)` with a value below `span(i)`, for i in [from, to). A later call for an element replaces an
/// earlier one. `doubt(i)` is at least the surplus, and need not cost a division. Rejected elements are listed and
/// then redone, so that no branch depends on one word.
template <class Run, class W, class Span, class Doubt, class Put>
NDARRAY_STEP void fill_below(const Run& run, const W* words, std::int64_t from, std::int64_t to, Span span, Doubt doubt,
                             Put put) {
  std::uint64_t pending[Run::capacity], firsts[Run::capacity], seconds[Run::capacity];
  std::int64_t left = 0;
  for (std::int64_t i = from; i < to; ++i) {
    const std::uint64_t word = words[i], size = span(i);
    put(i, size == 0 ? word : multiply_high(word << (64 - 8 * sizeof(W)), size));
    pending[left] = static_cast<std::uint64_t>(i);
    left += static_cast<W>(word * size) < doubt(i);
  }
  const auto keep_if = [&](const auto& condition) {
    std::int64_t kept = 0;
    for (std::int64_t k = 0; k < left; ++k) kept += condition(static_cast<std::int64_t>(pending[kept] = pending[k]), k);
    return kept;
  };
  left = keep_if(
      [&](std::int64_t i, std::int64_t /*k*/) { return static_cast<W>(words[i] * span(i)) < surplus<W>(span(i)); });
  for (std::int64_t turn = 0; left > 0; ++turn) {
    run.blocks(1, turn, pending, left, firsts, seconds);
    left = keep_if([&](std::int64_t i, std::int64_t k) {
      const std::uint64_t first = firsts[k], second = seconds[k];
      const std::uint64_t size = span(i), least = surplus<std::uint64_t>(size);
      const std::uint64_t word = first ^ ((first ^ second) & (0 - std::uint64_t{first * size < least}));
      put(i, multiply_high(word, size));
      return word * size < least;
    });
  }
}

/// The bounds fit the result, so arithmetic modulo 2^64 is right whatever their signs.
struct Bounded {
  static constexpr int cost = 4;
  bool endpoint;

  template <class Run, class T, class Low, class High>
  void operator()(const Run run, T* out, Parameter<Low> low, Parameter<High> high) const {
    using W = WordFor<T>;
    W buffer[Run::capacity];
    const W* words = run.standard(0, Words(), buffer).data;
    const auto span = [=, extra = std::uint64_t{endpoint}](std::int64_t i) {
      return static_cast<std::uint64_t>(high[i]) - static_cast<std::uint64_t>(low[i]) + extra;
    };
    std::int64_t done = 0;
    if constexpr (Run::capacity >= chunk) {
      if (low.step == 0 && high.step == 0 && run.count >= chunk) {
        const std::uint64_t size = span(0), least = static_cast<std::uint64_t>(low[0]);
        const W limit = surplus<W>(size);
        for (; size == 0 && done < run.count; ++done) out[done] = static_cast<T>(least + words[done]);
        for (; done + chunk <= run.count; done += chunk) {
          if (size - 1 < low_half &&
              fill_chunk<W>(words + done, static_cast<W>(least), static_cast<W>(size), limit, out + done))
            continue;
          fill_below(
              run, words, done, done + chunk, [=](std::int64_t) { return size; }, [=](std::int64_t) { return limit; },
              [=](std::int64_t i, std::uint64_t value) { out[i] = static_cast<T>(least + value); });
        }
      }
    }
    fill_below(run, words, done, run.count, span, span, [=](std::int64_t i, std::uint64_t value) {
      out[i] = static_cast<T>(static_cast<std::uint64_t>(low[i]) + value);
    });
  }

 private:
  static constexpr std::int64_t chunk = 64;

  /// For a span that fits half of a word, where two short products make the long one. False if a word is rejected.
  template <class W, class T>
  NDARRAY_KERNEL static bool fill_chunk(const W* words, W least, W span, W limit, T* out) {
    constexpr int half = 4 * sizeof(W);
    const Batch<W> mask(static_cast<W>(low_half >> (32 - half)));
    const auto times_span = [&](const Batch<W>& x) NDARRAY_LAMBDA {
      if constexpr (sizeof(W) == 8) {
        return multiply_half(x, span);
      } else {
        return (x & mask) * span;
      }
    };
    W values[chunk];
    Mask<W> biased(false);
    for (Full at{0}; at.start < chunk; at.start += lanes<W>) {
      const Batch<W> word = load(words, at), lower = times_span(word),
                     upper = times_span(word >> half) + (lower >> half);
      biased = biased || (upper << half | (lower & mask)) < limit;
      store(values, at, least + (upper >> half));
    }
    for (std::int64_t i = 0; i < chunk; ++i) out[i] = static_cast<T>(values[i]);
    return xsimd::none(biased);
  }
};

/// Fisher and Yates's shuffle: element i is the place, from i to the end, with which place i is swapped.
struct SwapTargets {
  static constexpr int cost = 4;
  std::int64_t length;

  template <class Run>
  void operator()(const Run run, std::int64_t* out) const {
    std::uint64_t buffer[Run::capacity];
    const auto span = [left = length - run.begin](std::int64_t i) { return static_cast<std::uint64_t>(left - i); };
    fill_below(run, run.standard(0, Words(), buffer).data, 0, run.count, span, span,
               [=](std::int64_t i, std::uint64_t step) { out[i] = run.begin + i + static_cast<std::int64_t>(step); });
  }
};

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

// The reference draw: each element by itself, from the blocks that are its own.
#pragma once

#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/sampling/elements.hpp>
#include <ndarray/engine/sampling/philox.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

/// A run of one element. sampling/standard.hpp describes the members.
struct SingleRun {
  static constexpr std::int64_t capacity = 1;
  static constexpr std::int64_t count = 1;

  Stream stream;
  std::int64_t begin;

  template <class Source, class T>
  Parameter<T> standard(int part, Source source, T* buffer) const {
    using W = Unsigned<sizeof(T)>;
    constexpr std::int64_t half = group_size<T> / 2, per_word = half / group_blocks;
    const std::int64_t index = begin / group_size<T> * group_blocks + begin % half / per_word;
    const auto [first, second] = block_at(stream, position(part, 0, index));
    const std::int64_t shift = begin % per_word * (64 / per_word);
    const auto value = [&] { return source(static_cast<W>(first >> shift), static_cast<W>(second >> shift)); };
    *buffer = begin % group_size<T> < half ? value().first : value().second;
    return {buffer, 1};
  }

  template <class W>
  void blocks(int part, std::int64_t turn, W* /*elements*/, std::int64_t /*listed*/, W* first, W* second) const {
    const Pair<W> block = block_at(stream, position(part, turn, begin));
    *first = block.first;
    *second = block.second;
  }

  template <template <class> class Sampler, class... Parameters>
  void until_accepted(int part, double* out, Parameters... parameters) const {
    Sampler<double> sampler(parameters[0]...);
    std::int64_t turn = 0;
    do {
      Pair<std::uint64_t> bits[Sampler<double>::blocks];
      for (auto& block : bits) block = block_at(stream, position(part, turn++, begin));
      *out = sampler(bits);
    } while (*out == rejected);
  }

  template <class Function, class T, class... Parameters>
  void map(const Function& function, T* out, Parameters... parameters) const {
    *out = function(parameters[0]...);
  }
};

}  // namespace sampling

template <class Distribution, class Out, class... Parameters>
void draw_on(ReferenceEngine /*engine*/, const sampling::Stream& stream, const Distribution& distribution,
             std::int64_t begin, std::int64_t end, Out out, Parameters... parameters) {
  for (std::int64_t i = 0; i < end - begin; ++i)
    distribution(sampling::SingleRun{stream, begin + i}, out + i, (parameters + i)...);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

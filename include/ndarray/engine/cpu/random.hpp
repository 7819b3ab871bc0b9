// The cpu engine's draw: each step of a distribution is a SIMD loop over a tile, and threads share out the tiles.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/reference/random.hpp>
#include <ndarray/loop/threads.hpp>

#include <cstddef>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

inline constexpr std::int64_t tile_size = 256;

/// The blocks at `origin` plus each offset, or with no offsets from there on. It rounds `count` up to whole registers.
template <class W>
NDARRAY_KERNEL void fill_blocks(const Stream stream, W origin, const W* offsets, std::int64_t count, W* firsts,
                                W* seconds) {
  std::int64_t done = 0;
  const auto registers = [&]<std::size_t Count>() NDARRAY_LAMBDA {
    Batch<W> positions[Count];
    Pair<Batch<W>> blocks[Count];
    unroll<Count>([&](auto i) NDARRAY_LAMBDA {
      const Full at{done + i * lanes<W>};
      positions[i] = origin + (offsets ? load(offsets, at) : lane_numbers<Batch<W>>() + static_cast<W>(at.start));
    });
    philox(stream, positions, blocks);
    unroll<Count>([&](auto i) NDARRAY_LAMBDA {
      store(firsts, Full{done + i * lanes<W>}, blocks[i].first);
      store(seconds, Full{done + i * lanes<W>}, blocks[i].second);
    });
  };
  constexpr int at_once = register_bytes == 64 ? 4 : 2;
  for (; done + (at_once - 1) * lanes<W> < count; done += at_once * lanes<W>) registers.template operator()<at_once>();
  for (; done < count; done += lanes<W>) registers.template operator()<1>();
}

/// A run of elements that lie in one tile. sampling/standard.hpp describes the members.
struct TileRun {
  static constexpr std::int64_t capacity = tile_size;

  Stream stream;
  std::int64_t begin;
  std::int64_t count;

  template <class Source, class T>
  NDARRAY_KERNEL Parameter<T> standard(int part, Source source, T* buffer) const {
    using W = std::uint64_t;
    constexpr std::int64_t half = group_size<T> / 2, per_word = half / group_blocks;
    const std::int64_t skipped = begin % group_size<T>;
    const std::int64_t needed = divide_up(skipped + count, group_size<T>) * group_blocks;
    alignas(register_bytes) W firsts[capacity / 2], seconds[capacity / 2];
    fill_blocks<W>(stream, position(part, 0, begin / group_size<T> * group_blocks), nullptr, needed, firsts, seconds);
    for (std::int64_t block = 0; block < needed; block += lanes<W>) {
      const auto values = source(xsimd::bitwise_cast<Unsigned<sizeof(T)>>(load(firsts, Full{block})),
                                 xsimd::bitwise_cast<Unsigned<sizeof(T)>>(load(seconds, Full{block})));
      const std::int64_t start = (block + (block & -group_blocks)) * per_word;
      store(buffer, Full{start}, values.first);
      store(buffer, Full{start + half}, values.second);
    }
    return {buffer + skipped, 1};
  }

  /// `elements` has room for `capacity`, and is padded to whole registers with the first of the run.
  template <class W>
  void blocks(int part, std::int64_t turn, W* elements, std::int64_t listed, W* firsts, W* seconds) const {
    if (const std::int64_t gap = -listed & (lanes<W> - 1); gap > 0) store(elements, Part{listed, gap}, Batch<W>(W{0}));
    fill_blocks(stream, position(part, turn, begin), elements, listed, firsts, seconds);
  }

  /// Each turn packs the elements that are still pending into whole registers.
  template <template <class> class Sampler, class T, class... Parameters>
  NDARRAY_KERNEL void until_accepted(int part, T* out, Parameters... parameters) const {
    using W = std::uint64_t;
    using Lanes = Sampler<Batch<T>>;
    alignas(register_bytes) W pending[capacity], words[Lanes::blocks][2][capacity];
    alignas(register_bytes) T values[capacity];
    for (std::int64_t i = 0; i < count; i += lanes<W>) store(pending, Full{i}, lane_numbers<Batch<W>>() + W(i));
    const bool varies = (parameters.step | ...) != 0;
    auto sampler = prepare<Lanes>(Batch<T>(parameters[0])...);
    for (std::int64_t left = count, turn = 0; left > 0;) {
      for (auto& block : words) blocks(part, turn++, pending, left, block[0], block[1]);
      for (Full at{0}; at.start < left; at.start += lanes<T>) {
        const auto own = [&](Parameter<T> parameter) NDARRAY_LAMBDA {
          return generate<Batch<T>>([&, elements = pending + at.start](std::size_t i)
                                        NDARRAY_LAMBDA { return parameter[static_cast<std::int64_t>(elements[i])]; });
        };
        if (varies) sampler = prepare<Lanes>(own(parameters)...);
        Pair<Batch<W>> bits[Lanes::blocks];
        unroll<Lanes::blocks>([&](auto i) NDARRAY_LAMBDA { bits[i] = {load(words[i][0], at), load(words[i][1], at)}; });
        store(values, at, sampler(bits));
      }
      std::int64_t kept = 0;
      for (std::int64_t i = 0; i < left; ++i) {
        out[pending[kept] = pending[i]] = values[i];
        kept += values[i] <= rejected;
      }
      left = kept;
    }
  }

  template <class Function, class T, class... Parameters>
  NDARRAY_KERNEL void map(const Function function, T* out, Parameters... parameters) const {
    for_each_register<lanes<T>>(count, [&](auto at) NDARRAY_LAMBDA {
      store(out, at, function((parameters.step == 0 ? Batch<T>(*parameters.data) : load(parameters.data, at))...));
    });
  }

 private:
  template <class Lanes, class... Registers>
  NDARRAY_KERNEL static Lanes prepare(Registers... parameters) {
    return Lanes(parameters...);
  }
};

}  // namespace sampling

template <class Distribution, class Out, class... Parameters>
void draw_on(CpuEngine /*engine*/, const sampling::Stream& stream, const Distribution& distribution, std::int64_t begin,
             std::int64_t end, Out out, Parameters... parameters) {
  using sampling::tile_size;
  const std::int64_t first = begin / tile_size;
  parallel_for(divide_up(end, tile_size) - first, threads_for(end - begin, distribution.cost),
               [&](std::int64_t from, std::int64_t to) {
                 for (std::int64_t tile = first + from; tile < first + to; ++tile) {
                   const std::int64_t start = larger(begin, tile * tile_size),
                                      stop = lesser(end, (tile + 1) * tile_size);
                   distribution(sampling::TileRun{stream, start, stop - start}, out + (start - begin),
                                (parameters + (start - begin))...);
                 }
               });
}

}  // namespace nd::detail::inline NDARRAY_TARGET

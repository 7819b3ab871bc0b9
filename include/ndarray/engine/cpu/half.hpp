// Halves in the cpu engine. They have no registers: a chunk is converted to float, and a chunk of results back.
#pragma once

#include <ndarray/engine/cpu/kernel.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

template <class Op, class Indices, class... Args>
  requires(Half<typename Call<Op, Indices, Args...>::value_type> || ... || Half<typename Args::value_type>)
struct Fusion<Call<Op, Indices, Args...>> {
  using F = Call<Op, Indices, Args...>;
  using T = typename F::value_type;
  static constexpr bool numeric = (Number<T> && ... && Fusion<Args>::numeric);
  static constexpr unsigned input_sizes = (unsigned{sizeof(T)} | ... | Fusion<Args>::input_sizes);
  static constexpr bool vectorised = false;
  static constexpr int preferred_width = 0;
  static constexpr int loop_width = scalar_loop;

  static constexpr bool joins(int /*width*/) { return false; }
  static constexpr std::size_t argument_bytes(int width) { return (Fusion<Args>::buffer_bytes(width) + ...); }
  static constexpr std::size_t buffer_bytes(int /*width*/) {
    return chunk_size * sizeof(T) + argument_bytes(scalar_loop);
  }
};

/// One of the types is float, and the other a half.
template <class To, class From>
NDARRAY_KERNEL void convert_floats(const From* __restrict in, To* __restrict out, std::int64_t count) {
  std::int64_t done = 0;
#if defined(__F16C__) && defined(__AVX2__)
  if constexpr (std::same_as<From, Eigen::half>) {
    for (; done + 8 <= count; done += 8) {
      _mm256_storeu_ps(out + done, _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(in + done))));
    }
  } else if constexpr (std::same_as<To, Eigen::half>) {
    for (; done + 8 <= count; done += 8) {
      _mm_storeu_si128(reinterpret_cast<__m128i*>(out + done),
                       _mm256_cvtps_ph(_mm256_loadu_ps(in + done), _MM_FROUND_TO_NEAREST_INT));
    }
  }
#endif
  convert_each(in + done, out + done, count - done, [](From x) { return cast<To>(x); });
}

/// `cast` of at most a chunk, in the same two steps.
template <class To, class From>
NDARRAY_KERNEL void convert_halves(const From* in, To* out, std::int64_t count) {
  if constexpr (std::same_as<To, float> || std::same_as<From, float>) {
    convert_floats(in, out, count);
  } else {
    alignas(64) float middle[chunk_size];
    if constexpr (Half<From>) {
      convert_floats(in, middle, count);
    } else {
      convert_each(in, middle, count, [](From x) { return float_before_half(x); });
    }
    if constexpr (Half<To>) {
      convert_floats(middle, out, count);
    } else {
      convert_each(middle, out, count, [](float x) { return cast<To>(x); });
    }
  }
}

/// The kernel finds this overload through its Chunk.
template <int First, class To, class Arg>
  requires((Half<To> || Half<typename Arg::value_type>) && Arg::inputs > 0)
NDARRAY_STEP void fill(const Call<Cast<To>, std::index_sequence<0>, Arg>& formula, Chunk& chunk, To* out) {
  convert_halves(source<scalar_loop, First>(item<0>(formula.args), chunk).data, out, chunk.count);
}

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

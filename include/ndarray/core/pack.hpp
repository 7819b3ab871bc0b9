// Moving chosen lanes to the front of a register.
#pragma once

#include <ndarray/core/registers.hpp>

#include <array>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

/// For each set of lanes, the order of eight 32-bit words that brings those lanes first: four bits to a word.
template <unsigned Lanes>
inline constexpr auto pack_orders = [] {
  constexpr unsigned words = 8 / Lanes;
  std::array<std::uint32_t, 1U << Lanes> orders{};
  for (unsigned bits = 0; bits < orders.size(); ++bits) {
    unsigned place = 0;
    for (const unsigned chosen : {1U, 0U}) {
      for (unsigned word = 0; word < 8; ++word) {
        if (((bits >> (word / words)) & 1U) == chosen) orders[bits] |= word << (4 * place++);
      }
    }
  }
  return orders;
}();

/// The lanes whose bit is set, in order. Except on AVX-512, the others follow in order. `bits` has no other bit set.
template <class T>
  requires(sizeof(T) == 4 || sizeof(T) == 8)
NDARRAY_STEP Batch<T> pack(Batch<T> values, std::uint64_t bits) {
#if defined(__AVX512BW__)
  const __m512i words = xsimd::bitwise_cast<std::uint32_t>(values);
  return xsimd::bitwise_cast<T>(
      Batch<std::uint32_t>(sizeof(T) == 4 ? _mm512_mask_compress_epi32(words, static_cast<__mmask16>(bits), words)
                                          : _mm512_mask_compress_epi64(words, static_cast<__mmask8>(bits), words)));
#elif defined(__AVX2__)
  const __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32(static_cast<int>(pack_orders<Batch<T>::size>[bits])),
                                          _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
  return xsimd::bitwise_cast<T>(
      Batch<std::uint32_t>(_mm256_permutevar8x32_epi32(xsimd::bitwise_cast<std::uint32_t>(values), order)));
#else
  constexpr unsigned count = Batch<T>::size;
  T from[count];
  values.store_unaligned(from);
  const std::uint32_t order = pack_orders<count>[bits];
  return generate<Batch<T> >([&](std::size_t i)
                                 NDARRAY_LAMBDA { return from[((order >> (32 / count * i)) & 7U) * count / 8]; });
#endif
}

}  // namespace nd::detail::inline NDARRAY_TARGET

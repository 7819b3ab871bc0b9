// Moving the lanes of registers to places that are known only at run time.
#pragma once

#include <ndarray/core/batch.hpp>

#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {

#ifdef __SSSE3__

/// The widest register whose lanes one instruction can permute.
#if defined(__AVX512VBMI__)
template <class Word>
using PermuteBatch = Batch<Word>;
#elif defined(__AVX512BW__)
template <class Word>
using PermuteBatch = xsimd::batch<Word, std::conditional_t<(sizeof(Word) > 1), Arch, xsimd::ssse3>>;
#else
template <class Word>
using PermuteBatch =
    xsimd::batch<Word, std::conditional_t<(register_bytes > 16 && sizeof(Word) > 2), Arch, xsimd::ssse3>>;
#endif

/// Lane i is lane `indices[i]` of `low` and `high` laid end to end, or any lane if that is past their end.
template <class Word, class A, class Line = xsimd::batch<Word, A>>
NDARRAY_STEP Line permute(const xsimd::batch<Word, A>& low, const Line& high, const Line& indices) {
  if constexpr (sizeof(Line) < 64) {
    const Line width(static_cast<Word>(Line::size));
    const Line within = indices & (width - Word{1});
    return xsimd::select(indices < width, xsimd::swizzle(low, within), xsimd::swizzle(high, within));
  } else if constexpr (sizeof(Word) == 1) {
    return _mm512_permutex2var_epi8(low, indices, high);
  } else if constexpr (sizeof(Word) == 2) {
    return _mm512_permutex2var_epi16(low, indices, high);
  } else if constexpr (sizeof(Word) == 4) {
    return _mm512_permutex2var_epi32(low, indices, high);
  } else {
    return _mm512_permutex2var_epi64(low, indices, high);
  }
}

#endif

}  // namespace nd::detail::inline NDARRAY_TARGET

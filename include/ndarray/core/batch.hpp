// The SIMD register types of this build.
#pragma once

#include <ndarray/core/config.hpp>

// g++ 12 warns about the deliberately undefined registers in its own AVX-512 intrinsics, wherever they are inlined.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop
#else
#include <xsimd/xsimd.hpp>
#endif

namespace nd::detail::inline NDARRAY_TARGET {

// xsimd would prefer AVX-512 without BW, which has no byte and word operations, or AVX-VNNI, which leaves out FMA.
#if defined(__AVX2__) && defined(__FMA__) && !defined(__AVX512BW__)
using Arch = xsimd::fma3<xsimd::avx2>;
#elif defined(__AVX2__) && !defined(__AVX512BW__)
using Arch = xsimd::avx2;
#else
using Arch = xsimd::default_arch;
#endif

template <class T>
using Batch = xsimd::batch<T, Arch>;

template <class T>
using Mask = xsimd::batch_bool<T, Arch>;

inline constexpr int register_bytes = sizeof(Batch<float>);

}  // namespace nd::detail::inline NDARRAY_TARGET

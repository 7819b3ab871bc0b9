// The SIMD register types of this build.
#pragma once

#include <ndarray/core/config.hpp>

#include <xsimd/xsimd.hpp>

namespace nd::detail::inline NDARRAY_TARGET {

// AVX-512 without the BW extension has no byte and word operations, so AVX2 serves it better.
#if defined(__AVX512F__) && !defined(__AVX512BW__)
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

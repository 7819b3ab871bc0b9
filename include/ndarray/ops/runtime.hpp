// What this file was compiled to run on.
#pragma once

#include <ndarray/core/batch.hpp>
#include <ndarray/engine/engines.hpp>

namespace nd::inline NDARRAY_TARGET {

/// The SIMD instruction set of the kernels, such as "sse2" or "fma3+avx2". The compiler's flags choose it.
[[nodiscard]] constexpr const char* instruction_set() { return detail::Arch::name(); }

/// "cpu", or "reference" where NDARRAY_ENGINE_REFERENCE is defined.
[[nodiscard]] constexpr const char* engine_name() { return detail::DefaultEngine::name; }

}  // namespace nd::inline NDARRAY_TARGET

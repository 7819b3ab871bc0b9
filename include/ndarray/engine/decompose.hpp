// ArrayEx, the seam between meaning and machine: decompositions of stacks of matrices.
#pragma once

#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/problems.hpp>

// Only the chosen engine is parsed.
#if defined(NDARRAY_ENGINE_REFERENCE)
#include <ndarray/engine/eigen/factor.hpp>
#include <ndarray/engine/eigen/spectral.hpp>
#elif defined(NDARRAY_USE_BLAS)
#include <ndarray/engine/cpu/decompose.hpp>
#include <ndarray/engine/vendor/lapack_factor.hpp>
#include <ndarray/engine/vendor/lapack_spectral.hpp>
#else
#include <ndarray/engine/cpu/decompose.hpp>
#include <ndarray/engine/cpu/eigenvectors.hpp>
#include <ndarray/engine/cpu/spectral.hpp>
#include <ndarray/engine/cpu/triangular.hpp>
#endif

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

#if defined(NDARRAY_ENGINE_REFERENCE)

template <class Problem>
bool decompose_on(ReferenceEngine /*engine*/, const Problem& problem) {
  return eigen::decompose(problem, 0, problem.a.size());
}

#elif defined(NDARRAY_USE_BLAS)

/// LAPACK gets one matrix after another, since it has threads of its own and need not be safe to call from ours.
template <class Problem>
bool decompose_on(VendorEngine /*engine*/, const Problem& problem) {
  return cpu::small_or(problem, [&] { return lapack::decompose(problem); });
}

#else

template <class Problem>
bool decompose_on(CpuEngine /*engine*/, const Problem& problem) {
  return cpu::small_or(problem, [&] {
    return cpu::share_out(problem, 1, [&](std::int64_t index) { return blocked::decompose(problem, index); });
  });
}

#endif

namespace ArrayEx {

/// Takes any of the problems of problems.hpp, and returns false if it fails for some matrix.
template <class Engine = DefaultEngine, class Problem>
[[nodiscard]] bool decompose(const Problem& problem) {
  return decompose_on(Engine(), problem);
}

}  // namespace ArrayEx

}  // namespace nd::detail::inline NDARRAY_TARGET

// ArrayEx, the seam between meaning and machine: decompositions of stacks of matrices.
#pragma once

#include <ndarray/engine/cpu/decompose.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/problems.hpp>

// With LAPACK, Eigen's decompositions are not even parsed.
#if defined(NDARRAY_USE_BLAS) && !defined(NDARRAY_ENGINE_REFERENCE)
#include <ndarray/engine/vendor/lapack_factor.hpp>
#include <ndarray/engine/vendor/lapack_spectral.hpp>
#else
#include <ndarray/engine/eigen/factor.hpp>
#include <ndarray/engine/eigen/spectral.hpp>
#endif

#include <concepts>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

#if defined(NDARRAY_USE_BLAS) && !defined(NDARRAY_ENGINE_REFERENCE)

/// One matrix after another, since LAPACK has threads of its own and need not be safe to call from ours.
template <class Problem>
bool decompose_on(VendorEngine /*engine*/, const Problem& problem) {
  return lapack::decompose(problem);
}

#else

template <class Problem>
bool decompose_on(ReferenceEngine /*engine*/, const Problem& problem) {
  return eigen::decompose(problem, 0, problem.a.size());
}

template <class Problem>
bool decompose_on(CpuEngine /*engine*/, const Problem& problem) {
  return cpu::share_out(problem, 1,
                        [&](std::int64_t begin, std::int64_t end) { return eigen::decompose(problem, begin, end); });
}

#endif

namespace ArrayEx {

/// Takes any of the problems of problems.hpp, and returns false if it fails for some matrix.
template <class Engine = DefaultEngine, class Problem>
[[nodiscard]] bool decompose(const Problem& problem) {
  if constexpr (std::derived_from<Engine, CpuEngine> && cpu::HasSmallPath<Problem>) {
    if (cpu::is_small(problem)) return cpu::decompose_small(problem);
  }
  return decompose_on(Engine(), problem);
}

}  // namespace ArrayEx

}  // namespace nd::detail::inline NDARRAY_TARGET

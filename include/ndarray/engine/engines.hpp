// The engines, as tags. A primitive is overloaded on them, so an engine inherits whatever it does not override.
#pragma once

#include <ndarray/core/config.hpp>

namespace nd::detail::inline NDARRAY_TARGET {

struct ReferenceEngine {
  static constexpr const char* name = "reference";
};

struct CpuEngine : ReferenceEngine {
  static constexpr const char* name = "cpu";
};

/// Large products and decompositions go to BLAS and LAPACK.
struct VendorEngine : CpuEngine {
  static constexpr const char* name = "vendor";
};

#if defined(NDARRAY_ENGINE_REFERENCE)
using DefaultEngine = ReferenceEngine;
#elif defined(NDARRAY_USE_BLAS)
using DefaultEngine = VendorEngine;
#else
using DefaultEngine = CpuEngine;
#endif

}  // namespace nd::detail::inline NDARRAY_TARGET

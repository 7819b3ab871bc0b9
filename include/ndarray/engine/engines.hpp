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

#ifdef NDARRAY_ENGINE_REFERENCE
using DefaultEngine = ReferenceEngine;
#else
using DefaultEngine = CpuEngine;
#endif

}  // namespace nd::detail::inline NDARRAY_TARGET

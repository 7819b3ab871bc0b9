// float16 and bfloat16 elements, on Eigen's types. Each operation computes in float and rounds once.
#pragma once

#include <ndarray/engine/cpu/half.hpp>
#include <ndarray/ndarray.hpp>

// After the library, which silences g++ 12's warnings about its own intrinsics when it first includes them.
#include <Eigen/Core>

namespace nd {

using float16 = Eigen::half;
using bfloat16 = Eigen::bfloat16;

inline namespace NDARRAY_TARGET {

/// The values are computed in double.
template <Half T, RealNumber Start, RealNumber Stop, RealNumber Step = int>
[[nodiscard]] auto arange(Start start, Stop stop, Step step = 1) {
  return nd::eval(nd::astype<T>(nd::arange<double>(start, stop, step)));
}

template <Half T, RealNumber Stop>
[[nodiscard]] auto arange(Stop stop) {
  return nd::arange<T>(0, stop);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

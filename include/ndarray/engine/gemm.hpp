// ArrayEx, the seam between meaning and machine: products of matrices.
#pragma once

#include <ndarray/engine/cpu/gemm.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/engine/reference/gemm.hpp>
#include <ndarray/engine/vendor/gemm.hpp>

#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {

/// What products are computed in.
template <class T>
concept GemmElement = Floating<T> || Complex<T> || (Integer<T> && sizeof(T) >= 4);

namespace ArrayEx {

template <class Engine = DefaultEngine, GemmElement T>
void gemm(const Gemms<T>& gemms) {
  gemm_on(Engine(), gemms);
}

/// c = a @ b. No extent is zero. The rows of `c` are contiguous, and it overlaps neither factor.
template <class Engine = DefaultEngine, GemmElement T>
void gemm(const std::type_identity_t<Matrix<const T>>& a, const std::type_identity_t<Matrix<const T>>& b,
          const Matrix<T>& c) {
  gemm_on(Engine(), Gemms<T>{{a, {}}, {b, {}}, {c, {}}});
}

}  // namespace ArrayEx

}  // namespace nd::detail::inline NDARRAY_TARGET

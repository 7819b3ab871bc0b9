// The cpu engine's elementwise loop, for formulas over numbers.
#pragma once

#include <ndarray/engine/cpu/kernel.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/loop/map.hpp>

#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

template <class F>
constexpr Kernel kernel_for() {
  if constexpr (IsCall<F>) return kernel<F>;
  return nullptr;
}

template <class F, class Out>
inline constexpr Program program{kernel_for<F>(), copy_routine<Fusion<F>::input_sizes | sizeof(Out)>, F::inputs,
                                 sizeof(typename F::value_type)};

template <class F>
NDARRAY_INLINE int thread_cost(const F& formula) {
  return formula.parallel() ? F::cost + 1 : 0;
}

}  // namespace cpu

template <class F>
  requires cpu::Fusion<F>::numeric
NDARRAY_INLINE void map_on(CpuEngine /*engine*/, const F& formula, const Operand* operands) {
  run_map({cpu::program<F, typename F::value_type>, &formula, operands, cpu::thread_cost(formula), false});
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The cpu engine's reductions: a formula's kernel feeds tiles to a reducer, so the input is never stored whole.
#pragma once

#include <ndarray/engine/cpu/fused_fold.hpp>
#include <ndarray/engine/cpu/index_reducers.hpp>
#include <ndarray/engine/cpu/map.hpp>
#include <ndarray/engine/cpu/reducers.hpp>
#include <ndarray/engine/cpu/variance_reducer.hpp>
#include <ndarray/loop/reduce.hpp>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// To a minimum or a maximum, truth values are the bytes 0 and 1.
template <class Kind, class T>
using ReduceFor =
    Reduce<Kind, std::conditional_t<std::same_as<T, bool> && !std::same_as<Kind, CountTrue>, std::uint8_t, T>>;

}  // namespace cpu

template <class Kind, class F, class T = typename F::value_type>
  requires cpu::Fusion<F>::numeric && requires { cpu::ReduceFor<Kind, T>::reducer; }
NDARRAY_STEP void reduce_on(CpuEngine /*engine*/, Kind /*kind*/, const F& formula, const Operand* operands,
                            const Shape& shape) {
  const Program& program = cpu::program<F, typename Kind::template Result<T>>;
  run_reduction({program, &formula, operands, cpu::thread_cost(formula), true}, cpu::ReduceFor<Kind, T>::reducer,
                cpu::Fused<Kind, F>::reducer, shape);
}

}  // namespace nd::detail::inline NDARRAY_TARGET

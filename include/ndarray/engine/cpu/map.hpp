// The cpu engine's elementwise loop, for formulas over numbers.
#pragma once

#include <ndarray/engine/cpu/kernel.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/loop/map.hpp>

#include <complex>
#include <cstdint>
#include <cstring>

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

/// The call with its costly arguments, at any depth, read as inputs. Clears `valid` unless they all are hoisted.
template <class Op, std::size_t... I, class... Args>
NDARRAY_STEP auto without_hoisted(const Call<Op, std::index_sequence<I...>, Args...>& call, bool& valid) {
  const auto argument = [&]<class F>(const F& formula) NDARRAY_LAMBDA {
    if constexpr (!F::any_hoistable) {
      return formula;
    } else if constexpr (F::hoistable) {
      valid = valid && formula.hoisted;
      return Input<typename F::value_type, F::inputs>();
    } else {
      return without_hoisted(formula, valid);
    }
  };
  return Apply<Op, decltype(argument(item<I>(call.args)))...>{call.op, {{argument(item<I>(call.args))}...}};
}

template <class F>
NDARRAY_STEP int thread_cost(const F& formula) {
  return formula.parallel() ? F::cost + 1 : 0;
}

}  // namespace cpu

template <class F>
  requires cpu::Fusion<F>::numeric
NDARRAY_STEP void map_on(CpuEngine /*engine*/, const F& formula, const Operand* operands) {
  if constexpr (requires { requires F::any_hoistable && !F::hoistable && !F::opaque && F::inputs > 1; }) {
    bool all_hoisted = true;
    const auto rest = cpu::without_hoisted(formula, all_hoisted);
    if (all_hoisted) return map_on(CpuEngine(), rest, operands);
  }
  run_map({cpu::program<F, typename F::value_type>, &formula, operands, cpu::thread_cost(formula), false});
}

/// For a call whose result does not depend on its input, and is one byte repeated: the input need not be read.
template <class Op, Number T>
  requires(Op::template ignores<T>)
void map_on(CpuEngine /*engine*/, const Call<Op, std::index_sequence<0>, Input<T>>& formula, const Operand* operands) {
  using F = Apply<Op, Input<T>>;
  const Operand& out = operands[1];
  if (!out.layout->contiguous())
    return run_map({cpu::program<F, typename F::value_type>, &formula, operands, 1, false});
  std::memset(out.data, static_cast<int>(Op()(T())), static_cast<std::size_t>(out.layout->size() * out.itemsize));
}

/// A conversion of complex numbers to another width takes their real parts first, so that both steps vectorise.
template <lane::Reals To, Floating T>
  requires(!std::same_as<To, T>)
void map_on(CpuEngine engine, const Call<Cast<To>, std::index_sequence<0>, Input<std::complex<T>>>& formula,
            const Operand* operands) {
  const Cast<T> real;
  using Parts = Apply<Cast<T>, Input<std::complex<T>>>;
  map_on(engine, Apply<Cast<To>, Parts>{formula.op, {{Parts{&real, {}}}}}, operands);
}

template <IsCall F>
  requires cpu::Fusion<F>::numeric
NDARRAY_INLINE void map_small_on(CpuEngine /*engine*/, const F& formula, const Operand* operands) {
  Stream streams[unsigned{F::inputs}];
  unroll<F::inputs>([&](auto i) NDARRAY_LAMBDA { streams[i] = {operands[i].data, every_element}; });
  cpu::kernel<F>(&formula, streams, operands[F::inputs].data, operands[F::inputs].layout->size());
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The contiguous kernel of a formula: the only loop that is compiled for each expression.
#pragma once

#include <ndarray/core/registers.hpp>
#include <ndarray/engine/cpu/fusion.hpp>
#include <ndarray/loop/operand.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

// Sources give the values at a position: an index in a scalar loop, and otherwise a Full or a Part of a register.

/// A position at which inputs apply their masks.
template <class At>
struct Masked : At {};

/// Reads elements T, as values To.
template <class T, int Width, class To = T>
struct MemorySource {
  const T* data;
  std::int64_t mask = every_element;

  template <class At>
  NDARRAY_STEP auto operator()(At at) const {
    if constexpr (Width == scalar_loop) {
      return data[at];
    } else if constexpr (std::same_as<T, bool>) {
      return load_mask<Unsigned<Width>>(data, at);
    } else if constexpr (std::same_as<T, To>) {
      return load(data, at);
    } else {
      return load_widened<To>(data, at);
    }
  }

  template <class At>
  NDARRAY_STEP auto operator()(Masked<At> at) const {
    at.start &= mask;
    return (*this)(static_cast<At>(at));
  }
};

/// The elements that a kernel is working on, and the buffer space that is still free.
struct Chunk {
  const Stream* inputs;
  std::int64_t start;
  std::int64_t count;
  char* buffers;

  template <class T, int Width, class To = T>
  [[nodiscard]] NDARRAY_STEP MemorySource<T, Width, To> input(int number) const {
    return {reinterpret_cast<const T*>(inputs[number].data) + (start & inputs[number].mask), inputs[number].mask};
  }
};

template <class V>
struct ConstantSource {
  V value;
  template <class At>
  NDARRAY_STEP V operator()(At /*at*/) const {
    return value;
  }
};

template <class F, int Width, class Indices, class... Sources>
struct CallSource;

template <class F, int Width, std::size_t... I, class... Sources>
struct CallSource<F, Width, std::index_sequence<I...>, Sources...> : Slot<I, Sources>... {
  using T = typename F::value_type;
  decltype(F::op) op;

  template <class At>
  NDARRAY_STEP auto operator()(At at) const {
    if constexpr (std::same_as<T, bool> && Width != scalar_loop) {
      return xsimd::batch_bool_cast<Unsigned<Width>>((*op)(this->Slot<I, Sources>::item(at)...));
    } else {
      return (*op)(this->Slot<I, Sources>::item(at)...);
    }
  }
};

template <int Width, int First, class F>
NDARRAY_STEP auto source(const F& formula, Chunk& chunk);

/// The source that computes a call, whose inputs start at number First, from the sources of its arguments.
template <int Width, int First, class Op, std::size_t... I, class... Args, class F = Apply<Op, Args...>>
NDARRAY_STEP auto call_source(const Call<Op, std::index_sequence<I...>, Args...>& formula, Chunk& chunk) {
  using Source = CallSource<F, Width, std::index_sequence<I...>,
                            decltype(source<Width, First + F::template offset<I>>(item<I>(formula.args), chunk))...>;
  return Source{{source<Width, First + F::template offset<I>>(item<I>(formula.args), chunk)}..., formula.op};
}

template <int Width, int First, class To, class From>
  requires widens<Apply<Cast<To>, Input<From>>>
NDARRAY_STEP auto call_source(const Call<Cast<To>, std::index_sequence<0>, Input<From>>& /*formula*/, Chunk& chunk) {
  return chunk.input<From, Width, To>(First);
}

template <int First, class F>
NDARRAY_STEP void fill(const F& formula, Chunk& chunk, typename F::value_type* out) {
  constexpr int width = Fusion<F>::loop_width;
  const auto values = call_source<width, First>(formula, chunk);
  if constexpr (width != scalar_loop) {
    for_each_register<register_bytes / width>(chunk.count, [&](auto at) NDARRAY_LAMBDA { store(out, at, values(at)); });
  } else {
    if constexpr (!F::hoistable) {
      // g++ -O2 vectorises only a loop of fixed length with no possible overlap. This one serves conversions.
      if (chunk.count == chunk_size) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#endif
        for (std::int64_t i = 0; i < chunk_size; ++i) out[i] = values(i);
        return;
      }
    }
    for (std::int64_t i = 0; i < chunk.count; ++i) out[i] = values(i);
  }
}

template <int Width, int First, class F>
NDARRAY_STEP auto source(const F& formula, Chunk& chunk) {
  using T = typename F::value_type;
  if constexpr (IsInput<F>) {
    return chunk.input<T, Width>(First);
  } else if constexpr (std::same_as<F, Constant<T>>) {
    if constexpr (Width == scalar_loop) {
      return ConstantSource<T>{formula.value};
    } else {
      return ConstantSource<Lanes<T, Width>>{Lanes<T, Width>(formula.value)};
    }
  } else if constexpr (Fusion<F>::joins(Width)) {
    return call_source<Width, First>(formula, chunk);
  } else {
    T* buffer = reinterpret_cast<T*>(chunk.buffers);
    chunk.buffers += chunk_size * sizeof(T);
    if (F::hoistable && formula.hoisted) return chunk.input<T, Width>(First);
    fill<First>(formula, chunk, buffer);
    return MemorySource<T, Width>{buffer};
  }
}

/// A formula that needs no buffers is one flat loop, since short inner loops cost more than cheap arithmetic does.
template <class F>
NDARRAY_STEP void fill_all(const F& formula, const Stream* inputs, typename F::value_type* out, std::int64_t count) {
  constexpr std::int64_t step = register_bytes / Fusion<F>::loop_width;
  Chunk all{inputs, 0, count, nullptr};
  const auto values = call_source<Fusion<F>::loop_width, 0>(formula, all);
  Full at{0};
  if constexpr (F::inputs > 1) {
    std::int64_t unmasked = count;
    unroll<F::inputs>([&](auto i) NDARRAY_LAMBDA { unmasked &= inputs[i].mask; });
    for (; at.start + step <= unmasked; at.start += step) store(out, at, values(at));
  }
  for (; at.start + step <= count; at.start += step) store(out, at, values(Masked<Full>{at}));
  if (const Part rest{at.start, count - at.start}; rest.count > 0) store(out, rest, values(Masked<Part>{rest}));
}

template <class F>
NDARRAY_KERNEL void kernel(const void* erased, const Stream* inputs, char* out, std::int64_t count) {
  const F formula = *static_cast<const F*>(erased);  // A copy, which no store can change.
  constexpr std::size_t bytes = Fusion<F>::argument_bytes(Fusion<F>::loop_width);
  auto* values = reinterpret_cast<typename F::value_type*>(out);
  if constexpr (bytes == 0 && Fusion<F>::loop_width != scalar_loop) {
    fill_all(formula, inputs, values, count);
  } else {
    alignas(64) char buffers[bytes + 1];
    for (std::int64_t start = 0; start < count; start += chunk_size) {
      Chunk chunk{inputs, start, lesser(chunk_size, count - start), buffers};
      fill<0>(formula, chunk, values + start);
    }
  }
}

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

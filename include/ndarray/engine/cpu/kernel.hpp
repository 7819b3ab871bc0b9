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

/// The elements that a kernel is working on, and the buffer space that is still free.
struct Chunk {
  const char* const* inputs;
  std::int64_t start;
  std::int64_t count;
  char* buffers;

  template <class T>
  [[nodiscard]] NDARRAY_INLINE const T* input(int number) const {
    return reinterpret_cast<const T*>(inputs[number]) + start;
  }
};

// Sources give the values at a position: an index in a scalar loop, and otherwise a Full or a Part of a register.

template <class T, int Width>
struct MemorySource {
  const T* data;
  template <class At>
  NDARRAY_INLINE auto operator()(At at) const {
    if constexpr (Width == scalar_loop) {
      return data[at];
    } else if constexpr (std::same_as<T, bool>) {
      return load_mask<Unsigned<Width>>(data, at);
    } else {
      return load(data, at);
    }
  }
};

template <class V>
struct ConstantSource {
  V value;
  template <class At>
  NDARRAY_INLINE V operator()(At /*at*/) const {
    return value;
  }
};

template <class F, int Width, class Indices, class... Sources>
struct CallSource;

template <class F, int Width, std::size_t... I, class... Sources>
struct CallSource<F, Width, std::index_sequence<I...>, Sources...> : Slot<I, Sources>... {
  using T = typename F::value_type;
  decltype(F::op) op;
  const T* hoisted;

  template <class At>
  NDARRAY_INLINE auto operator()(At at) const {
    if constexpr (F::hoistable && Width != scalar_loop) {
      if (hoisted != nullptr) return MemorySource<T, Width>{hoisted}(at);
    }
    if constexpr (std::same_as<T, bool> && Width != scalar_loop) {
      return xsimd::batch_bool_cast<Unsigned<Width>>((*op)(this->Slot<I, Sources>::item(at)...));
    } else {
      return (*op)(this->Slot<I, Sources>::item(at)...);
    }
  }
};

template <int Width, int First, class F>
NDARRAY_INLINE auto source(const F& formula, Chunk& chunk);

/// The source that computes a call, whose inputs start at number First, from the sources of its arguments.
template <int Width, int First, class Op, std::size_t... I, class... Args, class F = Apply<Op, Args...>>
NDARRAY_INLINE auto call_source(const Call<Op, std::index_sequence<I...>, Args...>& formula, Chunk& chunk) {
  using Source = CallSource<F, Width, std::index_sequence<I...>,
                            decltype(source<Width, First + F::template offset<I>>(item<I>(formula.args), chunk))...>;
  const bool hoisted = F::hoistable && formula.hoisted;
  Chunk arguments{chunk.inputs, hoisted ? 0 : chunk.start, hoisted ? 0 : chunk.count, chunk.buffers};
  chunk.buffers += Fusion<F>::argument_bytes(Width);
  return Source{{source<Width, First + F::template offset<I>>(item<I>(formula.args), arguments)}...,
                formula.op,
                hoisted ? chunk.input<typename F::value_type>(First) : nullptr};
}

template <int First, class F>
NDARRAY_INLINE void fill(const F& formula, Chunk& chunk, typename F::value_type* out) {
  constexpr int width = Fusion<F>::loop_width;
  const auto values = call_source<width, First>(formula, chunk);
  if constexpr (width != scalar_loop) {
    for_each_register<register_bytes / width>(chunk.count,
                                              [&](auto at) NDARRAY_INLINE_LAMBDA { store(out, at, values(at)); });
  } else {
    std::int64_t i = 0;
    if constexpr (!F::hoistable) {
      // g++ -O2 vectorises only a loop of fixed length with no possible overlap. This one serves conversions.
      for (; i + 64 <= chunk.count; i += 64) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#endif
        for (std::int64_t j = 0; j < 64; ++j) out[i + j] = values(i + j);
      }
    }
    for (; i < chunk.count; ++i) out[i] = values(i);
  }
}

template <int Width, int First, class F>
NDARRAY_INLINE auto source(const F& formula, Chunk& chunk) {
  using T = typename F::value_type;
  if constexpr (std::same_as<F, Input<T>>) {
    return MemorySource<T, Width>{chunk.input<T>(First)};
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
    if (F::hoistable && formula.hoisted) return MemorySource<T, Width>{chunk.input<T>(First)};
    fill<First>(formula, chunk, buffer);
    return MemorySource<T, Width>{buffer};
  }
}

template <class F>
NDARRAY_NOINLINE void kernel(const void* erased, const char* const* inputs, char* out, std::int64_t count) {
  const F& formula = *static_cast<const F*>(erased);
  auto* values = reinterpret_cast<typename F::value_type*>(out);
  constexpr std::size_t bytes = Fusion<F>::argument_bytes(Fusion<F>::loop_width);
  if constexpr (bytes == 0) {
    Chunk all{inputs, 0, count, nullptr};
    fill<0>(formula, all, values);
  } else {
    alignas(64) char buffers[bytes];
    for (std::int64_t start = 0; start < count; start += chunk_size) {
      Chunk chunk{inputs, start, lesser(chunk_size, count - start), buffers};
      fill<0>(formula, chunk, values + start);
    }
  }
}

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET

// An array as a DLPack tensor.
#pragma once

#include <dlpack/dlpack.h>
#include <ndarray/array/evaluate.hpp>
#include <ndarray/interop/dlpack_types.hpp>
#include <ndarray/io/any_array.hpp>
#include <ndarray/io/block_reader.hpp>
#include <ndarray/io/blocks.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace nd {

struct DLPackOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// Hands over a writable copy in C order.
  bool copy = false;
  /// Says that the consumer takes reversed views. NumPy does, and PyTorch ends the process.
  bool negative_strides = false;
};

namespace detail {

template <class Managed>
struct ExportedTensor {
  Hold hold;
  Shape shape;
  Shape strides;
  Managed managed{};  // NOLINT(bugprone-invalid-enum-default-initialization): export_tensor sets the device.
};

/// Some consumers tell contiguity by the strides alone, so those that move nowhere get ordinary values.
inline Shape tensor_strides(const Layout& layout, bool allow_negative) {
  if (layout.contiguous()) return Layout(layout.shape(), Order::C).strides();
  Shape strides = layout.strides();
  for (int axis = 0; axis < layout.rank(); ++axis) {
    if (layout.extent(axis) == 1) strides[axis] = 1;
    if (strides[axis] < 0 && !allow_negative) {
      fail<ValueError>({"to_dlpack: strides ", layout.strides(),
                        " are negative, on which PyTorch ends the process: pass {.copy = true}, or "
                        "{.negative_strides = true} for a consumer that takes them"});
    }
  }
  return strides;
}

template <class Managed>
Managed* export_tensor(const Window& window, DType type, std::uint64_t flags, const DLPackOptions& options) {
  if (!Versioned<Managed> && (flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0) {
    fail<ValueError>(
        {"to_dlpack: these elements are read-only, which a DLManagedTensor cannot say: pass "
         "{.copy = true}, or ask for a DLManagedTensorVersioned"});
  }
  const Layout& layout = window.layout;
  auto* const exported =
      new ExportedTensor<Managed>{window.hold, layout.shape(), tensor_strides(layout, options.negative_strides)};
  Managed& managed = exported->managed;
  managed.dl_tensor = {.data = layout.size() > 0 ? window.data : nullptr,
                       .device = {kDLCPU, 0},
                       .ndim = layout.rank(),
                       .dtype = dlpack_type(type),
                       .shape = exported->shape.data(),
                       .strides = exported->strides.data(),
                       .byte_offset = 0};
  managed.manager_ctx = exported;
  managed.deleter = [](Managed* self) { delete static_cast<ExportedTensor<Managed>*>(self->manager_ctx); };
  if constexpr (Versioned<Managed>) {
    managed.version = {DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION};
    managed.flags = flags;
  }
  return &managed;
}

inline namespace NDARRAY_TARGET {

/// A copy in C order, whatever the type of number.
template <class = void>
Window copy_of_numbers(const Window& window, std::int64_t itemsize) {
  const Hold hold(new_buffer("to_dlpack", window.layout.shape(), Order::C, static_cast<std::size_t>(itemsize), false));
  BlockReader<ElementBlocks>(window.data, window.layout, itemsize)
      .read(static_cast<char*>(hold->data), window.layout.size() * itemsize);
  return {hold, hold->data, Layout(hold->layout)};
}

}  // namespace NDARRAY_TARGET
}  // namespace detail

inline namespace NDARRAY_TARGET {

/// A tensor that shares the elements, and keeps them alive until its deleter is called: once, by whoever consumes it,
/// on any thread. Const elements are marked read-only. An expression is computed.
template <detail::ManagedTensor Managed = DLManagedTensorVersioned, ArrayLike X>
[[nodiscard]] Managed* to_dlpack(X&& x, const DLPackOptions& options = {}) {
  using namespace detail;
  using T = ElementOf<X>;
  static_assert(Number<T>, "DLPack has only numbers for elements");
  constexpr DType type = dtype_of<std::conditional_t<Number<T>, T, bool>>;
  if constexpr (Stored<X>) {
    if (!options.copy)
      return export_tensor<Managed>(window_of(x), type, Writable<X> ? 0 : DLPACK_FLAG_BITMASK_READ_ONLY, options);
  }
  return export_tensor<Managed>(window_of(evaluate<T>(std::forward<X>(x))), type, DLPACK_FLAG_BITMASK_IS_COPIED,
                                options);
}

template <detail::ManagedTensor Managed = DLManagedTensorVersioned, std::same_as<AnyArray> X>
[[nodiscard]] Managed* to_dlpack(const X& x, const DLPackOptions& options = {}) {
  using namespace detail;
  const DType type = x.dtype();
  if (kind(type) == Kind::other)
    fail<ValueError>({"to_dlpack: the array holds ", dtype_name(type), ", and DLPack has only numbers for elements"});
  const Window& window = Access::window(x);
  if (!options.copy) return export_tensor<Managed>(window, type, DLPACK_FLAG_BITMASK_READ_ONLY, options);
  return export_tensor<Managed>(copy_of_numbers(window, item_bytes(type)), type, DLPACK_FLAG_BITMASK_IS_COPIED,
                                options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

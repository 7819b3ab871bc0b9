// A DLPack tensor as a view.
#pragma once

#include <dlpack/dlpack.h>
#include <ndarray/array/borrow.hpp>
#include <ndarray/array/foreign.hpp>
#include <ndarray/interop/dlpack_types.hpp>
#include <ndarray/io/any_array.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

namespace nd {
namespace detail {

struct ImportedTensor {
  Window window;
  DType type;
  bool read_only = false;
};

inline Layout tensor_layout(const DLTensor& tensor, std::size_t itemsize) {
  if (tensor.ndim < 0 || tensor.ndim > max_rank)
    fail<ShapeError>({"from_dlpack: the tensor has ", tensor.ndim, " axes, and an array has 0 to ", max_rank});
  if (tensor.ndim > 0 && tensor.shape == nullptr)
    fail<ShapeError>({"from_dlpack: the tensor has ", tensor.ndim, " axes, but its shape is null"});
  const auto rank = static_cast<std::size_t>(tensor.ndim);
  const Shape shape = std::span(tensor.shape, rank);
  if (tensor.strides != nullptr) return foreign_layout("from_dlpack", shape, std::span(tensor.strides, rank), itemsize);
  // Before version 1.2, that means C order.
  checked_size("from_dlpack", shape, itemsize);
  return {shape, Order::C};
}

inline ImportedTensor import_tensor(const Hold& owner, const DLTensor& tensor) {
  const DLDeviceType device = tensor.device.device_type;
  if (device != kDLCPU && device != kDLCUDAHost && device != kDLROCMHost && device != kDLCUDAManaged) {
    fail<ValueError>({"from_dlpack: the tensor is on a device of type ", static_cast<int>(device),
                      ", whose memory the CPU cannot read: move it to the CPU first"});
  }
  const DType type = dtype_from_dlpack(tensor.dtype);
  Layout layout = tensor_layout(tensor, static_cast<std::size_t>(item_bytes(type)));
  require_elements("from_dlpack", tensor.data, layout);
  char* first = nullptr;
  if (layout.size() > 0) {
    if (tensor.byte_offset > std::uint64_t{max_bytes})
      fail<ValueError>({"from_dlpack: a byte_offset of ", tensor.byte_offset, " is too large"});
    first = static_cast<char*>(tensor.data) + tensor.byte_offset;
    if (reinterpret_cast<std::uintptr_t>(first) % part_bytes(type) != 0) {
      fail<ValueError>({"from_dlpack: these ", dtype_name(type), " elements are not aligned to ", part_bytes(type),
                        " bytes: have the producer copy them"});
    }
  }
  return {{owner, first, std::move(layout)}, type};
}

template <ManagedTensor Managed>
ImportedTensor import_managed(Managed* managed) {
  if (managed == nullptr) fail<ValueError>({"from_dlpack: the tensor is null"});
  const Hold owner = new_owner_or_release([managed] {
    if (managed->deleter != nullptr) managed->deleter(managed);
  });
  if constexpr (Versioned<Managed>) {
    // Of another major version, only the deleter may be used.
    if (managed->version.major != DLPACK_MAJOR_VERSION) {
      fail<ValueError>({"from_dlpack: the tensor is of DLPack ", managed->version.major, ".", managed->version.minor,
                        ", and only ", DLPACK_MAJOR_VERSION, ".x can be read"});
    }
  }
  ImportedTensor tensor = import_tensor(owner, managed->dl_tensor);
  if constexpr (Versioned<Managed>) tensor.read_only = (managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0;
  return tensor;
}

inline void require_access(const ImportedTensor& tensor, DType type, bool writable) {
  if (tensor.type != type) {
    fail<ValueError>({"from_dlpack: the tensor holds ", dtype_name(tensor.type), ", not ", dtype_name(type),
                      ": name no type, and convert the AnyArray with astype"});
  }
  if (!writable) return;
  if (tensor.read_only) fail<ValueError>({"from_dlpack: the tensor is read-only: ask for const elements"});
  require_distinct("from_dlpack", tensor.window.layout);
}

}  // namespace detail

/// A View<T> of the tensor's elements, or with no T an AnyArray. It takes the tensor over, and calls its deleter once:
/// when the last view or expression that uses the memory is gone, or at once if this call throws.
template <class T = AnyArray, detail::ManagedTensor Managed>
  requires(std::same_as<T, AnyArray> || Number<std::remove_const_t<T>>)
[[nodiscard]] auto from_dlpack(Managed* managed) {
  using namespace detail;
  ImportedTensor tensor = import_managed(managed);
  Window& window = tensor.window;
  if constexpr (std::same_as<T, AnyArray>) {
    return Access::make<AnyArray>(std::move(window), tensor.type);
  } else {
    require_access(tensor, dtype_of<std::remove_const_t<T>>, !std::is_const_v<T>);
    return Access::make<View<T>>(window.hold, static_cast<T*>(window.data), std::move(window.layout));
  }
}

}  // namespace nd

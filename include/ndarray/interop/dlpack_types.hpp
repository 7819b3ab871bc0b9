// DLPack's two kinds of managed tensor, and its codes for element types.
#pragma once

#include <dlpack/dlpack.h>
#include <ndarray/core/dtype.hpp>
#include <ndarray/core/error.hpp>

#include <concepts>
#include <cstdint>

namespace nd::detail {

static_assert(DLPACK_MAJOR_VERSION == 1, "ndarray needs version 1.x of dlpack.h");

template <class Managed>
concept Versioned = std::same_as<Managed, DLManagedTensorVersioned>;

template <class Managed>
concept ManagedTensor = Versioned<Managed> || std::same_as<Managed, DLManagedTensor>;

/// For a Number.
constexpr DLDataType dlpack_type(DType type) {
  constexpr DLDataTypeCode code_of_kind[]{kDLBool, kDLUInt, kDLInt, kDLFloat, kDLComplex};
  const DLDataTypeCode code = type == DType::bfloat16 ? kDLBfloat : code_of_kind[static_cast<int>(kind(type))];
  return {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(8 * item_bytes(type)), 1};
}

inline DType dtype_from_dlpack(DLDataType given) {
  using enum DType;
  for (const DType type : {float32, float64, int64, int32, bool_, uint8, float16, bfloat16, int8, int16, uint16, uint32,
                           uint64, complex64, complex128}) {
    const DLDataType known = dlpack_type(type);
    if (known.code == given.code && known.bits == given.bits && known.lanes == given.lanes) return type;
  }
  fail<ValueError>({"from_dlpack: no element type has code ", given.code, ", ", given.bits, " bits and ", given.lanes,
                    given.lanes == 1 ? " lane" : " lanes"});
}

}  // namespace nd::detail

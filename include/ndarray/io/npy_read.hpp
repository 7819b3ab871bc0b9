// Reading the elements of a .npy file: byte order, and conversion to the type asked for.
#pragma once

#include <ndarray/core/convert.hpp>
#include <ndarray/core/dtype.hpp>
#include <ndarray/core/layout.hpp>
#include <ndarray/core/memory.hpp>
#include <ndarray/io/npy_header.hpp>
#include <ndarray/io/source.hpp>

#include <complex>
#include <cstdint>
#include <cstring>

namespace nd::detail {

/// NumPy's `can_cast(from, to, "safe")`.
constexpr bool casts_safely(DType from, DType to) { return promote(from, to) == to; }

/// Compilers turn these shifts into one instruction.
template <class Bits>
constexpr Bits reversed_bytes(Bits bits) {
  if constexpr (sizeof(Bits) == 1) {
    return bits;
  } else {
    using Half = Unsigned<sizeof(Bits) / 2>;
    constexpr unsigned shift = 8 * sizeof(Half);
    return static_cast<Bits>(Bits{reversed_bytes(static_cast<Half>(bits))} << shift |
                             reversed_bytes(static_cast<Half>(bits >> shift)));
  }
}

template <class Bits>
void swap_byte_order(char* data, std::int64_t bytes) {
  for (const char* end = data + bytes; data != end; data += sizeof(Bits)) {
    Bits bits;
    std::memcpy(&bits, data, sizeof bits);
    bits = reversed_bytes(bits);
    std::memcpy(data, &bits, sizeof bits);
  }
}

/// Turns each byte other than 0 into 1, eight at a time. Any other bool would be undefined behaviour.
inline void normalize_bools(char* data, std::int64_t bytes) {
  constexpr std::uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
  for (; bytes >= 8; bytes -= 8, data += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, data, 8);
    word = ((((word & low_bits) + low_bits) | word) & ~low_bits) >> 7U;
    std::memcpy(data, &word, 8);
  }
  for (; bytes > 0; --bytes, ++data) *data = *data != 0 ? 1 : 0;
}

using ConvertElements = void (*)(const void* from, void* to, std::int64_t count);

template <class From, class To>
void convert_elements(const void* from, void* to, std::int64_t count) {
  for (std::int64_t i = 0; i < count; ++i) static_cast<To*>(to)[i] = cast<To>(static_cast<const From*>(from)[i]);
}

template <class To, class From, class... Others>
ConvertElements converter_among(DType from) {
  if constexpr (dtype_of<From> != dtype_of<To> && casts_safely(dtype_of<From>, dtype_of<To>)) {
    if (from == dtype_of<From>) return &convert_elements<From, To>;
  }
  if constexpr (sizeof...(Others) > 0) return converter_among<To, Others...>(from);
  return nullptr;
}

/// The loop that converts `from` to To, or null unless that is a safe cast between different types.
template <Number To>
ConvertElements safe_converter(DType from) {
  return converter_among<To, bool, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int8_t, std::int16_t,
                         std::int32_t, std::int64_t, float, double, std::complex<float>>(from);
}

/// The elements that follow `header`. Construction makes every check, so the caller allocates only for a sound file.
class NpyElementReader {
 public:
  NDARRAY_COLD NpyElementReader(Source& source, const NpyHeader& header, DType wanted)
      : source_(source), stored_(npy_number_type(source, header.descr)), wanted_(wanted) {
    if (!casts_safely(stored_.type, wanted)) {
      const char* name = dtype_name(stored_.type);
      source.fail({"it holds ", name, ", which does not cast safely to ", dtype_name(wanted), "; load it as ", name,
                   " and use astype"});
    }
    try {
      count_ = checked_size("load", header.shape, static_cast<std::size_t>(item_bytes(wanted)));
    } catch (const ShapeError&) {
      source.fail({"its shape ", header.shape, " is too large"});
    }
    source.require(count_ * item_bytes(stored_.type), "the data");
  }

  /// Fills `target`, in the file's order. T is the type that the constructor was given.
  template <Number T>
  void read_into(T* target) {
    read(reinterpret_cast<char*>(target), safe_converter<T>(stored_.type));
  }

 private:
  /// Elements that need work come in blocks, which stay in the cache between the read and the work.
  static constexpr std::int64_t block_bytes = std::int64_t{256} << 10;

  NDARRAY_NOINLINE void read(char* target, ConvertElements convert) {
    const std::int64_t stored_bytes = item_bytes(stored_.type);
    const bool verbatim = convert == nullptr && !stored_.swapped && kind(stored_.type) != Kind::boolean;
    const std::int64_t step = verbatim || count_ * stored_bytes < block_bytes ? count_ : block_bytes / stored_bytes;
    const Scratch scratch(convert != nullptr ? step * stored_bytes : 0);
    for (std::int64_t left = count_; left > 0; left -= step) {
      const std::int64_t count = left < step ? left : step;
      read_native(convert != nullptr ? scratch.data() : target, count * stored_bytes);
      if (convert != nullptr) convert(scratch.data(), target, count);
      target += count * item_bytes(wanted_);
    }
  }

  void read_native(char* block, std::int64_t bytes) {
    source_.read(block, bytes, "a block of the data");
    if (kind(stored_.type) == Kind::boolean) normalize_bools(block, bytes);
    if (!stored_.swapped) return;
    if (part_bytes(stored_.type) == 2) swap_byte_order<std::uint16_t>(block, bytes);
    if (part_bytes(stored_.type) == 4) swap_byte_order<std::uint32_t>(block, bytes);
    if (part_bytes(stored_.type) == 8) swap_byte_order<std::uint64_t>(block, bytes);
  }

  Source& source_;
  StoredType stored_;
  DType wanted_;
  std::int64_t count_ = 0;
};

}  // namespace nd::detail

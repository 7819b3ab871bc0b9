// Moving whole and partial SIMD registers to and from memory. No byte outside the named elements is touched.
#pragma once

#include <ndarray/core/batch.hpp>
#include <ndarray/core/dtype.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

template <class T>
inline constexpr std::int64_t lanes = register_bytes / static_cast<int>(sizeof(Real<T>));

/// A register's worth of elements, from `start`.
struct Full {
  std::int64_t start;
};

/// One element or more, and at most a register's worth. The other lanes load as zero.
struct Part {
  std::int64_t start;
  std::int64_t count;
};

template <class T>
NDARRAY_STEP Batch<T> load(const T* data, Full at) {
  return Batch<T>::load_unaligned(data + at.start);
}

template <class T>
NDARRAY_STEP void store(T* data, Full at, const Batch<T>& value) {
  value.store_unaligned(data + at.start);
}

/// The elements of a narrower register, from `start`. It costs less than a part of a whole one.
template <class Register>
struct Narrow {
  std::int64_t start;
};

template <class T, class Register>
NDARRAY_STEP Register load(const T* data, Narrow<Register> at) {
  return Register::load_unaligned(data + at.start);
}

template <class T, class Register>
NDARRAY_STEP void store(T* data, Narrow<Register> at, const Register& value) {
  value.store_unaligned(data + at.start);
}

/// The register whose lane i holds `value(i)`. Compilers turn the usual patterns into one instruction.
template <class Register, class Value>
NDARRAY_STEP Register generate(const Value& value) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) NDARRAY_LAMBDA {
    return Register(static_cast<typename Register::value_type>(value(I))...);
  }(std::make_index_sequence<Register::size>());
}

template <class Register>
NDARRAY_STEP Register lane_numbers() {
  return generate<Register>([](std::size_t i) NDARRAY_LAMBDA { return i; });
}

template <class T>
NDARRAY_STEP Mask<T> first_lanes(std::int64_t count) {
  using Signed = std::make_signed_t<Unsigned<sizeof(T)>>;
  return xsimd::batch_bool_cast<T>(lane_numbers<Batch<Signed>>() < Batch<Signed>(static_cast<Signed>(count)));
}

#ifdef __AVX512BW__

template <class T>
NDARRAY_STEP __mmask64 byte_mask(std::int64_t count) {
  return ~std::uint64_t{0} >> (64 - static_cast<std::size_t>(count) * sizeof(T));
}

template <class T>
NDARRAY_STEP Batch<T> load(const T* data, Part at) {
  return xsimd::bitwise_cast<T>(Batch<std::uint8_t>(_mm512_maskz_loadu_epi8(byte_mask<T>(at.count), data + at.start)));
}

template <class T>
NDARRAY_STEP void store(T* data, Part at, const Batch<T>& value) {
  _mm512_mask_storeu_epi8(data + at.start, byte_mask<T>(at.count), xsimd::bitwise_cast<std::uint8_t>(value));
}

#else

template <class T>
NDARRAY_STEP Batch<T> load(const T* data, Part at) {
#ifdef __AVX2__
  if constexpr (sizeof(T) >= 4) {
    const auto mask = first_lanes<std::int32_t>(at.count * static_cast<int>(sizeof(T) / 4));
    return xsimd::bitwise_cast<T>(
        Batch<std::int32_t>(_mm256_maskload_epi32(reinterpret_cast<const int*>(data + at.start), mask)));
  }
#endif
  if constexpr (lanes<T> <= 4) {
    return generate<Batch<T>>([&](std::size_t i) NDARRAY_LAMBDA {
      T value{};
      if (i < static_cast<std::size_t>(at.count)) std::memcpy(&value, data + at.start + i, sizeof value);
      return value;
    });
  } else {
    T padded[Batch<T>::size]{};
    std::memcpy(padded, data + at.start, static_cast<std::size_t>(at.count) * sizeof(T));
    return Batch<T>::load_unaligned(padded);
  }
}

template <class T>
NDARRAY_STEP void store(T* data, Part at, const Batch<T>& value) {
  T padded[Batch<T>::size];
  value.store_unaligned(padded);
  if constexpr (lanes<T> <= 8) {
    for (int i = 0; i < lanes<T>; ++i) {
      if (i < at.count) std::memcpy(data + at.start + i, padded + i, sizeof(T));
    }
  } else {
    std::memcpy(data + at.start, padded, static_cast<std::size_t>(at.count) * sizeof(T));
  }
}

#endif

// Complex numbers fill two registers, and truth values a part of one, so their tails go through a padded copy.

template <class T>
NDARRAY_NOINLINE void copy_part(T* to, const T* from, std::int64_t count) {
  std::memcpy(static_cast<void*>(to), from, static_cast<std::size_t>(count) * sizeof(T));
}

template <class T>
NDARRAY_STEP Batch<std::complex<T>> load(const std::complex<T>* data, Part at) {
  std::complex<T> padded[Batch<T>::size];
  copy_part(padded, data + at.start, at.count);
  return load(padded, Full{0});
}

template <class T>
NDARRAY_STEP void store(std::complex<T>* data, Part at, const Batch<std::complex<T>>& value) {
  std::complex<T> padded[Batch<T>::size];
  store(padded, Full{0}, value);
  copy_part(data + at.start, padded, at.count);
}

template <class T>
NDARRAY_STEP Mask<T> load_mask(const bool* data, Full at) {
  return Mask<T>::load_unaligned(data + at.start);
}

template <class T>
NDARRAY_STEP Mask<T> load_mask(const bool* data, Part at) {
  bool padded[register_bytes];
  store(reinterpret_cast<std::uint8_t*>(padded), Full{0}, load(reinterpret_cast<const std::uint8_t*>(data), at));
  return load_mask<T>(padded, Full{0});
}

template <class T>
NDARRAY_STEP void store(bool* data, Full at, const Mask<T>& value) {
#if defined(__AVX512BW__) && defined(__AVX512VL__)
  // xsimd stores a whole register under a mask, which nearly always straddles two cache lines.
  const auto put = [&](const auto& bytes) NDARRAY_LAMBDA { std::memcpy(data + at.start, &bytes, Mask<T>::size); };
  if constexpr (Mask<T>::size <= 16) {
    put(_mm_maskz_mov_epi8(value.data, _mm_set1_epi8(1)));
  } else {
    put(_mm512_maskz_mov_epi8(value.data, _mm512_set1_epi8(1)));
  }
#else
  value.store_unaligned(data + at.start);
#endif
}

template <class T>
NDARRAY_STEP void store(bool* data, Part at, const Mask<T>& value) {
  bool padded[Mask<T>::size];
  value.store_unaligned(padded);
  copy_part(data + at.start, padded, at.count);
}

/// Loads elements of a narrower type, converted to To.
template <class To, class From>
NDARRAY_STEP Batch<To> load_widened(const From* data, Full at) {
  if constexpr (Floating<To> && sizeof(From) < 4) {  // g++ finds the instruction only for an integer result.
    return xsimd::batch_cast<To>(load_widened<std::make_signed_t<Unsigned<sizeof(To)>>>(data, at));
  } else {
    return generate<Batch<To>>([first = data + at.start](std::size_t i) NDARRAY_LAMBDA { return first[i]; });
  }
}

template <class To, class From>
NDARRAY_STEP Batch<To> load_widened(const From* data, Part at) {
  From padded[Batch<From>::size];
  store(padded, Full{0}, load(data, at));
  return load_widened<To>(padded, Full{0});
}

/// Calls `body` with 0 to Count - 1 as constants, so that arrays indexed by them can live in registers.
template <std::size_t Count, class Body>
NDARRAY_STEP void unroll(const Body& body) {
  [&]<std::int64_t... I>(std::integer_sequence<std::int64_t, I...>) NDARRAY_LAMBDA {
    (body(std::integral_constant<std::int64_t, I>()), ...);
  }(std::make_integer_sequence<std::int64_t, Count>());
}

/// Calls `body` with each Full register of `count` elements, and then with the Part that is left.
template <std::int64_t Lanes, class Body>
NDARRAY_STEP void for_each_register(std::int64_t count, const Body& body) {
  std::int64_t start = 0;
  for (; start + Lanes <= count; start += Lanes) body(Full{start});
  if (start < count) body(Part{start, count - start});
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// Element types: their kinds, their names, and NumPy's rules for promoting and casting them.
#pragma once

#include <complex>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>

// ndarray/half.hpp completes these.
namespace Eigen {
struct half;
struct bfloat16;
}  // namespace Eigen

namespace nd {

template <class T>
concept Integer = std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8;

template <class T>
concept Floating = std::same_as<T, float> || std::same_as<T, double>;

/// The 16-bit floating types, which are stored as they are and computed as float.
template <class T>
concept Half = std::same_as<T, Eigen::half> || std::same_as<T, Eigen::bfloat16>;

template <class T>
concept Complex = std::same_as<T, std::complex<float>> || std::same_as<T, std::complex<double>>;

/// The types that have arithmetic. Arrays of any other regular type can be stored, sliced, compared and printed.
template <class T>
concept Number = std::same_as<T, bool> || Integer<T> || Floating<T> || Complex<T> || Half<T>;

/// The element types that have a DType, and that files hold.
template <class T>
concept FileElement = Number<T> || std::same_as<T, std::string>;

/// An element type as a value. The last two hexadecimal digits are its detail::Kind and the bytes of a real part.
enum class DType : std::uint16_t {
  bool_ = 0x01,  // NOLINT(readability-identifier-naming): NumPy's spelling.
  uint8 = 0x11,
  uint16 = 0x12,
  uint32 = 0x14,
  uint64 = 0x18,
  int8 = 0x21,
  int16 = 0x22,
  int32 = 0x24,
  int64 = 0x28,
  float16 = 0x132,
  bfloat16 = 0x232,
  float32 = 0x34,
  float64 = 0x38,
  complex64 = 0x44,
  complex128 = 0x48,
  str = 0x50,    ///< A std::string in UTF-8.
  bytes = 0x51,  ///< A std::string of any bytes.
};

namespace detail {

/// For a static_assert that must wait until its template is used.
template <class...>
inline constexpr bool never = false;

/// NumPy's kinds. A `same_kind` cast never goes down this order.
enum class Kind : std::uint8_t { boolean, natural, integer, floating, complex, other };

template <class T>
inline constexpr Kind kind_of = std::same_as<T, bool>    ? Kind::boolean
                                : Integer<T>             ? (std::is_signed_v<T> ? Kind::integer : Kind::natural)
                                : Floating<T> || Half<T> ? Kind::floating
                                : Complex<T>             ? Kind::complex
                                                         : Kind::other;

template <class T>
struct RealOf : std::type_identity<T> {};
template <Floating T>
struct RealOf<std::complex<T>> : std::type_identity<T> {};
template <class T>
using Real = typename RealOf<T>::type;

template <std::size_t Bytes>
using Unsigned = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t, std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

/// `bytes` counts one part of a complex number.
constexpr DType make_dtype(Kind kind, std::size_t bytes) { return DType(static_cast<std::size_t>(kind) * 16 + bytes); }
constexpr Kind kind(DType type) { return Kind(static_cast<int>(type) / 16 % 16); }
constexpr std::size_t part_bytes(DType type) { return static_cast<std::size_t>(type) % 16; }

template <Number T>
inline constexpr DType dtype_of = Half<T> ? (std::same_as<T, Eigen::half> ? DType::float16 : DType::bfloat16)
                                          : make_dtype(kind_of<T>, sizeof(std::conditional_t<Half<T>, char, Real<T>>));

template <class T>
constexpr DType dtype_of_element() {
  static_assert(FileElement<T>, "only arrays of numbers or of std::string have a dtype, and can be saved");
  if constexpr (Number<T>) return dtype_of<T>;
  return DType::str;
}

/// The size of a Number.
constexpr std::int64_t item_bytes(DType type) {
  return static_cast<std::int64_t>(part_bytes(type)) * (kind(type) == Kind::complex ? 2 : 1);
}

constexpr bool is_half(DType type) { return static_cast<int>(type) >= 256; }

template <DType D>
constexpr auto zero_of() {
  using Float = std::conditional_t<part_bytes(D) == 4, float, double>;
  if constexpr (kind(D) == Kind::boolean) return false;
  if constexpr (kind(D) == Kind::natural) return Unsigned<part_bytes(D)>{};
  if constexpr (kind(D) == Kind::integer) return std::make_signed_t<Unsigned<part_bytes(D)>>{};
  if constexpr (kind(D) == Kind::floating) return Float{};
  if constexpr (kind(D) == Kind::complex) return std::complex<Float>{};
}

template <DType D>
using TypeOf = std::conditional_t<!is_half(D), decltype(zero_of<D>()),
                                  std::conditional_t<D == dtype_of<Eigen::half>, Eigen::half, Eigen::bfloat16>>;

/// The type of `a + b` for arrays: the smallest that holds both, or float64 where none does.
constexpr DType promote(DType a, DType b) {
  if (kind(a) > kind(b)) return promote(b, a);
  if (kind(a) == Kind::boolean) return b;
  const std::size_t needed = part_bytes(a) * (kind(a) == kind(b) || kind(a) == Kind::floating ? 1 : 2);
  if (is_half(a) && is_half(b)) return a == b ? a : dtype_of<float>;
  if (needed > 8) return make_dtype(kind(b) == Kind::integer ? Kind::floating : kind(b), 8);
  return needed > part_bytes(b) ? make_dtype(kind(b), needed) : b;
}

/// The type of `array + scalar` (NEP 50): the scalar's kind counts, and its size does not.
constexpr DType promote_weak(DType array, Kind scalar) {
  if (scalar == Kind::natural || scalar == Kind::integer) {
    return kind(array) == Kind::boolean ? make_dtype(Kind::integer, 8) : array;
  }
  if (scalar <= kind(array)) return array;
  return make_dtype(scalar, is_half(array) ? 4 : kind(array) == Kind::floating ? part_bytes(array) : 8);
}

template <Number A, Number B>
using Promote = TypeOf<promote(dtype_of<A>, dtype_of<B>)>;

/// The element type that a scalar gives when no array is there to decide.
template <class S>
using DefaultType = std::conditional_t<Integer<S>, std::int64_t, S>;

/// Where a function such as `sqrt` computes: in the smallest floating type that holds T.
template <Number T>
using Inexact = std::conditional_t<Half<T>, T, Promote<T, float>>;

/// The type whose arithmetic serves for T.
template <class T>
using Carrier = std::conditional_t<Half<T>, float, T>;

/// Where `/` and `mean` compute: integers of every size give double.
template <Number T>
using Quotient = std::conditional_t<std::integral<T>, double, T>;

/// Whether From converts without `astype`.
template <class From, class To>
concept SameKind = std::same_as<From, To> || (Number<From> && Number<To> && kind_of<From> <= kind_of<To>);

/// NumPy's name, such as "float32".
constexpr const char* dtype_name(DType type) {
  if (is_half(type)) return type == dtype_of<Eigen::half> ? "float16" : "bfloat16";
  constexpr const char* names[5][4] = {{"bool", "", "", ""},
                                       {"uint8", "uint16", "uint32", "uint64"},
                                       {"int8", "int16", "int32", "int64"},
                                       {"", "", "float32", "float64"},
                                       {"", "", "complex64", "complex128"}};
  if (kind(type) == Kind::other) return type == DType::str ? "str" : "bytes";
  return names[static_cast<int>(kind(type))][part_bytes(type) == 8 ? 3 : part_bytes(type) / 2];
}

/// Any integer as a size or an index. A huge unsigned value stays huge, and so never counts from the end.
template <Integer I>
constexpr std::int64_t to_index(I value) {
  constexpr auto largest = (std::numeric_limits<std::int64_t>::max)();
  if constexpr (std::is_unsigned_v<I> && sizeof(I) == 8) {
    if (value > static_cast<I>(largest)) return largest;
  }
  return static_cast<std::int64_t>(value);
}

}  // namespace detail

using detail::dtype_name;

}  // namespace nd

// Operand: an array as the loops see it, with an element size in place of an element type.
#pragma once

#include <ndarray/core/layout.hpp>

#include <cstdint>

namespace nd::detail {

struct Operand {
  char* data;            // Null for an input that nothing reads.
  const Layout* layout;  // Not yet broadcast.
  std::int64_t itemsize;
};

inline constinit const Layout scalar_layout;

template <class T>
NDARRAY_INLINE Operand make_operand(const T* data, const Layout& layout) {
  return {reinterpret_cast<char*>(const_cast<T*>(data)), &layout, sizeof(T)};
}

constexpr std::int64_t lesser(std::int64_t a, std::int64_t b) { return a < b ? a : b; }
constexpr std::int64_t larger(std::int64_t a, std::int64_t b) { return a < b ? b : a; }
constexpr std::int64_t magnitude(std::int64_t a) { return a < 0 ? -a : a; }
constexpr std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }

}  // namespace nd::detail

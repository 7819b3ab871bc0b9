// NumPy's sort order, and the operands of the primitives that sort and search.
#pragma once

#include <ndarray/core/config.hpp>
#include <ndarray/core/dtype.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>

namespace nd {

/// The element types that can be sorted.
template <class T>
concept Ordered = Number<T> || requires(const T& a) {
  { a < a } -> std::convertible_to<bool>;
};

namespace detail::inline NDARRAY_TARGET {

/// The real numbers that registers hold.
template <class T>
concept PlainReal = Number<T> && !Complex<T> && !Half<T>;

template <class T>
NDARRAY_STEP bool holds_nan(const T& x) {
  if constexpr (Floating<Real<T>> || Half<T>) {
    return x != x;
  } else {
    return false;
  }
}

/// A strict weak order that puts NaN last in either direction. Complex numbers go first by which of their parts are
/// NaN, then by their real parts, then by their imaginary parts.
template <Ordered T>
NDARRAY_STEP bool precedes(const T& a, const T& b, bool descending = false) {
  if constexpr (Complex<T>) {
    if (holds_nan(a) || holds_nan(b)) [[unlikely]] {
      if (holds_nan(a.real()) != holds_nan(b.real())) return holds_nan(b.real());
      if (holds_nan(a.imag()) != holds_nan(b.imag())) return holds_nan(b.imag());
    }
    if (a.real() < b.real()) return !descending;
    return b.real() < a.real() ? descending : precedes(a.imag(), b.imag(), descending);
  } else {
    return (descending ? b < a : a < b) || (holds_nan(b) && !holds_nan(a));
  }
}

/// Contiguous elements.
template <class T>
struct Run {
  const T* data;
  std::int64_t size;

  [[nodiscard]] const T* begin() const { return data; }
  [[nodiscard]] const T* end() const { return data + size; }
};

/// Contiguous rows of one length, end to end.
template <class T>
struct Rows {
  const T* data;
  std::int64_t count;
  std::int64_t length;

  [[nodiscard]] const T* operator[](std::int64_t row) const { return data + row * length; }
};

/// The positions, in ascending order, that must hold what a full sort would put there. The default is all of them.
struct Ranks {
  const std::int64_t* first = nullptr;
  const std::int64_t* last = nullptr;
  bool all = true;

  template <class List>
  static Ranks of(const List& list) {
    return {list.data(), list.data() + list.size(), false};
  }

  [[nodiscard]] bool empty() const { return !all && first == last; }
  [[nodiscard]] Ranks before(std::int64_t position) const { return {first, find(position), all}; }
  [[nodiscard]] Ranks from(std::int64_t position) const { return {find(position), last, all}; }

 private:
  [[nodiscard]] const std::int64_t* find(std::int64_t position) const {
    const std::int64_t* found = first;
    for (std::int64_t count = last - first; count > 0; count /= 2) {
      if (found[count / 2] < position) found += count-- / 2 + 1;
    }
    return found;
  }
};

/// Elements in ascending order, one stride apart.
template <class T>
struct SortedRow {
  const T* data;
  std::int64_t length;
  std::int64_t stride;

  [[nodiscard]] const T& operator[](std::int64_t i) const { return data[i * stride]; }
};

}  // namespace detail::inline NDARRAY_TARGET
}  // namespace nd

// Checks of an array's element type, shape and values.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <ndarray/ndarray.hpp>

#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

using nd::_, nd::ellipsis, nd::newaxis, nd::slice;  // NOLINT(misc-unused-using-decls)
using std::int64_t;

// Catch2 would print an array or a shape as a range, or not at all.
template <>
struct Catch::StringMaker<nd::Shape> {
  static std::string convert(const nd::Shape& shape) { return nd::detail::join({shape}); }
};

/// Equal, or both NaN, or at most `ulps` units in the last place apart. Complex numbers are judged by their size.
template <class T>
bool agrees(const T& actual, const T& expected, int ulps = 0) {
  if constexpr (nd::Floating<T>) {
    const T unit =
        std::max(std::abs(expected) * std::numeric_limits<T>::epsilon(), std::numeric_limits<T>::denorm_min());
    return actual == expected || (std::isnan(actual) && std::isnan(expected)) ||
           (std::isfinite(expected) && std::abs(actual - expected) <= static_cast<T>(ulps) * unit);
  } else if constexpr (nd::Complex<T>) {
    using Real = typename T::value_type;
    const Real error = static_cast<Real>(ulps) * std::numeric_limits<Real>::epsilon() * std::abs(expected);
    return (agrees(actual.real(), expected.real(), ulps) && agrees(actual.imag(), expected.imag(), ulps)) ||
           (std::isfinite(error) && std::abs(actual - expected) <= error);
  } else {
    return actual == expected;
  }
}

template <class T>
bool matches(const nd::View<const T>& actual, const nd::Shape& shape, const std::vector<T>& values, int ulps) {
  bool same = actual.shape() == shape && std::cmp_equal(values.size(), actual.size());
  auto value = actual.begin();
  for (std::size_t i = 0; same && i < values.size(); ++i) same = agrees<T>(*value++, values[i], ulps);
  if (!same) UNSCOPED_INFO("shape " << actual.shape() << ": " << actual);
  return same;
}

/// Whether `x`, an array or a scalar, has element type T, this shape, and these values in C order.
template <class T, class X>
bool is(X&& x, const nd::Shape& shape, const std::vector<T>& values, int ulps = 0) {
  if constexpr (nd::ArrayLike<X>) {
    static_assert(std::same_as<nd::ElementOf<X>, T>);
    return matches<T>(nd::View<const T>(std::forward<X>(x)), shape, values, ulps);
  } else {
    static_assert(std::same_as<std::remove_cvref_t<X>, T>);
    return matches<T>(nd::borrow(&x, {}), shape, values, ulps);
  }
}

/// Sets the thread count for a scope.
class Threads {
 public:
  explicit Threads(int count) { nd::set_num_threads(count); }
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;
  ~Threads() { nd::set_num_threads(before_); }

 private:
  int before_ = nd::get_num_threads();
};

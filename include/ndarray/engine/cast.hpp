// The functor that converts elements, for `astype` and for promotion.
#pragma once

#include <ndarray/core/convert.hpp>
#include <ndarray/engine/formula.hpp>
#include <ndarray/engine/lanes.hpp>

#include <type_traits>

namespace nd::detail::inline NDARRAY_TARGET {

/// Conversions that change the lane width have no register form: the compiler vectorises their scalar loop.
template <class To>
struct Cast : Operation {
  static constexpr const char* name = "astype";
  static constexpr bool opaque = !Number<To>;

  template <lane::Scalar From>
  NDARRAY_STEP To operator()(const From& value) const {
    return cast<To>(value);
  }

  template <class From>
    requires(std::same_as<To, bool> || (Integer<To> && Integer<From>) || (Complex<To> && Floating<From>) ||
             (Floating<To> && Complex<From>) || (Floating<To> && Integer<From> && std::is_signed_v<From>))
  NDARRAY_STEP auto operator()(const Batch<From>& value) const {
    if constexpr (std::same_as<To, bool>) {
      return !lane::equal(value, Batch<From>(From{}));
    } else if constexpr (Integer<To>) {
      return xsimd::bitwise_cast<To>(value);
    } else if constexpr (Complex<To>) {
      return Batch<To>(value, Batch<From>(From{}));
    } else if constexpr (Complex<From>) {
      return value.real();
    } else {
      return xsimd::batch_cast<To>(value);
    }
  }

  template <class Width>
  NDARRAY_STEP auto operator()(const Mask<Width>& value) const {
    return lane::select(value, Batch<To>(To(1)), Batch<To>(To(0)));
  }
};

}  // namespace nd::detail::inline NDARRAY_TARGET

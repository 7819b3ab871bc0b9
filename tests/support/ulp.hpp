// Error in units in the last place, and the inputs that find it.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <random>
#include <type_traits>
#include <vector>

namespace nd::test {

/// A distance in ULP of T at `place`.
template <std::floating_point T>
double ulps_at(long double place, long double distance) {
  using Limits = std::numeric_limits<T>;
  const int exponent = std::clamp(std::ilogb(place) + 1, Limits::min_exponent, Limits::max_exponent);
  return static_cast<double>(std::ldexp(distance, Limits::digits - exponent));
}

/// How far `actual` is from `exact`, in ULP of T at `exact`. A wrong sign (of zero too), or NaN on one side only, is
/// infinitely far. Infinity counts as the power of two after the largest T, unless it is the exact answer.
template <std::floating_point T>
double ulp_error(T actual, long double exact) {
  using Limits = std::numeric_limits<T>;
  constexpr double wrong = std::numeric_limits<double>::infinity();
  if (std::isnan(actual) || std::isnan(exact)) return std::isnan(actual) && std::isnan(exact) ? 0 : wrong;
  if (std::signbit(actual) != std::signbit(exact)) return wrong;
  if (std::isinf(exact) || exact == 0) return actual == exact ? 0 : wrong;
  const long double overflow = std::ldexp(1.0L, Limits::max_exponent);
  const long double target = std::min(std::abs(exact), overflow);
  return ulps_at<T>(target, std::abs(std::min<long double>(std::abs(actual), overflow) - target));
}

/// Zeros, infinities, NaN, the ends of the normal and subnormal ranges, and small integers and halves, in both signs.
template <std::floating_point T>
std::vector<T> special_values() {
  using Limits = std::numeric_limits<T>;
  const T last_odd = 2 / Limits::epsilon() - 1;
  std::vector<T> values;
  for (const T value : {T(0),
                        Limits::denorm_min(),
                        2 * Limits::denorm_min(),
                        5 * Limits::denorm_min(),
                        Limits::min() / 2,
                        Limits::min(),
                        Limits::epsilon(),
                        T(0.5),
                        1 - Limits::epsilon() / 2,
                        T(1),
                        1 + Limits::epsilon(),
                        T(1.5),
                        T(2),
                        T(3),
                        T(1000),
                        last_odd / 2,
                        last_odd,
                        last_odd + 1,
                        T(0x1p63),
                        T(0x1p64),
                        Limits::max() / 2,
                        Limits::max(),
                        Limits::infinity(),
                        Limits::quiet_NaN()}) {
    values.insert(values.end(), {value, -value});
  }
  return values;
}

/// Seeded random inputs, the same with every standard library.
template <std::floating_point T>
class Sampler {
 public:
  explicit Sampler(std::uint64_t seed) : engine_(seed) {}

  /// Every exponent is equally likely. NaNs have any payload, but are quiet.
  T bit_pattern() {
    using Word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    const auto bits = static_cast<Word>(engine_());
    const Word quiet = std::bit_cast<Word>(std::numeric_limits<T>::quiet_NaN());
    return std::bit_cast<T>(std::isnan(std::bit_cast<T>(bits)) ? bits | quiet : bits);
  }

  T uniform(long double low, long double high) {
    return static_cast<T>(low + (high - low) * 0x1p-64L * static_cast<long double>(engine_()));
  }

  /// A magnitude between 2^low and 2^high with a uniform logarithm, and either sign.
  T scattered(int low, int high) {
    return std::exp2(uniform(low, high)) * uniform(1, 1.01L) * (engine_() % 2 ? T(1) : T(-1));
  }

  /// A value whose relative distance from `centre` is between nothing and 1/16, at every scale.
  T near(long double centre) {
    return static_cast<T>(centre * (1.0L + scattered(-std::numeric_limits<T>::digits - 2, -4)));
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace nd::test

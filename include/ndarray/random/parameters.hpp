// A distribution's parameters: their checks, their broadcasting, and the draw of a number or an array from them.
#pragma once

#include <ndarray/array/values.hpp>
#include <ndarray/engine/random.hpp>
#include <ndarray/ops/axes.hpp>
#include <ndarray/ops/parts.hpp>
#include <ndarray/random/state.hpp>

#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <string>
#include <type_traits>
#include <utility>

namespace nd::detail {

/// A parameter's default. Were it a plain double, the size in `normal({3})` would initialise it.
class Preset {
 public:
  explicit Preset(double value) : value_(value) {}
  explicit operator double() const { return value_; }

 private:
  double value_;
};

template <class X>
struct ValueIn : std::type_identity<std::remove_cvref_t<X>> {};
template <ArrayLike X>
struct ValueIn<X> : std::type_identity<ElementOf<X>> {};

/// A whole number, or an array of them. Braces are neither, so they can only be a size.
template <class X>
concept IntegerParameter = Integer<typename ValueIn<X>::type>;

template <class X>
concept RealParameter = IntegerParameter<X> || std::same_as<X, Preset> || Floating<Carrier<typename ValueIn<X>::type>>;

template <class T>
constexpr auto refuse_dtype() {
  static_assert(never<T>,
                "as in NumPy, this method has no dtype: convert its result with astype, or scale that of random<T> or "
                "standard_normal<T>");
  return true;
}

/// As a first, empty pack of template parameters. Without it `poisson<int>(2.9)` would make the mean an int.
template <class T>
concept NoDType = refuse_dtype<T>();

/// The size was left out: the parameters decide the shape.
struct NoSize {};

NDARRAY_COLD inline std::string number_text(double value) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.15g", value);
  return digits;
}

inline namespace NDARRAY_TARGET {
namespace sampling {

/// NumPy's rules. The first three let NaN pass, and minus zero is negative.
struct AnyValue {
  static constexpr const char* text = "";
  static bool holds(double /*x*/) { return true; }
};
struct NotNegative {
  static constexpr const char* text = "must not be negative";
  static bool holds(double x) { return !std::signbit(x) || std::isnan(x); }
};
struct Positive {
  static constexpr const char* text = "must be positive";
  static bool holds(double x) { return !(x <= 0); }
};
struct FiniteWidth {
  static constexpr const char* text = "must be finite and not negative";
  static bool holds(double x) { return !std::signbit(x) && std::isfinite(x); }
};
struct Probability {
  static constexpr const char* text = "must be from 0 to 1";
  static bool holds(double x) { return x >= 0 && x <= 1; }
};
struct PositiveProbability {
  static constexpr const char* text = "must be above 0 and at most 1";
  static bool holds(double x) { return x > 0 && x <= 1; }
};
/// Ten standard deviations more still fit an int64.
struct PoissonMean {
  static constexpr const char* text = "must be from 0 to 9.223372006e18";
  static bool holds(double x) { return x >= 0 && x <= 9.223372006484771e18; }
};

template <class Rule, class T>
NDARRAY_INLINE void check(const char* function, const char* name, const T* values, std::int64_t count) {
  for (std::int64_t i = 0; i < count; ++i) {
    const auto value = static_cast<double>(values[i]);
    if (!Rule::holds(value)) fail<ValueError>({function, ": ", name, " is ", number_text(value), ", and ", Rule::text});
  }
}

/// A number as a T, or an array as a packed view of T.
template <class Rule = AnyValue, class T = double, class X>
NDARRAY_INLINE auto checked(const char* function, const char* name, X&& x) {
  if constexpr (ArrayLike<X>) {
    View<const T> values = packed_as<T>(std::forward<X>(x));
    check<Rule>(function, name, values.data(), values.size());
    return values;
  } else {
    const auto value = static_cast<T>(x);
    check<Rule>(function, name, &value, 1);
    return value;
  }
}

template <class Size, class... Checked>
Shape result_shape(const char* function, const Size& size, const Checked&... parameters) {
  Shape shape;
  if constexpr (!std::same_as<Size, NoSize>) shape = size;
  [[maybe_unused]] const auto include = [&]<class P>(const P& parameter) {
    if constexpr (!ArrayLike<P>) {
      return;
    } else if constexpr (std::same_as<Size, NoSize>) {
      if (!broadcast_with(shape, parameter.shape())) fail_broadcast(function, shape, parameter.shape());
    } else {
      check_broadcasts_to(function, parameter.shape(), shape, false);
    }
  };
  (include(parameters), ...);
  return shape;
}

/// The parameter of each element of `result`. It points into its argument, which it may first replace by a broadcast.
template <class P, class Result>
auto spread(P& parameter, const Result& result) {
  if constexpr (ArrayLike<P>) {
    if (parameter.size() != 1 && parameter.size() != result.size())
      parameter = packed(nd::broadcast_to(parameter, result.shape()));
    return Parameter<ElementOf<P>>{parameter.data(), parameter.size() != 1};
  } else {
    return Parameter<P>{&parameter, 0};
  }
}

/// A T if there is neither a size nor an array, and otherwise an array of T. `Distribution` may check its parameters
/// together, before the draw is taken.
template <class T, class Distribution, class Size, class... Checked>
auto sample(const char* function, random::State& state, const Distribution& distribution, const Size& size,
            Checked... parameters) {
  const auto draw = [&]<class Engine>(Engine, T* out, std::int64_t count, auto... spread_out) {
    if constexpr (requires { distribution.check(count, spread_out...); }) distribution.check(count, spread_out...);
    ArrayEx::draw<Engine>(next_stream(state), distribution, 0, count, out, spread_out...);
  };
  if constexpr (std::same_as<Size, NoSize> && !(ArrayLike<Checked> || ...)) {
    T value{};
    draw(ReferenceEngine(), &value, 1, spread(parameters, value)...);
    return value;
  } else {
    auto result = new_array<T>(function, result_shape(function, size, parameters...));
    draw(DefaultEngine(), result.data(), result.size(), spread(parameters, result)...);
    return result;
  }
}

}  // namespace sampling
}  // namespace NDARRAY_TARGET
}  // namespace nd::detail

// The digits of real numbers, as NumPy chooses and aligns them. std::to_chars keeps the locale out.
#pragma once

#include <ndarray/core/convert.hpp>
#include <ndarray/core/layout.hpp>
#include <ndarray/ops/print_options.hpp>

#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace nd::detail {

/// The characters of the longest real number: a subnormal double in positional notation, with its padding.
inline constexpr int longest_real = 360;
inline constexpr int most_fixed_digits = 300;

/// The text of one number.
struct Word {
  NDARRAY_NOINLINE void add(const char* part, int count) {
    std::memcpy(text + size, part, static_cast<std::size_t>(count));
    size += static_cast<std::size_t>(count);
  }
  NDARRAY_NOINLINE void repeat(char character, int count) {
    for (; count > 0; --count) text[size++] = character;
  }

  std::size_t size = 0;
  char text[2 * longest_real];
};

/// A number's text in parts: `whole` characters with the sign, a point, `fraction` digits, and an exponent.
/// The whole part of nan or inf is its name.
struct Decimal {
  /// With `digits` digits after the point or, if that is negative, the fewest that identify the value.
  template <Floating T>
  NDARRAY_NOINLINE void set(T value, bool scientific, int digits, bool plus) {
    char* start = text;
    if (std::isnan(value)) value = std::abs(value);
    if (plus && !std::signbit(value)) *start++ = '+';
    const auto format = scientific ? std::chars_format::scientific : std::chars_format::fixed;
    char* const last = text + longest_real - 1;
    *(digits < 0 ? std::to_chars(start, last, value, format) : std::to_chars(start, last, value, format, digits)).ptr =
        0;
    size = static_cast<int>(std::strlen(text));
    whole = static_cast<int>(std::strcspn(text, ".e"));
    const auto mantissa = static_cast<int>(std::strcspn(text, "e"));
    fraction = mantissa > whole ? mantissa - whole - 1 : 0;
    exponent_digits = mantissa < size ? size - mantissa - 2 : 0;
  }

  /// The fewest digits that identify a half are fewer than those of the same float.
  template <Half T>
  NDARRAY_NOINLINE void set(T half, bool scientific, int digits, bool plus) {
    const auto value = cast<double>(half);
    double shortest = value;
    bool found = digits >= 0 || !std::isfinite(value);
    for (int count = 0; !found; ++count) {
      // Below a power of two the halves are closer together, so a decimal further out may serve if the nearest fails.
      for (const double outward : {1 + 0x1p-11, 1.0}) {
        double candidate = 0;
        set(value * outward, true, count, false);
        std::from_chars(text, text + size, candidate);
        if (cast<double>(cast<T>(candidate)) != value) continue;
        shortest = candidate;
        found = true;
      }
    }
    set(shortest, scientific, digits, plus);
  }

  char text[longest_real];
  int size, whole, fraction, exponent_digits;
};

/// Where NumPy turns to scientific notation: for the short types, at the digits that they can hold.
template <class T>
constexpr double positional_limit(double limit_of_double) {
  return Half<T> ? 1e3 : std::same_as<T, float> ? 1e6 : limit_of_double;
}

/// As Python's `str` writes a scalar: with all the digits that identify it, whatever the precision.
template <class T>
NDARRAY_NOINLINE void add_scalar(Word& word, T value, bool point_zero, bool plus) {
  const double magnitude = std::abs(cast<double>(value));
  const bool positional = magnitude == 0 || (magnitude >= 1e-4 && magnitude < positional_limit<T>(1e16));
  Decimal decimal;
  decimal.set(value, !positional, -1, plus);
  word.add(decimal.text, decimal.size);
  if (point_zero && positional && decimal.fraction == 0) word.add(".0", 2);
}

/// One notation and one width for all the numbers of an array, or for one part of its complex numbers.
template <class T>
class RealFormat {
 public:
  /// Measures `data[step * offset]` for each offset of `layout`. With `plus`, every number has a sign.
  NDARRAY_NOINLINE RealFormat(const T* data, int step, const Layout& layout, const PrintOptions& options, bool plus)
      : precision_(options.precision.value), mode_(options.floatmode.value_or({})), plus_(plus) {
    if (mode_ == FloatMode::fixed && precision_ > most_fixed_digits) {
      fail<ValueError>({"print: precision is ", precision_, ", but floatmode fixed takes at most ", most_fixed_digits});
    }
    Carrier<T> smallest = 0;
    Carrier<T> largest = 0;
    int name_width = 0;
    for (std::int64_t i = 0; i < layout.size(); ++i) {
      const auto value = widened(data[step * offset_of(layout, i)]);
      const auto magnitude = std::abs(value);
      if (!std::isfinite(value)) {
        widen(name_width, value < 0 || plus ? 4 : 3);
      } else if (magnitude != 0) {
        if (magnitude > largest) largest = magnitude;
        if (magnitude < smallest || smallest == 0) smallest = magnitude;
      }
    }
    scientific_ = largest >= positional_limit<T>(1e8) ||
                  (options.suppress.value == 0 && largest != 0 &&
                   (smallest < widened(cast<T>(1e-4)) || widened(cast<T>(largest / smallest)) > 1000));
    for (std::int64_t i = 0; i < layout.size(); ++i) measure(data[step * offset_of(layout, i)]);
    widen(whole_, name_width - after_whole());
  }

  /// Adds `value`, then `suffix` if it is not 0, then the padding.
  NDARRAY_NOINLINE void add_to(Word& word, T value, char suffix = 0) const {
    Decimal decimal;
    round(decimal, value);
    int padding = 0;
    if (!std::isfinite(widened(value))) {
      word.repeat(' ', whole_ + after_whole() - decimal.size);
      word.add(decimal.text, decimal.size);
    } else {
      // NumPy fills a short mantissa with the value's own further digits, and not with zeros.
      if (scientific_ && decimal.fraction < fraction_) decimal.set(value, true, fraction_, plus_);
      word.repeat(' ', whole_ - decimal.whole);
      word.add(decimal.text, decimal.whole);
      word.add(".", 1);
      word.add(decimal.text + decimal.whole + 1, decimal.fraction);
      if (scientific_) {
        const char* exponent = decimal.text + decimal.size - decimal.exponent_digits;
        word.add(exponent - 2, 2);
        word.repeat('0', exponent_digits_ - decimal.exponent_digits);
        word.add(exponent, decimal.exponent_digits);
      }
      padding = fraction_ - decimal.fraction;
    }
    word.repeat(suffix, suffix != 0 ? 1 : 0);
    word.repeat(' ', padding);
  }

 private:
  NDARRAY_NOINLINE static std::int64_t offset_of(const Layout& layout, std::int64_t i) { return layout.offset_of(i); }

  static Carrier<T> widened(T value) { return static_cast<Carrier<T>>(value); }

  static void widen(int& width, int needed) { width = needed > width ? needed : width; }

  [[nodiscard]] int after_whole() const { return 1 + fraction_ + (scientific_ ? 2 + exponent_digits_ : 0); }

  /// The fewest digits that identify `value` or, if those exceed the precision, its rounding without trailing zeros.
  NDARRAY_NOINLINE void round(Decimal& decimal, T value) const {
    decimal.set(value, scientific_, mode_ == FloatMode::fixed ? static_cast<int>(precision_) : -1, plus_);
    if (mode_ != FloatMode::maxprec || decimal.fraction <= precision_) return;
    decimal.set(value, scientific_, static_cast<int>(precision_), plus_);
    while (decimal.fraction > 0 && decimal.text[decimal.whole + decimal.fraction] == '0') --decimal.fraction;
  }

  NDARRAY_NOINLINE void measure(T value) {
    if (!std::isfinite(widened(value))) return;
    Decimal decimal;
    round(decimal, value);
    widen(whole_, decimal.whole);
    widen(fraction_, decimal.fraction);
    widen(exponent_digits_, decimal.exponent_digits);
  }

  std::int64_t precision_;
  FloatMode mode_;
  bool plus_;
  bool scientific_ = false;
  int whole_ = 0;
  int fraction_ = 0;
  int exponent_digits_ = 0;
};

}  // namespace nd::detail

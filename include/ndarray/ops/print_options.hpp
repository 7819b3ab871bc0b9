// The settings of printing: the program's defaults, and the keywords that change them.
#pragma once

#include <ndarray/core/axes.hpp>
#include <ndarray/core/error.hpp>
#include <ndarray/core/keyword.hpp>
#include <ndarray/core/shape.hpp>

#include <atomic>
#include <cstdint>
#include <string_view>

namespace nd {

/// An integer or a flag that may be left out, which keeps the current setting.
struct PrintSetting {
  constexpr PrintSetting() = default;
  constexpr PrintSetting(std::int64_t number) : value(number), given(true) {}
  template <Integer I>
  constexpr PrintSetting(I number) : PrintSetting(detail::to_index(number)) {}
  template <std::floating_point F>
  PrintSetting(F) = delete;
  constexpr operator std::int64_t() const { return value; }
  std::int64_t value = 0;
  bool given = false;
};

/// Digits after the point: the fewest that identify each value, up to `precision`; exactly `precision`; or the
/// fewest, however many.
enum class FloatMode : std::uint8_t { maxprec, fixed, unique };

struct PrintOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  PrintSetting precision = PrintSetting();  ///< The most digits after the point.
  PrintSetting threshold = PrintSetting();  ///< Arrays with more elements than this are summarised.
  PrintSetting edgeitems = PrintSetting();  ///< The items that a summary shows at each end of an axis.
  PrintSetting linewidth = PrintSetting();  ///< The characters in a line.
  PrintSetting suppress = PrintSetting();   ///< Whether small values stay in positional notation.
  detail::Keyword<FloatMode> floatmode = detail::Keyword<FloatMode>();
};

struct Array2StringOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  PrintSetting max_line_width = PrintSetting();
  PrintSetting precision = PrintSetting();
  PrintSetting suppress_small = PrintSetting();
  std::string_view separator = " ";
  PrintSetting threshold = PrintSetting();
  PrintSetting edgeitems = PrintSetting();
  detail::Keyword<FloatMode> floatmode = detail::Keyword<FloatMode>();
};

namespace detail {

/// Each setting is atomic by itself: there is no lock for a forked child to inherit.
struct PrintDefaults {
  std::atomic<std::int64_t> precision{8}, threshold{1000}, edgeitems{3}, linewidth{75}, suppress{0};
  std::atomic<FloatMode> floatmode{FloatMode::maxprec};
};

NDARRAY_GLOBAL PrintDefaults print_defaults;

}  // namespace detail

/// The current settings, which `set_printoptions` accepts back.
inline PrintOptions get_printoptions() {
  const detail::PrintDefaults& defaults = detail::print_defaults;
  return {.precision = defaults.precision.load(),
          .threshold = defaults.threshold.load(),
          .edgeitems = defaults.edgeitems.load(),
          .linewidth = defaults.linewidth.load(),
          .suppress = defaults.suppress.load(),
          .floatmode = defaults.floatmode.load()};
}

namespace detail {

NDARRAY_NOINLINE inline PrintSetting checked_setting(const char* function, const char* name, PrintSetting setting,
                                                     PrintSetting otherwise, std::int64_t least = 0) {
  if (!setting.given) return otherwise;
  if (setting < least) fail<ValueError>({function, ": ", name, " is ", setting.value, " but must be at least ", least});
  return setting;
}

/// The current settings, overridden by the keywords of one call.
NDARRAY_NOINLINE inline PrintOptions print_options_with(const Array2StringOptions& options) {
  const char* function = "array2string";
  const PrintOptions current = get_printoptions();
  return {.precision = checked_setting(function, "precision", options.precision, current.precision),
          .threshold = checked_setting(function, "threshold", options.threshold, current.threshold),
          .edgeitems = checked_setting(function, "edgeitems", options.edgeitems, current.edgeitems),
          .linewidth = checked_setting(function, "max_line_width", options.max_line_width, current.linewidth, 1),
          .suppress = options.suppress_small.given ? options.suppress_small : current.suppress,
          .floatmode = options.floatmode.value_or(current.floatmode.value_or({}))};
}

}  // namespace detail

/// Changes the given settings for every thread. If one is out of range, none changes.
NDARRAY_NOINLINE inline void set_printoptions(const PrintOptions& options) {
  const char* function = "set_printoptions";
  detail::checked_setting(function, "precision", options.precision, {});
  detail::checked_setting(function, "threshold", options.threshold, {});
  detail::checked_setting(function, "edgeitems", options.edgeitems, {});
  detail::checked_setting(function, "linewidth", options.linewidth, {}, 1);
  detail::PrintDefaults& defaults = detail::print_defaults;
  if (options.precision.given) defaults.precision = options.precision;
  if (options.threshold.given) defaults.threshold = options.threshold;
  if (options.edgeitems.given) defaults.edgeitems = options.edgeitems;
  if (options.linewidth.given) defaults.linewidth = options.linewidth;
  if (options.suppress.given) defaults.suppress = options.suppress != 0 ? 1 : 0;
  defaults.floatmode = options.floatmode.value_or(defaults.floatmode);
}

}  // namespace nd

// pad and its modes. Each mode is a type, so a program compiles only those that it names.
#pragma once

#include <ndarray/ops/extrema.hpp>
#include <ndarray/ops/parts.hpp>
#include <ndarray/ops/quantile.hpp>
#include <ndarray/ops/rearrange.hpp>
#include <ndarray/ops/rounding.hpp>
#include <ndarray/ops/sequences.hpp>
#include <ndarray/ops/sum.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

namespace nd {

enum class ReflectType : std::uint8_t { even, odd };

namespace detail::inline NDARRAY_TARGET {

/// One side of one axis. The axis comes first and is turned so that the padding leads.
template <class T>
struct Border {
  View<T> line;  // The padding, and then the array.
  std::int64_t width;
  const T& constant;
  const T& end;
  std::int64_t stat_length;
  ReflectType reflect_type;

  [[nodiscard]] View<T> padding() const { return line(slice(width)); }
  [[nodiscard]] View<T> inner(std::int64_t count) const {
    return line(slice(width, width + lesser(count, line.shape()[0])));
  }
};

template <bool Fills>
struct PadConstant {
  static constexpr bool reads = false;
  template <class T>
  static void fill(const Border<T>& border) {
    if (Fills) border.padding().fill(border.constant);
  }
};

struct PadFromArray {
  static constexpr bool reads = true;
};

struct PadEdge : PadFromArray {
  template <class T>
  static void fill(const Border<T>& border) {
    copy_into(border.padding(), border.inner(1));
  }
};

struct PadRamp : PadFromArray {
  template <class T>
  static void fill(const Border<T>& border) {
    using Wide = Quotient<T>;
    const Wide end = cast<Wide>(border.end);
    const auto steps = nd::reshape(nd::arange<Real<Wide>>(border.width), upright(border.line.ndim(), 0, border.width));
    const NDArray<Wide> slope = (nd::astype<Wide>(border.inner(1)) - end) / border.width;
    if constexpr (std::integral<T>) {
      border.padding().assign(nd::astype<T>(nd::floor(steps * slope + end)));
    } else {
      border.padding().assign(steps * slope + end);
    }
  }
};

enum class Statistic : std::uint8_t { maximum, mean, median, minimum };

template <Statistic Kind>
struct PadStatistic : PadFromArray {
  template <class T>
  static void fill(const Border<T>& border) {
    const auto sample = border.inner(border.stat_length);
    const auto value = [&] {
      if constexpr (Kind == Statistic::maximum) return nd::max(sample, 0);
      if constexpr (Kind == Statistic::minimum) return nd::min(sample, 0);
      if constexpr (Kind == Statistic::mean) return nd::mean(sample, 0);
      if constexpr (Kind == Statistic::median) return nd::median(sample, 0);
    }();
    if constexpr (Integer<T> && Floating<ElementOf<decltype(value)>>) {
      border.padding().assign(nd::eval(nd::astype<T>(nd::rint(value))));
    } else {
      border.padding().assign(nd::astype<T>(value));
    }
  }
};

enum class Period : std::uint8_t { reflect, symmetric, wrap };

/// Each step copies as many whole periods as there are so far, so a wide border takes few steps.
template <Period Kind>
struct PadPeriodic : PadFromArray {
  template <class T>
  static void fill(const Border<T>& border) {
    const View<T>& line = border.line;
    const std::int64_t length = line.shape()[0] - border.width;
    if (length == 1) return PadEdge::fill(border);
    constexpr std::int64_t skip = Kind == Period::reflect ? 1 : 0;
    for (std::int64_t edge = border.width; edge > 0;) {
      const std::int64_t periods = line.shape()[0] - edge - skip;
      const std::int64_t count = lesser(edge, periods);
      const View<T> to = line(slice(edge - count, edge));
      if constexpr (Kind == Period::wrap) {
        copy_into(to, line(slice(-count, _)));
      } else {
        copy_into(to, nd::flipud(line(slice(edge + skip, edge + skip + count))));
        if constexpr (lane::Quantities<T>) {
          if (border.reflect_type == ReflectType::odd) to.assign(line(slice(edge, edge + 1)) * 2 - to);
        }
      }
      edge -= count;
    }
  }
};

/// A keyword of pad, with a value before and after each axis.
template <class T>
View<const T> for_each_side(const Values<T>& values, int rank) {
  check_broadcasts_to("pad", values.shape(), {rank, 2}, false);
  return nd::broadcast_to(values.view(), {rank, 2});
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

struct Pad {
  static constexpr detail::PadConstant<true> constant{};
  static constexpr detail::PadEdge edge{};
  static constexpr detail::PadRamp linear_ramp{};
  static constexpr detail::PadStatistic<detail::Statistic::maximum> maximum{};
  static constexpr detail::PadStatistic<detail::Statistic::mean> mean{};
  static constexpr detail::PadStatistic<detail::Statistic::median> median{};
  static constexpr detail::PadStatistic<detail::Statistic::minimum> minimum{};
  static constexpr detail::PadPeriodic<detail::Period::reflect> reflect{};
  static constexpr detail::PadPeriodic<detail::Period::symmetric> symmetric{};
  static constexpr detail::PadPeriodic<detail::Period::wrap> wrap{};
  /// Leaves the border unset, as `nd::empty` does.
  static constexpr detail::PadConstant<false> empty{};
};

/// Holds any member of Pad, for a mode that is chosen at run time.
template <class T>
struct PadMode {
  template <class Mode>
    requires requires { Mode::reads; }
  PadMode(Mode /*mode*/) : fill(Mode::template fill<T>), reads(Mode::reads) {}

  void (*fill)(const detail::Border<T>&);
  bool reads;
};

/// Each keyword but the mode and the type takes one value, a (before, after) pair, or a pair for each axis.
template <class T>
struct PadOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  PadMode<T> mode = Pad::constant;
  detail::Integers stat_length = detail::Integers();
  detail::Values<T> constant_values = detail::Values<T>();
  detail::Values<T> end_values = detail::Values<T>();
  ReflectType reflect_type = ReflectType::even;
};

/// `widths` is one number, a (before, after) pair, or a pair for each axis.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> pad(X&& x, const detail::Integers& widths,
                                        const PadOptions<ElementOf<X>>& options = {}) {
  using namespace detail;
  using T = ElementOf<X>;
  const auto array = reading(std::forward<X>(x));
  const int rank = array.ndim();
  const auto width = for_each_side<Deferred<std::int64_t, X>>(widths, rank);
  const auto keyword = [&]<class V>(const Values<V>& values, int axis, int side, V otherwise) {
    return values.given() ? for_each_side(values, rank)(axis, side) : otherwise;
  };
  Shape shape = array.shape();
  for (int axis = 0; axis < rank; ++axis) {
    for (const int side : {0, 1}) {
      if (width(axis, side) < 0) fail<ValueError>({"pad: the width ", width(axis, side), " is negative"});
      if (keyword(options.stat_length, axis, side, Deferred<std::int64_t, X>{1}) < 1)
        fail<ValueError>({"pad: stat_length must be positive"});
      if (options.mode.reads && array.shape()[axis] == 0 && width(axis, side) > 0) {
        fail<ValueError>(
            {"pad: axis ", axis, " of shape ", array.shape(), " is empty, so only a constant can extend it"});
      }
      shape[axis] = add_extents(shape[axis], width(axis, side));
    }
  }
  auto result = nd::empty<T>(shape);
  if (result.size() == 0) return result;
  const auto filled = [&](int padded_axes) {
    View<T> part = result;
    for (int axis = padded_axes; axis < rank; ++axis)
      part.rebind(along(part, axis, slice(width(axis, 0), shape[axis] - width(axis, 1))));
    return part;
  };
  copy_into(filled(0), array);
  for (int axis = 0; axis < rank; ++axis) {
    const View<T> both = nd::swapaxes(filled(axis + 1), 0, axis);
    for (const int side : {0, 1}) {
      if (width(axis, side) == 0) continue;
      options.mode.fill(
          {(side == 0 ? both : nd::flipud(both))(slice(shape[axis] - width(axis, 1 - side))), width(axis, side),
           keyword(options.constant_values, axis, side, T{}), keyword(options.end_values, axis, side, T{}),
           keyword(options.stat_length, axis, side, Deferred<std::int64_t, X>{max_bytes}), options.reflect_type});
    }
  }
  return result;
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

// A transform over several axes as checked steps along one axis each, in NumPy's order.
#pragma once

#include <ndarray/array/evaluate.hpp>
#include <ndarray/engine/fft.hpp>
#include <ndarray/fft/options.hpp>
#include <ndarray/ops/parts.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {

/// Which side of a transform is real, if either.
enum class RealSide : std::uint8_t { neither, input, output };

struct FourierSteps {
  const char* function;
  bool inverse;
  fft::Norm norm;
  Shape axes = Shape();
  Shape lengths = Shape();

  NDARRAY_NOINLINE void add(int axis, std::int64_t length) {
    if (length < 1)
      fail<ValueError>({function, ": the length along axis ", axis, " is ", length, ", and not positive"});
    axes.push_back(axis);
    lengths.push_back(length);
  }

  [[nodiscard]] Fourier operator[](int step) const {
    const auto n = static_cast<double>(lengths[step]);
    const bool divided = norm == (inverse ? fft::Norm::backward : fft::Norm::forward);
    return {lengths[step], inverse, norm == fft::Norm::ortho ? 1 / std::sqrt(n) : divided ? 1 / n : 1};
  }
};

/// Half a spectrum is taken to be that of an even number of samples.
constexpr std::int64_t default_length(std::int64_t extent, bool half) { return half ? 2 * (extent - 1) : extent; }

NDARRAY_NOINLINE inline void add_steps(FourierSteps& steps, RealSide side, const Shape& shape, const Shape& axes,
                                       const Shape& s) {
  if (!s.empty() && s.size() != axes.size())
    fail<ValueError>({steps.function, ": s ", s, " and axes ", axes, " differ in length"});
  if (axes.empty() && side != RealSide::neither) fail<AxisError>({steps.function, ": there is no axis to transform"});
  for (int i = 0; i < axes.size(); ++i) {
    const int axis = checked_axis(steps.function, axes[i], shape.size());
    const bool half = side == RealSide::output && i == axes.size() - 1;
    steps.add(axis, s.empty() ? default_length(shape[axis], half) : s[i] == -1 ? shape[axis] : s[i]);
  }
}

template <class Out, class In>
NDARRAY_NOINLINE NDArray<Out> fourier_step(const FourierSteps& steps, int step, const In* data, const Layout& layout) {
  const Fourier fourier = steps[step];
  const auto axis = static_cast<int>(steps.axes[step]);
  auto result = new_array<Out>(steps.function, with_extent(layout.shape(), axis, fourier.count<Out, In>()));
  if (layout.size() > 0) {
    ArrayEx::fft(fourier, lines_along(data, layout, result.data(), layout_of(result), axis));
  } else {
    std::fill_n(result.data(), result.size(), Out());
  }
  return result;
}

/// A complex step on an array that nobody else sees: in place, unless its length changes.
template <class C>
NDARRAY_NOINLINE void fourier_step_on(NDArray<C>& work, const FourierSteps& steps, int step) {
  const auto axis = static_cast<int>(steps.axes[step]);
  const Layout& layout = layout_of(work);
  if (layout.extent(axis) != steps.lengths[step]) {
    work = fourier_step<C>(steps, step, work.data(), layout);
  } else if (work.size() > 0) {
    ArrayEx::fft(steps[step], lines_along(work.data(), layout, work.data(), layout, axis));
  }
}

/// The real type in which the elements of X are transformed.
template <class X>
using FourierReal = Real<Carrier<Quotient<ElementOf<X>>>>;

/// Takes one step from the caller's array to a new one. Elements that must be computed first are transformed in place.
template <class Out, class In, class X>
NDArray<Out> first_fourier_step(const FourierSteps& steps, int step, X&& x) {
  if constexpr (Stored<X> && std::same_as<ElementOf<X>, In>) {
    return fourier_step<Out>(steps, step, x.data(), layout_of(x));
  } else if constexpr (std::same_as<In, Out>) {
    NDArray<Out> work = evaluate<Out>(std::forward<X>(x));
    fourier_step_on(work, steps, step);
    return work;
  } else {
    return first_fourier_step<Out, In>(steps, step, evaluate<In>(std::forward<X>(x)));
  }
}

/// Takes all the steps. The last axis is the real one, so it comes first from real input, and last to real output.
template <RealSide Side, bool Several, class X>
auto fourier_transform(const FourierSteps& steps, X&& x) {
  using R = FourierReal<X>;
  using C = std::complex<R>;
  const int last = steps.axes.size() - 1;
  if constexpr (Side == RealSide::input && Complex<ElementOf<X>>) {
    static_assert(never<X>, "this transform takes real elements: use the complex one, or nd::real");
    return NDArray<C>();
  } else if constexpr (Side == RealSide::output && Half<ElementOf<X>>) {
    return evaluate<ElementOf<X>>(fourier_transform<Side, Several>(steps, evaluate<C>(std::forward<X>(x))));
  } else if constexpr (Side == RealSide::output) {
    if constexpr (Several) {
      if (last > 0) {
        NDArray<C> work = first_fourier_step<C, C>(steps, 0, std::forward<X>(x));
        for (int step = 1; step < last; ++step) fourier_step_on(work, steps, step);
        return first_fourier_step<R, C>(steps, last, work);
      }
    }
    return first_fourier_step<R, C>(steps, last, std::forward<X>(x));
  } else {
    if constexpr (Several && Side == RealSide::neither) {
      if (last < 0) return evaluate<C>(std::forward<X>(x));
    }
    using In = std::conditional_t<Side == RealSide::input, R, C>;
    NDArray<C> work = first_fourier_step<C, In>(steps, last, std::forward<X>(x));
    if constexpr (Several) {
      for (int step = last - 1; step >= 0; --step) fourier_step_on(work, steps, step);
    }
    return work;
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET

// The discrete Fourier transforms. Each takes an array, then perhaps its axis or axes, then perhaps options.
#pragma once

#include <ndarray/fft/options.hpp>
#include <ndarray/fft/steps.hpp>

#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

template <RealSide Side>
struct FourierAlongAxis {
  template <ArrayLike X, Integer I>
  [[nodiscard]] auto operator()(X&& x, I given_axis, const fft::FftOptions& options = {}) const {
    FourierSteps steps{name, inverse, options.norm};
    const int axis = checked_axis(name, to_index(given_axis), x.ndim());
    steps.add(axis, options.n.value_or(default_length(x.shape()[axis], Side == RealSide::output)));
    return fourier_transform<Side, false>(steps, std::forward<X>(x));
  }

  template <ArrayLike X>
  [[nodiscard]] auto operator()(X&& x, const fft::FftOptions& options = {}) const {
    return (*this)(std::forward<X>(x), -1, options);
  }

  const char* name;
  bool inverse;
};

template <RealSide Side>
struct FourierOverAxes {
  template <ArrayLike X, AxisList A = Axes>
  [[nodiscard]] auto operator()(X&& x, const A& axes, const fft::FftnOptions& options = {}) const {
    FourierSteps steps{name, inverse, options.norm};
    add_steps(steps, Side, x.shape(), axis_list(axes), options.s);
    return fourier_transform<Side, true>(steps, std::forward<X>(x));
  }

  template <ArrayLike X>
  [[nodiscard]] auto operator()(X&& x, const fft::FftnOptions& options = {}) const {
    Shape axes;
    for (int back = planar ? 2 : options.s.empty() ? x.ndim() : options.s.size(); back > 0; --back)
      axes.push_back(-back);
    return (*this)(std::forward<X>(x), axes, options);
  }

  const char* name;
  bool inverse;
  /// Whether the default axes are the last two. Otherwise they are the last that `s` has lengths for, or all.
  bool planar;
};

}  // namespace detail::inline NDARRAY_TARGET

namespace fft::inline NDARRAY_TARGET {

/// The transform along one axis, by default the last, and its inverse.
inline constexpr detail::FourierAlongAxis<detail::RealSide::neither> fft{"fft", false}, ifft{"ifft", true};

/// From `n` real samples to the `n / 2 + 1` terms of frequency zero and above. `ihfft` has the inverse's sign and norm.
inline constexpr detail::FourierAlongAxis<detail::RealSide::input> rfft{"rfft", false}, ihfft{"ihfft", true};

/// The inverses of those two. By default `n` is `2 * (m - 1)` for `m` terms, so an odd length must be given.
inline constexpr detail::FourierAlongAxis<detail::RealSide::output> irfft{"irfft", true}, hfft{"hfft", false};

/// Over several axes: by default all, or the last two.
inline constexpr detail::FourierOverAxes<detail::RealSide::neither> fftn{"fftn", false, false},
    ifftn{"ifftn", true, false}, fft2{"fft2", false, true}, ifft2{"ifft2", true, true};

/// `rfft` along the last of the axes, and `fft` along the others.
inline constexpr detail::FourierOverAxes<detail::RealSide::input> rfftn{"rfftn", false, false},
    rfft2{"rfft2", false, true};

/// The inverses of those two.
inline constexpr detail::FourierOverAxes<detail::RealSide::output> irfftn{"irfftn", true, false},
    irfft2{"irfft2", true, true};

}  // namespace fft::inline NDARRAY_TARGET
}  // namespace nd

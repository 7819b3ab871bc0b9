// Sliding sums of products of two vectors.
#pragma once

#include <ndarray/engine/filter.hpp>
#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/lists.hpp>
#include <ndarray/ops/rearrange.hpp>
#include <ndarray/ops/strides.hpp>
#include <ndarray/ops/sum.hpp>
#include <ndarray/ops/truth.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

namespace nd {

enum class ConvolveMode : std::uint8_t { full, same, valid };

struct ConvolveOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  ConvolveMode mode = ConvolveMode::full;
};

struct CorrelateOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  ConvolveMode mode = ConvolveMode::valid;
};

namespace detail::inline NDARRAY_TARGET {

/// The sums of `kernel` times each window of `signal`, which is contiguous.
template <class T>
NDArray<T> filtered(const View<const T>& signal, const View<const T>& kernel) {
  const std::int64_t count = signal.size() - kernel.size() + 1;
  if (count < 8 && kernel.size() > 256) return nd::sum<T>(nd::sliding_window_view(signal, kernel.size()) * kernel, 1);
  using R = Real<T>;
  const auto with = [&](const View<const R>& taps) {
    constexpr std::int64_t parts = Complex<T> ? 2 : 1;
    auto sums = new_array<T>("convolve", count);
    ArrayEx::filter<DefaultEngine, R>({reinterpret_cast<const R*>(signal.data()), taps.data(), taps.size(), parts},
                                      reinterpret_cast<R*>(sums.data()), parts * count);
    return sums;
  };
  NDArray<T> sums = with(packed(nd::real(kernel)));
  if constexpr (Complex<T>) {
    const NDArray<T> turned = with(packed(nd::imag(kernel)));
    nd::real(sums) -= nd::imag(turned);
    nd::imag(sums) += nd::real(turned);
  }
  return sums;
}

/// The same for any signal that is no shorter than the kernel. The first window starts `lead` early.
template <class T>
NDArray<T> sliding_sums(const View<const T>& signal, const View<const T>& kernel, std::int64_t lead,
                        std::int64_t count) {
  const std::int64_t width = kernel.size();

  if (count + width - 1 == signal.size()) return filtered(packed(signal), kernel);
  auto padded = nd::zeros<T>(count + width - 1);
  copy_into(padded(slice(lead, lead + signal.size())), signal);
  NDArray<T> result = filtered<T>(padded, kernel);
  if constexpr (!std::integral<T>) {
    // Infinity times the padding is NaN, so the windows that overhang are summed again without it.
    for (std::int64_t i = nd::all(nd::isfinite(kernel)) ? count : 0; i < count; ++i) {
      const std::int64_t first = larger(lead - i, 0);
      const std::int64_t last = lesser(width, signal.size() + lead - i);
      if (last - first < width)
        result(i) = nd::sum(signal(slice(i - lead + first, i - lead + last)) * kernel(slice(first, last)));
    }
  }
  return result;
}

/// Convolves, with an even kernel in mode `same` centred one place later if `late`.
template <class T>
NDArray<T> convolved(const char* function, View<const T> a, View<const T> b, ConvolveMode mode, bool late) {
  for (const View<const T>* vector : {&a, &b}) {
    require_rank(function, vector->shape(), 1, 1);
    if (vector->size() == 0) fail<ValueError>({function, ": an array is empty"});
  }
  if (a.size() < b.size()) swap(a, b);
  const std::int64_t overhang = b.size() - 1;
  const std::int64_t lead = mode == ConvolveMode::full    ? overhang
                            : mode == ConvolveMode::valid ? 0
                                                          : (overhang + (late ? 0 : 1)) / 2;
  return sliding_sums(a, nd::flip(b), lead,
                      a.size() + (mode == ConvolveMode::full    ? overhang
                                  : mode == ConvolveMode::valid ? -overhang
                                                                : 0));
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

template <ArrayLike A, ArrayLike B, class T = typename detail::Common<A, B>::type>
[[nodiscard]] NDArray<T> convolve(A&& a, B&& b, const ConvolveOptions& options = {}) {
  using namespace detail;
  return convolved("convolve", with_rank(view_as<Carrier<T>>(std::forward<A>(a)), 1),
                   with_rank(view_as<Carrier<T>>(std::forward<B>(b)), 1), options.mode, false);
}

/// The sums of `a[n + k] * conj(b[n])`.
template <ArrayLike A, ArrayLike B, class T = typename detail::Common<A, B>::type>
[[nodiscard]] NDArray<T> correlate(A&& a, B&& b, const CorrelateOptions& options = {}) {
  using namespace detail;
  const bool late = a.size() < b.size();
  auto kernel = view_as<Carrier<T>>(std::forward<B>(b));
  if constexpr (Complex<T>) kernel = nd::eval(nd::conj(kernel));
  return convolved("correlate", view_as<Carrier<T>>(std::forward<A>(a)), nd::flip(kernel), options.mode, late);
}

template <ArrayLike A, Number S>
[[nodiscard]] auto convolve(A&& a, detail::List<S> b, const ConvolveOptions& options = {}) {
  return nd::convolve(std::forward<A>(a), nd::array<detail::DefaultType<S>>(b), options);
}

template <ArrayLike A, Number S>
[[nodiscard]] auto correlate(A&& a, detail::List<S> b, const CorrelateOptions& options = {}) {
  return nd::correlate(std::forward<A>(a), nd::array<detail::DefaultType<S>>(b), options);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

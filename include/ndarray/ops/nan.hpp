// Reductions that pass over NaN.
#pragma once

#include <ndarray/ops/cumulative.hpp>
#include <ndarray/ops/extrema.hpp>
#include <ndarray/ops/import.hpp>
#include <ndarray/ops/truth.hpp>

#include <concepts>
#include <limits>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

template <class T>
struct ReplaceNan : Operation {
  static constexpr const char* name = "nan";

  template <lane::Numbers V>
  NDARRAY_STEP V operator()(const V& x) const {
    return lane::select(lane::is_nan(x), V(value), x);
  }

  T value;
};

template <ArrayLike X, class S>
auto nan_as(X&& x, S value) {
  using T = ElementOf<X>;
  if constexpr (std::integral<T>) {
    return nd::lazy(std::forward<X>(x));
  } else {
    return make_expression<T>(ReplaceNan<T>{{}, cast<T>(value)}, std::forward<X>(x));
  }
}

template <class Op>
struct NanAccumulate {
  static constexpr bool reduces_once = true;

  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    return Accumulate<Op>::template run<DType>(nan_as(std::forward<X>(x), Op::template identity<int>()), to);
  }
};

template <class T, Stored X, class To>
auto count_numbers(const X& x, const To& to) {
  return cast_to<T>(reduce<bool>(CountTrue(), !nd::isnan(x), to, 0).value);
}

struct NanMean {
  template <class DType, class X, class To>
    requires Half<typename MeanType<DType, X>::type>
  static auto run(X&& x, const To& to) {
    return computed(cast_to<typename MeanType<DType, X>::type>(run<float>(std::forward<X>(x), to)));
  }

  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    using T = typename MeanType<DType, X>::type;
    const auto array = reading(std::forward<X>(x));
    auto sum = NanAccumulate<Add>::run<T>(array, to);
    sum /= count_numbers<Real<T>>(array, to);
    return sum;
  }
};

template <bool Root>
struct NanSpread {
  template <class DType, class X, class To>
  static auto run(X&& x, const To& to, double ddof) {
    using T = typename MeanType<DType, X>::type;
    if constexpr (std::integral<ElementOf<X>>) {
      return Spread<Root>::template run<DType>(std::forward<X>(x), to, ddof);
    } else if constexpr (Half<T>) {
      return computed(cast_to<T>(run<float>(std::forward<X>(x), to, ddof)));
    } else {
      const auto array = reading(std::forward<X>(x));
      ToArray kept{to.function, nullptr, true};
      if constexpr (std::same_as<To, ToArray>) kept.axes = to.axes;
      const NDArray<Real<T>> count = count_numbers<Real<T>>(array, kept);
      const NDArray<T> mean = NanAccumulate<Add>::run<T>(array, kept) / count;
      auto spread = Sum::run<Real<T>>(make_expression<T, T>(SquaredDistance(), array, mean), to);
      const auto finish = [&](const auto& total, const auto& freedom) {
        return nd::where(freedom > 0, nd::pow(nd::divide(total, freedom), Root ? 0.5F : 1.F),
                         std::numeric_limits<Real<T>>::quiet_NaN());
      };
      if constexpr (std::same_as<To, ToScalar>) {
        return finish(spread, *count.data() - static_cast<Real<T>>(ddof));
      } else {
        return nd::eval(finish(spread, nd::eval(nd::reshape(count, spread.shape()) - ddof)));
      }
    }
  }

  /// Zero for NaN.
  struct SquaredDistance : Operation {
    static constexpr const char* name = "nanvar";
    template <lane::Numbers V>
    NDARRAY_STEP auto operator()(const V& x, const V& mean) const {
      const V distance = lane::select(lane::is_nan(x), lane::constant<V>(0), V(x - mean));
      return ComplexPart<false>()(lane::multiply(distance, Conjugate()(distance)));
    }
  };
};

template <class Op>
struct NanPosition {
  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    const auto array = reading(std::forward<X>(x));
    auto found =
        Pick<Position<Op>>::template run<DType>(nan_as(array, Op::template identity<Real<ElementOf<X>>>()), to);
    // Where all are NaN, the first is chosen.
    if (!nd::all(nd::asarray(found)) && nd::any(nd::array(All::run<Inferred>(nd::isnan(array), to)))) {
      fail<ValueError>({to.function, ": all the elements along the reduced axes are NaN, so there is no result"});
    }
    return found;
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_REDUCTION(nansum, NanAccumulate<detail::Add>)
NDARRAY_REDUCTION(nanprod, NanAccumulate<detail::Multiply>)
NDARRAY_REDUCTION(nanmean, NanMean)
NDARRAY_REDUCTION_WITH(nanvar, NanSpread<false>, ScalarVarianceOptions, VarianceOptions)
NDARRAY_REDUCTION_WITH(nanstd, NanSpread<true>, ScalarVarianceOptions, VarianceOptions)
NDARRAY_REDUCTION(nanmin, Pick<detail::Fold<detail::FMin>>)
NDARRAY_REDUCTION(nanmax, Pick<detail::Fold<detail::FMax>>)
NDARRAY_REDUCTION(nanargmin, NanPosition<detail::Minimum>)
NDARRAY_REDUCTION(nanargmax, NanPosition<detail::Maximum>)

/// These take the other arguments of cumsum and cumprod.
template <class DType = Inferred, ArrayLike X, class... Rest>
auto nancumsum(X&& x, const Rest&... rest) {
  return nd::cumsum<DType>(detail::nan_as(std::forward<X>(x), 0), rest...);
}

template <class DType = Inferred, ArrayLike X, class... Rest>
auto nancumprod(X&& x, const Rest&... rest) {
  return nd::cumprod<DType>(detail::nan_as(std::forward<X>(x), 1), rest...);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd

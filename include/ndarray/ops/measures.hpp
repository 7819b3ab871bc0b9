// Reductions that NumPy spells in several steps: norms, absolute extremes and means, distances and entropies.
#pragma once

#include <ndarray/ops/cast.hpp>
#include <ndarray/ops/magnitudes.hpp>
#include <ndarray/ops/math.hpp>
#include <ndarray/ops/root_sum_squares.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

/// `Core` gets elements that are floating, so no integer wraps. The result is real, of the type of a mean by default.
template <class Core>
struct Measure : Core {
  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    using R = Real<typename MeanType<DType, X>::type>;
    if constexpr (Half<R>) {
      return computed(cast_to<R>(run<float>(std::forward<X>(x), to)));
    } else {
      return Core::template of<std::conditional_t<Complex<ElementOf<X>>, std::complex<R>, R>>(std::forward<X>(x), to);
    }
  }
};

template <class Method, class Op>
struct OfEach {
  static constexpr bool reduces_once = true;

  template <class T, class X, class To>
  static auto of(X&& x, const To& to) {
    constexpr bool defined = std::invocable<Op, T>;
    static_assert(defined, "this reduction takes real numbers");
    if constexpr (defined) return Method::template run<Inferred>(apply_as<T>(Op(), std::forward<X>(x)), to);
  }
};

struct Euclidean {
  template <class T, class X, class To>
  static auto of(X&& x, const To& to) {
    return root_sum_squares<T>(std::forward<X>(x), to);
  }
};

struct LargestOrZero {
  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    return extreme_magnitude(std::forward<X>(x), to, true);
  }
};

template <class Logarithm>
struct Surprise : Operation {
  static constexpr const char* name = "entropy";
  static constexpr int cost = Logarithm::cost;
  template <lane::Floats V>
  NDARRAY_STEP V operator()(const V& x) const {
    return V(0) - lane::multiply(x, V(Logarithm()(lane::select(x == V(0), V(1), x))));
  }
};

struct LogOfSum {
  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    return computed(nd::log(Sum::run<DType>(std::forward<X>(x), to)));
  }
};

using Norm1 = Measure<OfEach<Sum, Absolute>>;
using Norm2 = Measure<Euclidean>;
using NormMax = Measure<OfEach<LargestOrZero, Absolute>>;
using SquaredNorm = Measure<OfEach<Sum, SquaredMagnitude>>;
using AbsMin = Measure<OfEach<Pick<Fold<Minimum>>, Absolute>>;
using AbsMax = Measure<OfEach<Pick<Fold<Maximum>>, Absolute>>;
using AbsMean = Measure<OfEach<Mean, Absolute>>;
using Entropy = Measure<OfEach<Sum, Surprise<Log>>>;
using ShannonEntropy = Measure<OfEach<Sum, Surprise<Log2>>>;
using LogEntropy = Measure<OfEach<LogOfSum, Surprise<Log>>>;

struct Difference : Subtract {
  static constexpr const char* name = "distance";
};

/// |a - b|, whose bits are right as an unsigned integer.
struct Gap : Operation {
  static constexpr const char* name = "distance";
  template <class V>
  NDARRAY_STEP V operator()(const V& a, const V& b) const {
    return Subtract()(Maximum()(a, b), Minimum()(a, b));
  }
};

/// A measure of `a - b`. Integers that R cannot hold are subtracted first, so that near ones keep their distance.
/// The arguments after those two are a reduction's.
template <class Method, class DType, class A, class B, class... Rest>
auto measure_difference(A&& a, B&& b, Rest&&... rest) {
  using Mixed = typename Common<A, B>::type;
  using R = Chosen<DType, Real<Quotient<Mixed>>>;
  using T = std::conditional_t<Complex<Mixed>, std::complex<Carrier<R>>, Carrier<R>>;
  if constexpr (Integer<Mixed> && sizeof(Mixed) >= sizeof(T)) {
    return run_method<Method, R>(
        nd::astype<Unsigned<sizeof(Mixed)>>(apply_as<Mixed, Mixed>(Gap(), std::forward<A>(a), std::forward<B>(b))),
        std::forward<Rest>(rest)...);
  } else {
    return run_method<Method, R>(apply_as<T, T>(Difference(), std::forward<A>(a), std::forward<B>(b)),
                                 std::forward<Rest>(rest)...);
  }
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_REDUCTION(norm1, Norm1)
/// Finite whenever the true norm is, and accurate however small the elements are.
NDARRAY_REDUCTION(norm2, Norm2)
/// `abs_max`, but 0 for no elements.
NDARRAY_REDUCTION(norm_max, NormMax)

NDARRAY_REDUCTION(abs_min, AbsMin)
NDARRAY_REDUCTION(abs_max, AbsMax)
NDARRAY_REDUCTION(abs_mean, AbsMean)

/// -sum(x log x), where a zero adds zero. The elements are not normalised.
NDARRAY_REDUCTION(entropy, Entropy)
/// The same in bits.
NDARRAY_REDUCTION(shannon_entropy, ShannonEntropy)
/// log(entropy(x)).
NDARRAY_REDUCTION(log_entropy, LogEntropy)

#define NDARRAY_DISTANCE(name, Method)                                                         \
  NDARRAY_REDUCTION_OF(name, detail::measure_difference, Method, ScalarOptions, ReduceOptions, \
                       (ArrayLike X, ArrayOrNumber Y), (X && x, Y && y), (std::forward<X>(x), std::forward<Y>(y)))

NDARRAY_DISTANCE(distance1, Norm1)
NDARRAY_DISTANCE(distance2, Norm2)
NDARRAY_DISTANCE(squared_distance, SquaredNorm)

#undef NDARRAY_DISTANCE

}  // namespace NDARRAY_TARGET
}  // namespace nd

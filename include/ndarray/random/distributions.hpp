// The distributions of one number: which parameters each takes, and the rules for them.
#pragma once

#include <ndarray/engine/sampling/counts.hpp>
#include <ndarray/engine/sampling/gamma.hpp>
#include <ndarray/engine/sampling/integers.hpp>
#include <ndarray/ops/operators.hpp>
#include <ndarray/random/parameters.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace sampling {

template <class Size, class Low, class High>
auto uniform(random::State& state, const Size& size, Low&& given_low, High&& given_high) {
  const auto low = checked("uniform", "low", std::forward<Low>(given_low));
  const auto high = checked("uniform", "high", std::forward<High>(given_high));
  return sample<double>("uniform", state, Uniform(), size, low,
                        checked<FiniteWidth>("uniform", "high - low", high - low));
}

template <class Size, class Loc, class Scale>
auto normal(random::State& state, const Size& size, Loc&& loc, Scale&& scale) {
  return sample<double>("normal", state, Normal(), size, checked("normal", "loc", std::forward<Loc>(loc)),
                        checked<NotNegative>("normal", "scale", std::forward<Scale>(scale)));
}

template <class Size, class Mean, class Sigma>
auto lognormal(random::State& state, const Size& size, Mean&& mean, Sigma&& sigma) {
  return sample<double>("lognormal", state, Lognormal(), size, checked("lognormal", "mean", std::forward<Mean>(mean)),
                        checked<NotNegative>("lognormal", "sigma", std::forward<Sigma>(sigma)));
}

template <class Size, class Scale>
auto exponential(random::State& state, const Size& size, Scale&& scale) {
  return sample<double>("exponential", state, Exponential(), size,
                        checked<NotNegative>("exponential", "scale", std::forward<Scale>(scale)));
}

template <class T, class Size, class K, class Scale>
auto gamma(const char* function, random::State& state, const Size& size, K&& shape, Scale&& scale) {
  return sample<T>(function, state, Gamma(), size, checked<NotNegative>(function, "shape", std::forward<K>(shape)),
                   checked<NotNegative>(function, "scale", std::forward<Scale>(scale)));
}

template <class Size, class A, class B>
auto beta(random::State& state, const Size& size, A&& a, B&& b) {
  return sample<double>("beta", state, Beta(), size, checked<Positive>("beta", "a", std::forward<A>(a)),
                        checked<Positive>("beta", "b", std::forward<B>(b)));
}

template <class Distribution, class Size, class Df>
auto with_freedom(const char* function, random::State& state, const Size& size, Df&& df) {
  return sample<double>(function, state, Distribution(), size, checked<Positive>(function, "df", std::forward<Df>(df)));
}

template <class Size, class N, class P>
auto binomial(random::State& state, const Size& size, N&& n, P&& p) {
  return sample<std::int64_t>("binomial", state, Binomial(), size,
                              checked<NotNegative, std::int64_t>("binomial", "n", std::forward<N>(n)),
                              checked<Probability>("binomial", "p", std::forward<P>(p)));
}

template <class Size, class Lam>
auto poisson(random::State& state, const Size& size, Lam&& lam) {
  return sample<std::int64_t>("poisson", state, Poisson(), size,
                              checked<PoissonMean>("poisson", "lam", std::forward<Lam>(lam)));
}

template <class Size, class P>
auto geometric(random::State& state, const Size& size, P&& p) {
  return sample<std::int64_t>("geometric", state, Geometric(), size,
                              checked<PositiveProbability>("geometric", "p", std::forward<P>(p)));
}

/// Bounds are compared by value, whatever their signs. As in NumPy, an empty result has none to check.
template <class T>
struct BoundedFor : Bounded {
  template <class Low, class High>
  void check(std::int64_t count, Parameter<Low> low, Parameter<High> high) const {
    using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    constexpr Wide most = (std::numeric_limits<T>::max)(), least = std::is_signed_v<T> ? ~most : 0;
    for (std::int64_t i = 0; i < (low.step == 0 && high.step == 0 ? lesser(count, 1) : count); ++i) {
      const char* const close = endpoint ? "]" : ")";
      if (endpoint ? std::cmp_greater(low[i], high[i]) : std::cmp_greater_equal(low[i], high[i]))
        fail<ValueError>({"integers: the range [", low[i], ", ", high[i], close, " is empty"});
      if (std::cmp_less(low[i], least) || (high[i] > 0 && std::cmp_greater(high[i] - High{!endpoint}, most))) {
        fail<ValueError>(
            {"integers: the range [", low[i], ", ", high[i], close, " is out of bounds for ", dtype_name(dtype_of<T>)});
      }
    }
  }
};

template <class X>
auto bound(X&& x) {
  using Wide = std::conditional_t<std::is_signed_v<typename ValueIn<X>::type>, std::int64_t, std::uint64_t>;
  return checked<AnyValue, Wide>("integers", "", std::forward<X>(x));
}

template <class T, class Size, class Low, class High>
auto integers(random::State& state, const Size& size, Low&& low, High&& high, bool endpoint) {
  return sample<T>("integers", state, BoundedFor<T>{{endpoint}}, size, bound(std::forward<Low>(low)),
                   bound(std::forward<High>(high)));
}

}  // namespace sampling
}  // namespace nd::detail::inline NDARRAY_TARGET

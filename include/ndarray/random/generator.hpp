// Generator: the methods of NumPy's, on a counter-based stream.
#pragma once

#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/take.hpp>
#include <ndarray/random/choice.hpp>
#include <ndarray/random/distributions.hpp>
#include <ndarray/random/shuffle.hpp>
#include <ndarray/random/state.hpp>
#include <ndarray/random/vectors.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <random>
#include <type_traits>
#include <utility>
#include <vector>

namespace nd::random {

struct IntegersOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// Whether `high` may be drawn.
  bool endpoint = false;
};

inline namespace NDARRAY_TARGET {

struct ChoiceOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  bool replace = true;
  detail::sampling::Weights<double> p = {};
  Int axis = 0;
  /// False allows any order. The order is random either way, since that costs nothing here.
  bool shuffle = true;
};

}  // namespace NDARRAY_TARGET

/// Parameters are numbers, or arrays that broadcast. With numbers and no size, the result is a number. A generator
/// serves one thread at a time: give each its own, from `spawn`.
class Generator {
  using NoSize = detail::NoSize;
  using Preset = detail::Preset;

 public:
  /// Takes its state from std::random_device.
  Generator() {
    std::random_device device;
    for (std::uint64_t* word : {&state_.key, &state_.draws}) {
      *word = device();
      *word = *word << 32U | device();
    }
  }

  template <Integer I>
  explicit Generator(I seed) : state_{.key = static_cast<std::uint64_t>(seed)} {
    if (std::cmp_less(+seed, 0)) detail::fail<ValueError>({"Generator: seed ", seed, " must not be negative"});
  }

  /// Goes on from where `state()` was read.
  template <std::same_as<State> S>
  explicit Generator(const S& state) : state_(state) {}

  /// A copy would repeat the stream unnoticed. Pass a reference, or write `Generator twin(rng.state())`.
  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;

  /// The source is left on another stream, for the same reason.
  Generator(Generator&& other) noexcept : state_(other.release()) {}
  Generator& operator=(Generator&& other) noexcept {
    state_ = other.release();
    return *this;
  }
  ~Generator() = default;

  [[nodiscard]] State state() const { return state_; }

  /// New generators, independent of this one, of its earlier children and of each other. Its own stream is unchanged.
  template <class Target = detail::Target>
  [[nodiscard]] auto spawn(Int count) {
    using namespace detail::sampling;
    if (count < 0) detail::fail<ValueError>({"spawn: count ", count.value, " must not be negative"});
    std::vector<detail::Deferred<Generator, Target>> children;
    for (std::int64_t i = 0; i < count; ++i) {
      const auto [key, draws] = block_at({state_.key, state_.children++}, position(spawning_part, 0, 0));
      children.emplace_back(State{.key = key, .draws = draws});
    }
    return children;
  }

  /// In [0, high) or [low, high). T is any integer type, or bool.
  template <std::integral T = std::int64_t, detail::IntegerParameter High, class = detail::Target>
  [[nodiscard]] auto integers(High&& high, const IntegersOptions& options = {}) {
    return detail::sampling::integers<T>(state_, NoSize(), 0, std::forward<High>(high), options.endpoint);
  }
  template <std::integral T = std::int64_t, detail::IntegerParameter Low, detail::IntegerParameter High,
            class = detail::Target>
  [[nodiscard]] auto integers(Low&& low, High&& high, const IntegersOptions& options = {}) {
    return detail::sampling::integers<T>(state_, NoSize(), std::forward<Low>(low), std::forward<High>(high),
                                         options.endpoint);
  }
  template <std::integral T = std::int64_t, detail::IntegerParameter Low, detail::IntegerParameter High,
            class = detail::Target>
  [[nodiscard]] auto integers(Low&& low, High&& high, const Shape& size, const IntegersOptions& options = {}) {
    return detail::sampling::integers<T>(state_, size, std::forward<Low>(low), std::forward<High>(high),
                                         options.endpoint);
  }
  template <std::integral T = std::int64_t, class High>
  NDArray<T> integers(High&& /*high*/, std::initializer_list<Int> /*size*/) {
    static_assert(detail::never<High>, "a size comes after both bounds: write `integers(0, high, {n})`");
    return {};
  }

  template <class T = std::int64_t, class Low, class High>
    requires(!detail::IntegerParameter<Low> || !detail::IntegerParameter<High>) && detail::RealParameter<Low> &&
            detail::RealParameter<High>
  NDArray<T> integers(Low&& /*low*/, High&& /*high*/, const Shape& /*size*/ = {}) {
    static_assert(detail::never<High>, "the bounds of integers are integers: write 1'000'000 for 1e6, or use uniform");
    return {};
  }

  /// In [0, 1).
  template <Floating T = double, class = detail::Target>
  [[nodiscard]] auto random() {
    return detail::sampling::sample<T>("random", state_, detail::sampling::Uniform(), NoSize());
  }
  template <Floating T = double, class = detail::Target>
  [[nodiscard]] auto random(const Shape& size) {
    return detail::sampling::sample<T>("random", state_, detail::sampling::Uniform(), size);
  }

  template <detail::NoDType..., detail::RealParameter Low = Preset, detail::RealParameter High = Preset,
            class = detail::Target>
  [[nodiscard]] auto uniform(Low&& low = Preset(0), High&& high = Preset(1)) {
    return detail::sampling::uniform(state_, NoSize(), std::forward<Low>(low), std::forward<High>(high));
  }
  template <detail::NoDType..., detail::RealParameter Low, detail::RealParameter High, class = detail::Target>
  [[nodiscard]] auto uniform(Low&& low, High&& high, const Shape& size) {
    return detail::sampling::uniform(state_, size, std::forward<Low>(low), std::forward<High>(high));
  }

  template <Floating T = double, class = detail::Target>
  [[nodiscard]] auto standard_normal() {
    return detail::sampling::sample<T>("standard_normal", state_, detail::sampling::Normal(), NoSize());
  }
  template <Floating T = double, class = detail::Target>
  [[nodiscard]] auto standard_normal(const Shape& size) {
    return detail::sampling::sample<T>("standard_normal", state_, detail::sampling::Normal(), size);
  }

  template <detail::NoDType..., detail::RealParameter Loc = Preset, detail::RealParameter Scale = Preset,
            class = detail::Target>
  [[nodiscard]] auto normal(Loc&& loc = Preset(0), Scale&& scale = Preset(1)) {
    return detail::sampling::normal(state_, NoSize(), std::forward<Loc>(loc), std::forward<Scale>(scale));
  }
  template <detail::NoDType..., detail::RealParameter Loc, detail::RealParameter Scale, class = detail::Target>
  [[nodiscard]] auto normal(Loc&& loc, Scale&& scale, const Shape& size) {
    return detail::sampling::normal(state_, size, std::forward<Loc>(loc), std::forward<Scale>(scale));
  }

  /// `mean` and `sigma` are those of the logarithm.
  template <detail::NoDType..., detail::RealParameter Mean = Preset, detail::RealParameter Sigma = Preset,
            class = detail::Target>
  [[nodiscard]] auto lognormal(Mean&& mean = Preset(0), Sigma&& sigma = Preset(1)) {
    return detail::sampling::lognormal(state_, NoSize(), std::forward<Mean>(mean), std::forward<Sigma>(sigma));
  }
  template <detail::NoDType..., detail::RealParameter Mean, detail::RealParameter Sigma, class = detail::Target>
  [[nodiscard]] auto lognormal(Mean&& mean, Sigma&& sigma, const Shape& size) {
    return detail::sampling::lognormal(state_, size, std::forward<Mean>(mean), std::forward<Sigma>(sigma));
  }

  template <Floating T = double, class = detail::Target>
  [[nodiscard]] auto standard_exponential() {
    return detail::sampling::sample<T>("standard_exponential", state_, detail::sampling::Exponential(), NoSize());
  }
  template <Floating T = double, class = detail::Target>
  [[nodiscard]] auto standard_exponential(const Shape& size) {
    return detail::sampling::sample<T>("standard_exponential", state_, detail::sampling::Exponential(), size);
  }

  /// `scale` is the mean.
  template <detail::NoDType..., detail::RealParameter Scale = Preset, class = detail::Target>
  [[nodiscard]] auto exponential(Scale&& scale = Preset(1)) {
    return detail::sampling::exponential(state_, NoSize(), std::forward<Scale>(scale));
  }
  template <detail::NoDType..., detail::RealParameter Scale, class = detail::Target>
  [[nodiscard]] auto exponential(Scale&& scale, const Shape& size) {
    return detail::sampling::exponential(state_, size, std::forward<Scale>(scale));
  }

  template <Floating T = double, detail::RealParameter K, class = detail::Target>
  [[nodiscard]] auto standard_gamma(K&& shape) {
    return detail::sampling::gamma<T>("standard_gamma", state_, NoSize(), std::forward<K>(shape), 1.0);
  }
  template <Floating T = double, detail::RealParameter K, class = detail::Target>
  [[nodiscard]] auto standard_gamma(K&& shape, const Shape& size) {
    return detail::sampling::gamma<T>("standard_gamma", state_, size, std::forward<K>(shape), 1.0);
  }

  template <detail::NoDType..., detail::RealParameter K, detail::RealParameter Scale = Preset, class = detail::Target>
  [[nodiscard]] auto gamma(K&& shape, Scale&& scale = Preset(1)) {
    return detail::sampling::gamma<double>("gamma", state_, NoSize(), std::forward<K>(shape),
                                           std::forward<Scale>(scale));
  }
  template <detail::NoDType..., detail::RealParameter K, detail::RealParameter Scale, class = detail::Target>
  [[nodiscard]] auto gamma(K&& shape, Scale&& scale, const Shape& size) {
    return detail::sampling::gamma<double>("gamma", state_, size, std::forward<K>(shape), std::forward<Scale>(scale));
  }

  template <detail::NoDType..., detail::RealParameter A, detail::RealParameter B, class = detail::Target>
  [[nodiscard]] auto beta(A&& a, B&& b) {
    return detail::sampling::beta(state_, NoSize(), std::forward<A>(a), std::forward<B>(b));
  }
  template <detail::NoDType..., detail::RealParameter A, detail::RealParameter B, class = detail::Target>
  [[nodiscard]] auto beta(A&& a, B&& b, const Shape& size) {
    return detail::sampling::beta(state_, size, std::forward<A>(a), std::forward<B>(b));
  }

  template <detail::NoDType..., detail::RealParameter Df, class = detail::Target>
  [[nodiscard]] auto chisquare(Df&& df) {
    return detail::sampling::with_freedom<detail::sampling::ChiSquare>("chisquare", state_, NoSize(),
                                                                       std::forward<Df>(df));
  }
  template <detail::NoDType..., detail::RealParameter Df, class = detail::Target>
  [[nodiscard]] auto chisquare(Df&& df, const Shape& size) {
    return detail::sampling::with_freedom<detail::sampling::ChiSquare>("chisquare", state_, size, std::forward<Df>(df));
  }

  template <detail::NoDType..., detail::RealParameter Df, class = detail::Target>
  [[nodiscard]] auto standard_t(Df&& df) {
    return detail::sampling::with_freedom<detail::sampling::StudentT>("standard_t", state_, NoSize(),
                                                                      std::forward<Df>(df));
  }
  template <detail::NoDType..., detail::RealParameter Df, class = detail::Target>
  [[nodiscard]] auto standard_t(Df&& df, const Shape& size) {
    return detail::sampling::with_freedom<detail::sampling::StudentT>("standard_t", state_, size, std::forward<Df>(df));
  }

  template <detail::NoDType..., detail::IntegerParameter N, detail::RealParameter P, class = detail::Target>
  [[nodiscard]] auto binomial(N&& n, P&& p) {
    return detail::sampling::binomial(state_, NoSize(), std::forward<N>(n), std::forward<P>(p));
  }
  template <detail::NoDType..., detail::IntegerParameter N, detail::RealParameter P, class = detail::Target>
  [[nodiscard]] auto binomial(N&& n, P&& p, const Shape& size) {
    return detail::sampling::binomial(state_, size, std::forward<N>(n), std::forward<P>(p));
  }

  template <detail::NoDType..., detail::RealParameter Lam = Preset, class = detail::Target>
  [[nodiscard]] auto poisson(Lam&& lam = Preset(1)) {
    return detail::sampling::poisson(state_, NoSize(), std::forward<Lam>(lam));
  }
  template <detail::NoDType..., detail::RealParameter Lam, class = detail::Target>
  [[nodiscard]] auto poisson(Lam&& lam, const Shape& size) {
    return detail::sampling::poisson(state_, size, std::forward<Lam>(lam));
  }

  /// The number of trials up to and including the first success.
  template <detail::NoDType..., detail::RealParameter P, class = detail::Target>
  [[nodiscard]] auto geometric(P&& p) {
    return detail::sampling::geometric(state_, NoSize(), std::forward<P>(p));
  }
  template <detail::NoDType..., detail::RealParameter P, class = detail::Target>
  [[nodiscard]] auto geometric(P&& p, const Shape& size) {
    return detail::sampling::geometric(state_, size, std::forward<P>(p));
  }

  /// The last axis of `pvals` holds the categories, and so does that of the result.
  template <detail::NoDType..., detail::IntegerParameter N, class = detail::Target>
  [[nodiscard]] auto multinomial(N&& n, const detail::Values<detail::Deferred<double, N>>& pvals) {
    return detail::sampling::multinomial(state_, NoSize(), std::forward<N>(n), pvals);
  }
  template <detail::NoDType..., detail::IntegerParameter N, class = detail::Target>
  [[nodiscard]] auto multinomial(N&& n, const detail::Values<detail::Deferred<double, N>>& pvals, const Shape& size) {
    return detail::sampling::multinomial(state_, size, std::forward<N>(n), pvals);
  }

  template <detail::NoDType..., class Target = detail::Target>
  [[nodiscard]] auto dirichlet(const detail::Values<detail::Deferred<double, Target>>& alpha, const Shape& size = {}) {
    return detail::sampling::dirichlet(state_, size, alpha);
  }

  /// From the numbers below `a`, or from the parts of an array along an axis. The size is taken as `Axes` are, since
  /// g++ 12 would read `{.axis = 1}` as a Shape.
  template <detail::NoDType..., class A, class Size = Axes, class = detail::Target>
    requires(Integer<std::remove_cvref_t<A>> || ArrayLike<A>) &&
            (std::same_as<Size, Axes> || std::convertible_to<Size, Shape>)
  [[nodiscard]] auto choice(A&& a, const Size& size, const ChoiceOptions& options = {}) {
    const auto positions = [&](std::int64_t population) {
      const detail::sampling::Weights<detail::Deferred<double, A>>& p = options.p;
      if constexpr (std::same_as<Size, Axes>) {
        return choose_positions(state_, population, detail::axis_list(size), options.replace, p);
      } else {
        return choose_positions(state_, population, size, options.replace, p);
      }
    };
    if constexpr (ArrayLike<A>) {
      const auto array = detail::reading(std::forward<A>(a));
      const int axis = detail::checked_axis("choice", options.axis, array.ndim());
      return nd::take(array, positions(array.shape()[axis]), axis);
    } else {
      return positions(detail::sampling::population_of(a));
    }
  }
  template <detail::NoDType..., class A, class = detail::Target>
    requires Integer<std::remove_cvref_t<A>> || ArrayLike<A>
  [[nodiscard]] auto choice(A&& a, const ChoiceOptions& options = {}) {
    if constexpr (ArrayLike<A>) {
      return choice(std::forward<A>(a), Shape(), options);
    } else {
      return a > 0 && !options.p.values.given() ? integers(detail::sampling::population_of(a))
                                                : choice(a, Shape(), options).item();
    }
  }

  template <detail::NoDType..., Number S, class Size = Axes, class = detail::Target>
    requires std::same_as<Size, Axes> || std::convertible_to<Size, Shape>
  [[nodiscard]] auto choice(detail::List<S> a, const Size& size, const ChoiceOptions& options = {}) {
    return choice(nd::array<detail::DefaultType<S>>(a), size, options);
  }
  template <detail::NoDType..., Number S, class = detail::Target>
  [[nodiscard]] auto choice(detail::List<S> a, const ChoiceOptions& options = {}) {
    return choice(a, Shape(), options).item();
  }

  /// The numbers below `n`, or a copy of an array, in random order.
  template <detail::NoDType..., Integer I, class = detail::Target>
  [[nodiscard]] auto permutation(I n) {
    const detail::Deferred<std::int64_t, I> length = detail::larger(detail::to_index(n), 0);
    return detail::sampling::shuffled_range("permutation", state_, length, length);
  }
  template <ArrayLike X, class = detail::Target>
  [[nodiscard]] NDArray<ElementOf<X>> permutation(X&& x, Int axis = 0) {
    const auto array = detail::reading(std::forward<X>(x));
    const int own = detail::checked_axis("permutation", axis, array.ndim());
    return nd::take(array, permutation(array.shape()[own]), own);
  }

  /// In place. The parts along the axis move as wholes.
  template <ArrayLike X, class = detail::Target>
  void shuffle(X&& x, Int axis = 0) {
    static_assert(detail::Writable<X>, "shuffle writes to an array or a view: `permutation` gives a shuffled copy");
    if constexpr (detail::Writable<X>) {
      const int own = detail::checked_axis("shuffle", axis, x.ndim());
      shuffle_axis(detail::sampling::next_stream(state_), x.data(), detail::layout_of(x), own, x.shape()[own]);
    }
  }

 private:
  State release() noexcept {
    const State taken = state_;
    state_.key = state_.key * 0xd1342543de82ef95U + 0x2545f4914f6cdd1dU;
    return taken;
  }

  State state_;
};

}  // namespace nd::random

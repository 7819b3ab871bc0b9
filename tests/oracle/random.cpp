// Every binding takes a seed first.
#include <ndarray/random.hpp>

#include <optional>
#include <string>

#include "oracle/bind.hpp"

namespace {

using namespace oracle;
using nd::random::Generator;
using Size = const std::optional<Shape>&;

/// Binds a method three ways: to numbers and a size, to arrays with or without one, and to numbers alone.
template <class... P, class Method>
void bind_method(const std::string& name, Method /*method*/) {
  bind<double>(name.c_str(), []<class T>(int64_t seed, P... parameters, const Shape& size) {
    return Method()(Generator(seed), parameters..., size);
  });
  bind<double>((name + "/arrays").c_str(), []<class T>(int64_t seed, In<P>... parameters, Size size) {
    return size ? Method()(Generator(seed), parameters..., *size) : Method()(Generator(seed), parameters...);
  });
  bind<double>((name + "/number").c_str(),
               []<class T>(int64_t seed, P... parameters) { return Method()(Generator(seed), parameters...); });
}

}  // namespace

ORACLE_TOPIC(random) {
  bind<float, double>("random",
                      []<class T>(int64_t seed, const Shape& size) { return Generator(seed).random<T>(size); });
  bind<float, double>("random/number", []<class T>(int64_t seed) { return Generator(seed).random<T>(); });
  bind<float, double>("standard_normal", []<class T>(int64_t seed, const Shape& size) {
    return Generator(seed).standard_normal<T>(size);
  });
  bind<float, double>("standard_exponential", []<class T>(int64_t seed, const Shape& size) {
    return Generator(seed).standard_exponential<T>(size);
  });
  bind<float, double>("standard_gamma", []<class T>(int64_t seed, double shape, const Shape& size) {
    return Generator(seed).standard_gamma<T>(shape, size);
  });
  bind_method<double, double>("uniform", [](Generator rng, const auto&... a) { return rng.uniform(a...); });
  bind_method<double, double>("normal", [](Generator rng, const auto&... a) { return rng.normal(a...); });
  bind_method<double, double>("lognormal", [](Generator rng, const auto&... a) { return rng.lognormal(a...); });
  bind_method<double>("exponential", [](Generator rng, const auto&... a) { return rng.exponential(a...); });
  bind_method<double, double>("gamma", [](Generator rng, const auto&... a) { return rng.gamma(a...); });
  bind_method<double, double>("beta", [](Generator rng, const auto&... a) { return rng.beta(a...); });
  bind_method<double>("chisquare", [](Generator rng, const auto&... a) { return rng.chisquare(a...); });
  bind_method<double>("standard_t", [](Generator rng, const auto&... a) { return rng.standard_t(a...); });
  bind_method<int64_t, double>("binomial", [](Generator rng, const auto&... a) { return rng.binomial(a...); });
  bind_method<double>("poisson", [](Generator rng, const auto&... a) { return rng.poisson(a...); });
  bind_method<double>("geometric", [](Generator rng, const auto&... a) { return rng.geometric(a...); });

  bind<bool, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t>(
      "integers", []<class T>(int64_t seed, int64_t low, uint64_t high, const Shape& size, bool endpoint) {
        return Generator(seed).integers<T>(low, high, size, {.endpoint = endpoint});
      });
  bind<int8_t, int64_t>("integers/arrays", []<class T>(int64_t seed, In<int64_t> low, In<int64_t> high, Size size) {
    return size ? Generator(seed).integers<T>(low, high, *size) : Generator(seed).integers<T>(low, high);
  });
  bind<int64_t>("integers/number", []<class T>(int64_t seed, T high) { return Generator(seed).integers(high); });
  bind<double>("multinomial", []<class T>(int64_t seed, In<int64_t> n, In<T> pvals, Size size) {
    return size ? Generator(seed).multinomial(n, pvals, *size) : Generator(seed).multinomial(n, pvals);
  });
  bind<double>("dirichlet", []<class T>(int64_t seed, In<T> alpha, const Shape& size) {
    return Generator(seed).dirichlet(alpha, size);
  });
  bind<int64_t>("choice", []<class T>(int64_t seed, T population, const Shape& size, bool replace) {
    return Generator(seed).choice(population, size, {.replace = replace});
  });
  bind<float, double>("choice/weights",
                      []<class T>(int64_t seed, int64_t population, const Shape& size, bool replace, In<T> p) {
                        return Generator(seed).choice(population, size, {.replace = replace, .p = p});
                      });
  bind<double>("choice/array", []<class T>(int64_t seed, In<T> a, const Shape& size, bool replace, int axis) {
    return Generator(seed).choice(a, size, {.replace = replace, .axis = axis});
  });
  bind<int64_t>("permutation", []<class T>(int64_t seed, T n) { return Generator(seed).permutation(n); });
  bind<double>("permutation/array",
               []<class T>(int64_t seed, In<T> x, int axis) { return Generator(seed).permutation(x, axis); });
  bind<uint8_t, double>("shuffle", []<class T>(int64_t seed, Out<T> x, int axis) { Generator(seed).shuffle(x, axis); });
  bind<double>("spawn", []<class T>(int64_t seed, int count, const Shape& size) {
    std::vector<nd::NDArray<T>> draws;
    for (Generator& child : Generator(seed).spawn(count)) draws.push_back(child.random(size));
    return draws;
  });
}

#include <ndarray/half.hpp>

#include "oracle/bind.hpp"

namespace {

template <const auto& Function, class... T>
void bind_quantiles(const char* name) {
  using namespace oracle;
  bind<T...>(name, []<class E>(In<E> a, In<double> q, const Shape& axes, nd::Quantile method, bool keepdims) {
    return Function(a, q, axes, {.method = method, .keepdims = keepdims});
  });
}

template <const auto& Function>
void bind_weighted(const char* name) {
  using namespace oracle;
  bind<double>(name, []<class T>(In<T> a, In<double> q, const Shape& axes, In<double> weights) {
    return Function(a, q, axes, {.method = nd::Quantile::inverted_cdf, .weights = weights});
  });
}

}  // namespace

ORACLE_TOPIC(quantile) {
  bind<float, double, int64_t, uint8_t, complex64, nd::float16>(
      "median",
      []<class T>(In<T> a, const Shape& axes, bool keepdims) { return nd::median(a, axes, {.keepdims = keepdims}); });
  bind<double>("median/all", []<class T>(In<T> a) { return nd::median(a); });
  bind<float, double>("nanmedian", []<class T>(In<T> a, const Shape& axes, bool keepdims) {
    return nd::nanmedian(a, axes, {.keepdims = keepdims});
  });
  bind_quantiles<nd::quantile, float, double, int64_t>("quantile");
  bind_quantiles<nd::percentile, double>("percentile");
  bind_quantiles<nd::nanquantile, double>("nanquantile");
  bind_quantiles<nd::nanpercentile, double>("nanpercentile");
  bind<float, int64_t, nd::float16>("quantile/scalar", []<class T>(In<T> a, double q, nd::Quantile method) {
    return nd::quantile(a, q, {.method = method});
  });
  bind_weighted<nd::quantile>("quantile/weights");
  bind_weighted<nd::nanquantile>("nanquantile/weights");
}

#include "oracle/bind.hpp"

ORACLE_TOPIC(counting) {
  bind<int64_t>("bincount", []<class T>(In<T> a, int least) { return nd::bincount(a, {.minlength = least}); });
  bind<int64_t>("bincount/weights",
                []<class T>(In<T> a, In<double> weights) { return nd::bincount(a, {.weights = weights}); });
  bind<int32_t, float, double>("histogram",
                               []<class T>(In<T> a, int bins) { return fields<2>(nd::histogram(a, bins)); });
  bind<double>("histogram/edges",
               []<class T>(In<T> a, In<double> edges) { return fields<2>(nd::histogram(a, edges)); });
  bind<double>("histogram/weighted",
               []<class T>(In<T> a, int bins, In<double> range, bool density, In<double> weights) {
                 return fields<2>(nd::histogram(a, bins, {.range = range, .density = density, .weights = weights}));
               });
  bind<double>("histogram_bin_edges",
               []<class T>(In<T> a, nd::BinRule rule) { return nd::histogram_bin_edges(a, rule); });
  bind<double>("histogram2d", []<class T>(In<T> x, In<T> y, const Shape& bins, bool density) {
    return fields<3>(nd::histogram2d(x, y, bins, {.density = density}));
  });
  bind<double>("histogramdd",
               []<class T>(In<T> points, const std::vector<nd::View<const T>>& edges, In<double> weights) {
                 return fields<2>(nd::histogramdd(points, edges, {.weights = weights}));
               });
  bind<int64_t, double>(
      "convolve", []<class T>(In<T> a, In<T> b, nd::ConvolveMode mode) { return nd::convolve(a, b, {.mode = mode}); });
  bind<float>("convolve/short", []<class T>(In<T> a, In<T> b) { return nd::convolve(a, b); });
  bind<complex128>("correlate", []<class T>(In<T> a, In<T> b, nd::ConvolveMode mode) {
    return nd::correlate(a, b, {.mode = mode});
  });
  bind<double>("interp", []<class T>(In<T> x, In<T> positions, In<T> values, T left) {
    return nd::interp(x, positions, values, {.left = left});
  });
  bind<double>("interp/period", []<class T>(In<T> x, In<T> positions, In<T> values, T period) {
    return nd::interp(x, positions, values, {.period = period});
  });
  bind<int64_t, double>("polyval", []<class T>(In<T> p, In<T> x) { return nd::polyval(p, x); });
}

#include "array_api/kinds.hpp"

#define REDUCTION(name, function, kinds)                                                            \
  bind(name, kinds, []<class T>(In<T> a, Maybe<Shape> axes, bool keep) {                            \
    return axes ? nd::function(a, *axes, {.keepdims = keep}) : nd::function(a, {.keepdims = keep}); \
  })
#define SPREAD(function)                                                                           \
  bind(#function, real_floating, []<class T>(In<T> a, Maybe<Shape> axes, bool keep, double ddof) { \
    const nd::VarianceOptions options{.ddof = ddof, .keepdims = keep};                             \
    return axes ? nd::function(a, *axes, options) : nd::function(a, options);                      \
  })
#define CUMULATIVE(name, function)                                            \
  bind(name, numeric, []<class T>(In<T> a, Maybe<int> axis, bool initial) {   \
    const nd::CumulativeOptions options{.include_initial = initial};          \
    return axis ? nd::function(a, *axis, options) : nd::function(a, options); \
  })

ORACLE_TOPIC(api_statistics) {
  REDUCTION("sum", sum, every);
  REDUCTION("sum/dtype", sum<T>, numeric);
  REDUCTION("prod", prod, numeric);
  REDUCTION("prod/dtype", prod<T>, numeric);
  REDUCTION("mean", mean, floating);
  REDUCTION("max", max, real_valued);
  REDUCTION("min", min, real_valued);
  REDUCTION("argmax", argmax, real_valued);
  REDUCTION("argmin", argmin, real_valued);
  REDUCTION("all", all, every);
  REDUCTION("any", any, every);
  REDUCTION("count_nonzero", count_nonzero, every);
  SPREAD(std);
  SPREAD(var);
  CUMULATIVE("cumulative_sum", cumulative_sum);
  CUMULATIVE("cumulative_sum/dtype", cumulative_sum<T>);
  CUMULATIVE("cumulative_prod", cumulative_prod);
  CUMULATIVE("cumulative_prod/dtype", cumulative_prod<T>);
  bind("diff", numeric,
       []<class T>(In<T> a, int axis, int n, Maybe<nd::View<const T>> prepend, Maybe<nd::View<const T>> append) {
         nd::DiffOptions<T> options{.n = n};
         if (prepend) options.prepend = *prepend;
         if (append) options.append = *append;
         return nd::diff(a, axis, options);
       });
}

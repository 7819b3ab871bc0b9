#include <string>
#include <tuple>

#include "array_api/kinds.hpp"

namespace oracle {

template <class A, class B>
std::string promoted() {
  return dtype_name<typename nd::detail::Common<A, B>::type>;
}

template <class To>
void bind_pairs_with() {
  const std::string name = dtype_name<To>;
  bind(("astype/" + name).c_str(), every, []<class T>(In<T> a) { return nd::astype<To>(a); });
  bind(("promote/" + name).c_str(), every, []<class T>() { return promoted<In<T>, In<To>>(); });
}

template <class... To>
void bind_pairs(Kinds<To...> /*kinds*/) {
  (bind_pairs_with<To>(), ...);
}

}  // namespace oracle

ORACLE_TOPIC(api_types) {
  bind_pairs(every);
  bind("promote/scalars", every, []<class T>() {
    return std::tuple(promoted<In<T>, bool>(), promoted<In<T>, int64_t>(), promoted<In<T>, double>(),
                      promoted<In<T>, complex128>());
  });
  bind("kind", every, []<class T>() { return static_cast<int>(nd::detail::kind_of<T>); });
  bind("finfo", floating, []<class T>() {
    const auto info = nd::finfo<T>();
    return std::tuple(info.bits, info.eps, info.max, info.min, info.smallest_normal);
  });
  bind("iinfo", integral, []<class T>() {
    const auto info = nd::iinfo<T>();
    return std::tuple(info.bits, info.max, info.min);
  });
  bind<double>("constants", []<class T>() { return std::tuple(nd::inf, nd::nan, nd::pi, nd::max_rank); });
}

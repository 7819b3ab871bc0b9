#include <ndarray/half.hpp>

#include <string>
#include <utility>

#include "oracle/bind.hpp"

namespace oracle {

template <class... T>
struct Types {};

/// In the order of TYPES in test_promotion.py.
using Numbers = Types<bool, uint8_t, uint16_t, uint32_t, uint64_t, int8_t, int16_t, int32_t, int64_t, nd::float16,
                      float, double, complex64, complex128>;

template <const auto& Function, class T, class Other>
std::string result_name() {
  return dtype_name<nd::ElementOf<decltype(Function(std::declval<In<T>>(), std::declval<Other>()))>> + std::string(" ");
}

/// The result types of each type with an array of each type, and then with each kind of scalar. Nothing is computed.
template <const auto& Function, class... Each>
void result_types(const char* name, Types<Each...> /*types*/) {
  bind<Each...>(name, []<class T>(In<T> /*a*/) {
    return (result_name<Function, T, In<Each>>() + ...) + result_name<Function, T, bool>() +
           result_name<Function, T, int>() + result_name<Function, T, double>() +
           result_name<Function, T, complex128>();
  });
}

}  // namespace oracle

ORACLE_TOPIC(promotion) {
  result_types<nd::add>("add/types", Numbers());
  result_types<nd::divide>("divide/types", Numbers());
  bind<uint8_t, uint64_t, float>("add/int8", []<class T>(In<T> a, In<int8_t> b) { return a + b; });
  bind<bool, int32_t, complex64>("add/float64", []<class T>(In<T> a, In<double> b) { return a + b; });
  bind<bool, uint8_t, int32_t, float>("add/int", []<class T>(In<T> a, int64_t b) { return a + b; });
  bind<int16_t, float>("add/float", []<class T>(In<T> a, double b) { return a + b; });
  bind<uint8_t, int64_t>("divide/int16", []<class T>(In<T> a, In<int16_t> b) { return a / b; });
  bind<int8_t>("divide/int", []<class T>(In<T> a, int64_t b) { return b / a; });
  bind<uint16_t, int32_t>("hypot/int16", []<class T>(In<T> a, In<int16_t> b) { return nd::hypot(a, b); });
  bind<bool, uint32_t, uint64_t, float>("less/int64", []<class T>(In<T> a, In<int64_t> b) { return a < b; });
  bind<uint8_t, uint64_t, float>("less/int", []<class T>(In<T> a, int64_t b) { return a < b; });
  bind<int64_t, float>("less/float", []<class T>(In<T> a, double b) { return b < a; });
}

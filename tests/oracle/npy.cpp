#include <ndarray/half.hpp>
#include <ndarray/io.hpp>

#include <string>

#include "oracle/bind.hpp"

namespace {

using oracle::complex128, oracle::complex64;
using Text = const std::string&;

template <class Lambda>
void bind_every_type(const char* name, Lambda function) {
  oracle::bind<bool, uint8_t, uint16_t, uint32_t, uint64_t, int8_t, int16_t, int32_t, int64_t, nd::float16, float,
               double, complex64, complex128>(name, function);
}

}  // namespace

ORACLE_TOPIC(npy) {
  bind_every_type("load", []<class T>(Text path) { return nd::load<T>(path); });
  bind_every_type("save", []<class T>(Text path, In<T> a) { nd::save(path, a); });
  bind<bool, int8_t, uint64_t, nd::float16, float, complex128>(
      "load/astype", []<class T>(Text path) { return nd::load(path).astype<T>(); });
  bind<uint8_t>("load/save", []<class T>(Text from, Text to) { nd::save(to, nd::load(from)); });
  bind<uint8_t>("load/utf8",
                []<class T>(Text from, Text to) { nd::save(to, nd::as_bytes(nd::load<std::string>(from))); });
  bind<bool, int16_t, double, complex128>("open_memmap",
                                          []<class T>(Text path) { return nd::open_memmap<const T>(path); });
  bind<uint8_t, float>("fromfile", []<class T>(Text path, int64_t count, int64_t offset) {
    return nd::fromfile<T>(path, {.count = count, .offset = offset});
  });
  bind<uint8_t, float>("tofile", []<class T>(Text path, In<T> a) { nd::tofile(path, a); });
}
